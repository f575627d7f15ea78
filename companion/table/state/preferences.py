"""How the table likes its narrator. The settings file gives defaults, which the host can change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, Self

from companion.script import Facts, Json, Refused, number


class Pace(StrEnum):
    QUICK = auto()
    DRAMATIC = auto()
    INSTANT = auto()


@dataclass(frozen=True)
class Preferences:
    pace: Pace = Pace.DRAMATIC
    volume: int = 80
    """Per cent."""
    night_seconds: int = 5
    """How long eyes stay open for each look."""
    discussion_minutes: int = 0
    nudges: bool = True

    def tuned(self, tunings: Facts) -> Self:
        """With the host's changes, but for those made before the default itself was changed."""
        kept = {
            name: SETTINGS[name].read(value)
            for name, (value, default) in tunings.items()
            if getattr(self, name) == default
        }
        return replace(self, **kept)


@dataclass(frozen=True)
class Setting:
    title: str
    steps: Mapping[Any, str]
    unit: str = ""

    def read(self, value: Json) -> Any:
        for step in self.steps:
            if step == value and isinstance(step, bool) == isinstance(value, bool):
                return step
        raise Refused(f"{self.title} must be one of: {', '.join(self.steps.values())}.")


def counting(title: str, unit: str, *steps: int) -> Setting:
    return Setting(
        title, {step: number(step, unit) if step else "off" for step in steps}, f"{unit}s"
    )


SETTINGS = {
    "pace": Setting("Pace", {Pace.DRAMATIC: "dramatic", Pace.QUICK: "quick"}),
    "volume": Setting("Volume", {step: f"{step} percent" for step in (20, 40, 60, 80, 100)}),
    "night_seconds": counting("Night looks", "second", 3, 5, 8, 10),
    "discussion_minutes": counting("Discussion timer", "minute", 0, 1, 2, 3, 5, 10),
    "nudges": Setting("Nudges", {True: "on", False: "off"}),
}
