"""`companion voice`: set up a natural voice."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from companion.cli.options import data_dir_option
from companion.narration.voices import install
from companion.narration.voices.natural import DEFAULT_VOICE, have_piper
from companion.script import Refused


@click.command()
@click.argument("source", default=DEFAULT_VOICE, metavar="[NAME | FOLDER]")
@data_dir_option
def voice(source: str, data_dir: Path) -> None:
    """Set up a natural voice: fetch a Piper voice by NAME, or take it from a FOLDER."""
    if not have_piper():
        raise Refused(
            "Piper is not installed; run ./run voice, which installs it first"
            " (on Windows: py companion/windows.py voice;"
            " on an installed Pi: systemd/install.sh again, without --no-voice)."
        )
    name, voices = source, data_dir / "voices"
    if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir can raise.)
        name = install.copy(Path(source), voices)
    else:
        install.fetch(name, voices, with_progress_bar)
    click.echo(f"The voice {name} is ready. The narrator will use it from its next start.")


def with_progress_bar(blocks: Iterable[bytes], size: int) -> Iterator[bytes]:
    with click.progressbar(length=size, label="Fetching the voice") as bar:
        for block in blocks:
            yield block
            bar.update(len(block))
