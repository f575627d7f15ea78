"""What the table hands to the narrator. All of it is public."""

from dataclasses import dataclass

from companion.script import Event, Game
from companion.table.state.evening import Player


@dataclass(frozen=True)
class Notice(Event):
    """Something that the table must be told, such as an undo. Seats are marked with `who`."""

    text: str
    lasting: bool = True
    """Screens show it until the game moves on."""


@dataclass(frozen=True)
class Aside(Event):
    """Reads out what a press did. The next aside cuts it short."""

    text: str


@dataclass(frozen=True)
class Tick(Event):
    """Acknowledges a press, whichever it was."""


@dataclass(frozen=True)
class Repeat(Event):
    """Say the last thing again."""


@dataclass(frozen=True)
class Hush(Event):
    """Stop in mid-word."""


@dataclass(frozen=True)
class SoundCheck(Event):
    pass


@dataclass(frozen=True)
class SettingsChanged(Event):
    """The volume, or another preference, has changed."""


@dataclass(frozen=True)
class ActivePause:
    """A pause under way. The narrator ends it; failing that, its deadline does."""

    id: int
    game: Game
    events: tuple[Event, ...]
    night: bool
    deadline: float
    script: tuple[tuple[str, float], ...] = ()
    """A night that cannot be heard: each line and its wait, for the host to read aloud."""


@dataclass(frozen=True)
class Cue:
    events: tuple[Event, ...]
    players: tuple[Player, ...]
    game: Game | None = None
    """Whose events these are; None for the table's own."""
    pause: ActivePause | None = None
