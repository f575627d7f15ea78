"""Flags that several commands share."""

from pathlib import Path

import click
import platformdirs
from msgspec import Struct

from companion.languages import LANGUAGES, language
from companion.messages import Language
from companion.settings import Settings, read_settings
from companion.settings.upgrade import convert_after_upgrade
from companion.settings.values import Unfit, advertised
from companion.table.preferences import Pace

APP_NAME = "resistance-companion"


SOUNDS, TEMPLATES = "sounds", "templates"
"""In the data folder. What they hold is made again if it is lost."""


class RunConfig(Struct, frozen=True):
    data_dir: Path
    host: str
    port: int
    settings: Settings
    pace: Pace | None
    audio: str
    code: str | None = None
    names: tuple[str, ...] = ()
    advertise: str | None = None
    bench: bool = False
    language: Language | None = None
    voices_from: Path | None = None
    """The data folder that holds the natural voice, if it is another."""


def usual_settings_file() -> Path | None:
    path = platformdirs.user_config_path(APP_NAME) / "settings.toml"
    return path if path.exists() else None


def usual_data_dir() -> Path:
    return platformdirs.user_data_path(APP_NAME)


def read_config(context: click.Context, flag: click.Parameter, given: Path | None) -> Path | None:
    """Gives the command its `settings` once `--config` and `--data-dir` are both known."""
    known = context.meta.setdefault(__name__, {})
    known[flag.name] = given
    if known.keys() == {"config", "data_dir"}:
        if path := known["config"] or usual_settings_file():
            convert_after_upgrade(path, known["data_dir"])
        context.params["settings"] = read_settings(path)
    return given


def or_setting(context: click.Context, flag: click.Parameter, given: object) -> object:
    """A flag beats the setting of the same name."""
    return context.params["settings"][flag.name] if given in (None, ()) else given


def read_advertised(context: click.Context, flag: click.Parameter, given: str | None) -> object:
    try:
        return or_setting(context, flag, advertised(given or "") or None)
    except Unfit as wanted:
        raise click.BadParameter(f"it must be {wanted}.") from None


data_dir_option = click.option(
    "--data-dir",
    is_eager=True,
    type=click.Path(path_type=Path, readable=False),
    default=usual_data_dir,
    callback=read_config,
    help="Where games and voice clips are kept.",
)
config_option = click.option(
    "--config",
    is_eager=True,
    expose_value=False,
    type=click.Path(path_type=Path, readable=False),
    callback=read_config,
    help="The settings file.",
)
host_option = click.option(
    "--host", callback=or_setting, help="The address to listen on; every one by default."
)
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    callback=or_setting,
    help="8080 by default; 0 takes any free port.",
)
name_option = click.option(
    "--name",
    "names",
    multiple=True,
    callback=or_setting,
    metavar="HOSTNAME",
    help="Another name that this machine is reached by. Others are refused.",
)
advertise_option = click.option(
    "--advertise",
    callback=read_advertised,
    metavar="ADDRESS",
    help="The address or name to put in the QR code; by default the likeliest.",
)
pace_option = click.option(
    "--pace",
    type=click.Choice(Pace, case_sensitive=False),
    help="How much time the narrator takes. By default, as the host or the settings have it.",
)
language_option = click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    callback=lambda context, option, tag: tag and language(tag),
    help="The table's language. By default, as the host or the settings have it.",
)
audio_option = click.option(
    "--audio",
    type=click.Choice(["auto", "browser", "off"], case_sensitive=False),
    default="auto",
    help="Where the narrator is heard.",
)
