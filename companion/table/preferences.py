"""How the table likes its narrator. The settings file gives defaults, which the host can change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, Self

from msgspec import Struct

from companion.languages import LANGUAGES
from companion.messages import ENGLISH, Message, listed, msg, plural, verbatim
from companion.script import Json, Refused


class Pace(StrEnum):
    QUICK = auto()
    DRAMATIC = auto()
    INSTANT = auto()


Step = bool | int | float | str
Changes = dict[str, tuple[Step, Step]]
"""Each preference that the host has changed: its value, and the default at that time."""


@dataclass(frozen=True)
class Preferences:
    pace: Pace = Pace.DRAMATIC
    volume: int = 80
    """Per cent."""
    night_seconds: int = 5
    """How long eyes stay open for each look."""
    discussion_minutes: int = 0
    window_seconds: int = 10
    """How long a card that may be played is on offer."""
    nudges: bool = True
    awake: bool = True
    """During a game, screens and a laptop are kept from sleeping."""
    music: bool = True
    """In the lobby."""
    pulse: bool = True
    """Under a card that is held back."""
    stings: bool = True
    """For results, last guesses and honours."""
    language: str = ENGLISH.tag

    def with_changes(self, changes: Changes) -> Self:
        """With the host's changes, but for those made before the default itself was changed."""
        kept = {
            name: SETTINGS[name].read(value)
            for name, (value, default) in changes.items()
            if getattr(self, name) == default
        }
        return replace(self, **kept)


class Setting(Struct, frozen=True):
    title: Message
    steps: Mapping[Any, Message]
    title_with_unit: Message | None = None
    """For a page that shows the steps as bare numbers."""

    def read(self, value: Json) -> Any:
        for step in self.steps:
            if step == value and isinstance(step, bool) == isinstance(value, bool):
                return step
        steps = listed(self.steps.values(), "comma")
        raise Refused(msg("{setting} must be one of: {steps}.", setting=self.title, steps=steps))


ON, OFF = msg("on"), msg("off")
SETTINGS = {
    "pace": Setting(msg("Pace"), {Pace.DRAMATIC: msg("dramatic"), Pace.QUICK: msg("quick")}),
    "volume": Setting(
        msg("Volume"), {n: msg("{volume} percent", volume=n) for n in (20, 40, 60, 80, 100)}
    ),
    "night_seconds": Setting(
        msg("Night looks"),
        {n: plural("{count:words} second", "{count:words} seconds", n) for n in (3, 5, 8, 10)},
        msg("Night looks, seconds"),
    ),
    "discussion_minutes": Setting(
        msg("Discussion timer"),
        {0: OFF}
        | {n: plural("{count:words} minute", "{count:words} minutes", n) for n in (1, 2, 3, 5, 10)},
        msg("Discussion timer, minutes"),
    ),
    "window_seconds": Setting(
        msg("Time to play a card"),
        {n: plural("{count:words} second", "{count:words} seconds", n) for n in (10, 20, 30, 60)},
        msg("Time to play a card, seconds"),
    ),
    "awake": Setting(msg("Keep screens on"), {True: ON, False: OFF}),
    "nudges": Setting(msg("Nudges"), {True: ON, False: OFF}),
    "music": Setting(msg("Lobby music"), {True: ON, False: OFF}),
    "pulse": Setting(msg("Last-card pulse"), {True: ON, False: OFF}),
    "stings": Setting(msg("Result stings"), {True: ON, False: OFF}),
    "language": Setting(
        msg("Table language"), {tag: verbatim(each.name) for tag, each in LANGUAGES.items()}
    ),
}
