"""Looking back on a game. It works from stored events, so old games outlive their scripts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from companion.messages import Message, Seat, msg
from companion.script.data import Event, Facts, Json, Outcome, WrongMoment


class Claim(Struct, frozen=True):
    """Said to the whole table, truly or not. It replaces that seat's last on the same thing."""

    seat: Seat
    look: int | None
    """Which of the game's looks it is about, from 1. None for the seat's own character."""
    said: str | None
    """A key of the glossary. None takes the claim back."""
    after: int
    """How many events came before it: public ones in play, and those of the log in a record."""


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
    claims: Sequence[Claim] = ()
    """In the order made."""
    suspects: Mapping[Seat, frozenset[Seat]] = field(default_factory=dict, repr=False)
    """Once unsealed: what each seat had marked at the end. One that marked nobody is absent."""

    @property
    def events(self) -> list[Event]:
        return [event for event, _ in self.log]

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)


class Reader(Struct, frozen=True):
    """Whoever a card is for, with what only they may be shown."""

    seat: Seat | None
    """None for a watcher."""
    suspects: frozenset[Seat] | None = None
    """None if they marked nobody."""
    votes: tuple[bool, ...] = ()
    """Whether they approved, for each vote that was counted. Empty if the table used tokens."""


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
    report: Callable[[Record, Reader], object] | None = None
    """From the open record: one player's own card."""
