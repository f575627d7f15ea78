"""`companion voice`: set up a natural voice."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from companion.cli.options import config_option, data_dir_option, language_option
from companion.languages import LANGUAGES
from companion.messages import Language
from companion.narration.voices import install
from companion.narration.voices.natural import have_piper
from companion.script import Refused
from companion.settings import Settings


@click.command()
@click.argument("source", required=False, metavar="[NAME | FOLDER]")
@data_dir_option
@config_option
@language_option
def voice(
    source: str | None, data_dir: Path, settings: Settings, language: Language | None
) -> None:
    """Set up a natural voice: the language's own, a Piper voice by NAME, or one from a FOLDER."""
    if not have_piper():
        raise Refused(
            "Piper is not installed; run ./run voice, which installs it first"
            " (on Windows: run.cmd voice;"
            " on an installed Pi: systemd/install.sh again, without --no-voice)."
        )
    if source is None:
        details = LANGUAGES[language.tag if language else settings["language"]]
        source = details.piper_voice
        if not (language or details.is_voice_licensed):  # As when the installer runs this.
            raise Refused(
                f"The licence of {source} is unknown, so it is not fetched unasked."
                f" To fetch it: companion voice --language {settings['language']}"
            )
    name, voices = source, data_dir / "voices"
    if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir can raise.)
        name = install.copy(Path(source), voices)
    else:
        for each in LANGUAGES.values():
            if each.piper_voice == name:
                click.echo(f"The licence of {name} is {each.voice_licence}.")
        install.fetch(name, voices, with_progress_bar)
    click.echo(f"The voice {name} is ready. The narrator will use it from its next start.")


def with_progress_bar(blocks: Iterable[bytes], size: int) -> Iterator[bytes]:
    with click.progressbar(length=size, label="Fetching the voice") as bar:
        for block in blocks:
            yield block
            bar.update(len(block))
