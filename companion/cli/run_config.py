"""What a table is run with: the flags and the settings."""

from pathlib import Path

from msgspec import Struct

from companion.messages import Language
from companion.settings import Settings
from companion.table.preferences import Pace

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
