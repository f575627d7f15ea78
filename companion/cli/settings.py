"""The settings file."""

import tomllib
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from companion.narration import Studio, make_studio
from companion.script import Refused
from companion.table.preferences import Pace, Preferences

RANGES = {
    "rate": (0.5, 2),
    "volume": (0, 100),
    "night_seconds": (2, 30),
    "discussion_minutes": (0, 30),
}


@dataclass(frozen=True)
class Settings:
    voice: str | None = None
    rate: float = 1.0
    preferences: Preferences = field(default_factory=Preferences)

    def studio(self, data_dir: Path, voices_from: Path | None = None) -> Studio:
        voices = (voices_from or data_dir) / "voices"
        return make_studio(data_dir / "clips", self.voice, self.rate, voices)


def read_settings(path: Path | None) -> Settings:
    if path is None:
        return Settings()
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig")).get("narrator", {})
    except (OSError, ValueError) as error:
        raise Refused(f"Cannot read the settings in {path}: {error}.") from None
    values = {key: read_value(key, value) for key, value in given.items()}
    voice, rate = values.pop("voice", None), values.pop("rate", 1.0)
    return Settings(voice, rate, Preferences(**values))


def read_value(key: str, value: Any) -> Any:
    known = ["voice", "rate", *(each.name for each in fields(Preferences))]
    if key not in known:
        nearest = get_close_matches(key, known, n=1, cutoff=0)[0]
        raise Refused(f"There is no setting {key}: did you mean {nearest}?")
    if key in RANGES:
        low, high = RANGES[key]
        if type(value) not in (int, float) or not low <= value <= high:
            raise Refused(f"The setting {key} must be a number from {low} to {high}.")
    elif key == "pace":
        if value not in list(Pace):
            raise Refused(f"The setting pace must be one of: {', '.join(Pace)}.")
        return Pace(value)
    elif type(value) is not (bool if key == "nudges" else str):
        raise Refused(
            f"The setting {key} must be {'true or false' if key == 'nudges' else 'text'}."
        )
    return value
