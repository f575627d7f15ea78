"""Looking back on a game. It works from stored events, so old games outlive their scripts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from companion.messages import Message, Seat, msg
from companion.script.data import Event, Facts, Json, Outcome, WrongMoment


@dataclass(frozen=True)
class Record:
    players: int
    options: Facts
    outcome: Outcome | None
    unsealed: bool
    log: Sequence[tuple[Event, Seat | None]] = field(repr=False)
    """The public events, and once unsealed all the rest. A confided one has its seat."""
    entered: Json = None
    """What the table has said of secrets that the companion never knew."""
    answered_by: Mapping[str, Seat] = field(default_factory=dict, repr=False)
    """Once unsealed: for each kind of prompt, the last seat to answer one."""

    @property
    def events(self) -> list[Event]:
        return [event for event, _ in self.log]

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)


class Character(NamedTuple):
    role: str
    title: Message
    spy: bool
    copies: int
    needed: bool
    """Without its holder, it is not known which side everyone was on."""


@dataclass(frozen=True)
class Marking:
    """What the host can mark once the box's role cards have been turned over."""

    players: int
    spies: int
    characters: tuple[Character, ...]
    wanted: bool
    """Sides are unknown, and the unmasking waits for them."""
    roles: Mapping[Seat, str] = field(repr=False)
    """As far as the record shows them."""
    known_spies: frozenset[Seat] = field(repr=False)


def nothing_to_mark(record: Record, spies: Json, characters: Json) -> Json:
    raise WrongMoment(msg("The companion already knows this game's roles."))


class Debrief(Struct, frozen=True):
    shows: Message
    """A sentence on what unsealing gives away."""
    tell: Callable[[Record], object]
    """A record for the game's debrief template."""
    winners: Callable[[Record], set[Seat] | None]
    """None while the record does not say who won."""
    never_told: Callable[[Facts, Facts], bool] = lambda event, options: False
    """Whether a sealed event stays in the journal even when the game is opened."""
    unmasking: Callable[[Record, int], Sequence[Event]] | None = None
    """From the open record and the game's number: the steps in which the table is told of it."""
    marking: Callable[[Record], Marking | None] = lambda record: None
    """None unless it is a finished game whose roles came from the box."""
    read_marks: Callable[[Record, Json, Json], Json] = nothing_to_mark
    """From the spies and the characters that the host has marked: the record's `entered`."""
