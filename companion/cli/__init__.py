"""The commands: the only code that wires everything together."""

import logging
import sys

import click

from companion.cli.demo import demo
from companion.cli.doctor import doctor
from companion.cli.say import say
from companion.cli.serve import serve
from companion.cli.settings.command import print_settings
from companion.cli.voice import voice
from companion.script import Refused


@click.group(
    commands=[serve, demo, say, voice, doctor, print_settings],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="resistance-companion")
def companion() -> None:
    """A table companion for The Resistance. With no command, it serves."""


def main(args: list[str] | None = None) -> int:
    args = sys.argv[1:] if args is None else args
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
        args = ["serve", *args]
    logging.basicConfig(format="%(message)s")
    logging.getLogger("companion").setLevel(logging.INFO)
    try:
        return companion.main(args, "companion", standalone_mode=False) or 0
    except click.ClickException as mistake:
        click.echo(mistake.format_message(), err=True)
        return mistake.exit_code
    except Refused as refusal:
        click.echo(refusal, err=True)
        return 1
    except click.Abort:
        return 130
