"""`companion settings`."""

from pathlib import Path

import click

from companion.cli.options import usual_data_dir
from companion.settings import read_settings, template
from companion.settings.editing import as_written
from companion.settings.upgrade import convert_after_upgrade
from companion.settings.values import SECTIONS


@click.command("settings")
@click.option(
    "--config",
    type=click.Path(path_type=Path, readable=False),
    help="Check this file, and print its values as they were read.",
)
def print_settings(config: Path | None) -> None:
    """Print a commented settings file to start from."""
    if config is None:
        click.echo(template(), nl=False)
        return
    convert_after_upgrade(config, usual_data_dir())
    read = read_settings(config)
    for section, keys in SECTIONS.items():
        click.echo(f"[{section}]")
        for key in keys:
            click.echo(line_for(key, read[key]).encode())


def line_for(key: str, value: object) -> str:
    if key == "hotspot_password" and value:
        return f"# {key} is set, and not shown"
    return f"{key} = {as_written(key, value)}"
