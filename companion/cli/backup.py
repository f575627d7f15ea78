"""`companion backup` and `companion restore`."""

import shutil
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

import click

from companion.cli.options import data_dir_option
from companion.script import Refused
from companion.table.storage import backups
from companion.table.storage.copying import beside
from hardware.pads.usb.pairs import COPIES as USB_PAIRING

STREAM = Path("-")

file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.command()
@file_argument
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@data_dir_option
def backup(file: Path, force: bool, data_dir: Path) -> None:
    """Save the seats, games, boards and USB pairing in FILE.

    It is safe while serving. A FILE of - is standard output.
    """
    if file != STREAM:
        backups.back_up(data_dir, file, USB_PAIRING, force)
        click.echo(f"Saved in {file}. It holds every game's secrets: keep it private.")
        return
    if sys.stdout.isatty():
        raise Refused("A backup is not text: name a file, or redirect the output.")
    with tempfile.TemporaryDirectory() as scratch:
        backups.back_up(data_dir, copy := Path(scratch, "backup"), USB_PAIRING, force)
        with copy.open("rb") as saved:
            shutil.copyfileobj(saved, sys.stdout.buffer)


@click.command()
@file_argument
@click.option("--force", is_flag=True, help="Set aside the table that is there now.")
@data_dir_option
def restore(file: Path, force: bool, data_dir: Path) -> None:
    """Bring back the table that was saved in FILE, or what is left of it if FILE is damaged.

    The companion must be stopped. A FILE of - is standard input.
    """
    try:
        source = nullcontext(sys.stdin.buffer) if file == STREAM else file.open("rb")
    except OSError as error:
        raise Refused(f"Cannot read {file}: {error.strerror}.") from None
    with source as stream:
        log = None if file == STREAM else beside(file, "-wal")
        losses, kept = backups.restore(stream, log, data_dir, USB_PAIRING, force)
    if losses:
        click.echo(f"That file is damaged. {losses.report()}")
    click.echo(f"Restored into {data_dir}.")
    for path in kept:
        click.echo(f"What it replaced is kept as {path}.")
