"""The commands: the only code that wires everything together."""

import logging
import os
import sys
from pkgutil import resolve_name

import click

from companion.cli.memory_tuning import for_good, tune_memory
from companion.script import Refused

COMMANDS = {
    "backup": "backup:backup",
    "card": "card:card",
    "demo": "demo:demo",
    "doctor": "doctor:doctor",
    "restore": "backup:restore",
    "say": "say:say",
    "serve": "serve:serve",
    "settings": "settings:print_settings",
    "voice": "voice:voice",
}


class Commands(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with for_good():
            command: click.Command = resolve_name(f"{__name__}.{COMMANDS[cmd_name]}")
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="resistance-companion")
def companion() -> None:
    """A table companion for The Resistance. With no command, it serves."""


def start_logging() -> None:
    """On a copy of stderr, since the original is silenced during each search for a speaker."""
    if sys.platform == "linux" and (original := sys.__stderr__) and original is sys.stderr:
        copy, encoding = os.dup(original.fileno()), original.encoding
        sys.stderr = os.fdopen(copy, "w", buffering=1, encoding=encoding, errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("companion").setLevel(logging.INFO)


def main(args: list[str] | None = None) -> int:
    args = sys.argv[1:] if args is None else args
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
        args = ["serve", *args]
    tune_memory()
    start_logging()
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
