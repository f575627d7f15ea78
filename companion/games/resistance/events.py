"""What can happen in a game of The Resistance."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.games.resistance.board import Tally, Team
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Character, Side
from companion.script import Event, Seat


class Reason(StrEnum):
    MISSIONS = auto()
    REJECTIONS = auto()
    ASSASSINATION = auto()


# Told to everyone.


@dataclass(frozen=True)
class GameBegan(Event):
    players: int
    spy_count: int
    options: Options


@dataclass(frozen=True)
class TeamProposed(Event):
    mission: int
    leader: Seat
    team: Team


@dataclass(frozen=True)
class VoteCounted(Event):
    tally: Tally
    approved: bool


@dataclass(frozen=True)
class MissionEnded(Event):
    mission: int
    team: Team
    fails: int
    result: Card


@dataclass(frozen=True)
class GameEnded(Event):
    winner: Side
    reason: Reason


# Said in passing.


@dataclass(frozen=True)
class Lesson(Event):
    players: int
    options: Options


@dataclass(frozen=True)
class NightFell(Event):
    options: Options


@dataclass(frozen=True)
class TeamWanted(Event):
    mission: int
    leader: Seat
    size: int
    rejections: int
    fails_needed: int


@dataclass(frozen=True)
class VoteOpened(Event):
    rejections: int


@dataclass(frozen=True)
class TokensWanted(Event):
    leader: Seat


@dataclass(frozen=True)
class VotesIn(Event):
    pass


@dataclass(frozen=True)
class CardsWanted(Event):
    pass


@dataclass(frozen=True)
class CardsTurned(Event):
    """The shuffled pile so far: none of it at first, then one more card each time."""

    cards: tuple[Card, ...]
    pile: int


# Confided to one seat.


@dataclass(frozen=True)
class RoleDealt(Event):
    side: Side
    character: Character | None
    spies: frozenset[Seat]
    commanders: frozenset[Seat]


# Sealed until the debrief.


@dataclass(frozen=True)
class SpiesChosen(Event):
    spies: frozenset[Seat]
    characters: dict[Character, Seat]


@dataclass(frozen=True)
class VotesCast(Event):
    approved_by: tuple[Seat, ...]


@dataclass(frozen=True)
class CardsPlayed(Event):
    failed_by: tuple[Seat, ...]
