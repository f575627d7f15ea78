"""What the table hands to the narrator, all of it public, and to the display."""

from dataclasses import dataclass, field
from math import inf

from msgspec import Struct

from companion.match.referee import Setup
from companion.messages import Message
from companion.script import Event
from companion.table.play.playing import Presentation
from companion.table.seating.evening import Player


class Notice(Event, frozen=True):
    """Something that the table must be told, such as an undo."""

    text: Message
    lasting: bool = True
    """Screens show it until the game moves on."""


class Aside(Event, frozen=True):
    """Reads out what a press did, ahead of the game's lines. The next aside cuts it short."""

    text: Message


class Tick(Event, frozen=True):
    """Acknowledges a press, whichever it was."""


class Repeat(Event, frozen=True):
    """Say the last thing again."""


class Hush(Event, frozen=True):
    """Stop in mid-word."""


class SoundCheck(Event, frozen=True):
    pass


class SettingsChanged(Event, frozen=True):
    """The volume, or another preference, has changed."""


@dataclass(frozen=True)
class Overlay:
    """Shown on the display for a while, in place of the game: a menu, or a reply to a press."""

    title: Message = field(repr=False)
    """During a glimpse, a secret."""
    text: Message | None = None
    hint: Message | None = None
    invitation: bool = False
    """Show how to join instead."""
    deadline: float = inf


@dataclass(frozen=True)
class ActivePause:
    """A pause under way. The narrator ends it; failing that, its deadline does."""

    id: int
    setup: Setup
    events: tuple[Event, ...]
    night: bool
    deadline: float
    script: tuple[tuple[Message, float], ...] = ()
    """A night that cannot be heard: each line and its wait, for the host to read aloud."""
    presentation: Presentation | None = None
    """Of which this is one step."""
    held: bool = False
    """A night with no game waits at its present line."""


class Cue(Struct, frozen=True):
    events: tuple[Event, ...]
    players: tuple[Player, ...]
    setup: Setup | None = None
    """Whose events these are; None for the table's own."""
    pause: ActivePause | None = None
