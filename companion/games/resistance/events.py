"""What can happen in a game of The Resistance."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.games.resistance.board import Tally, Team
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.script import Event, Seat, Spread


class Reason(StrEnum):
    MISSIONS = auto()
    REJECTIONS = auto()
    ASSASSINATION = auto()


# Told to everyone.


@dataclass(frozen=True)
class GameBegan(Event, name="game_began"):
    players: int
    spy_count: int
    options: Options


@dataclass(frozen=True)
class TeamProposed(Event, name="team_proposed"):
    mission: int
    leader: Seat
    team: Team


@dataclass(frozen=True)
class VoteCounted(Event, name="vote_counted"):
    tally: Tally
    approved: bool


@dataclass(frozen=True)
class MissionEnded(Event, name="mission_ended"):
    mission: int
    team: Team
    fails: int
    result: Card


@dataclass(frozen=True)
class GameEnded(Event, name="game_ended"):
    winner: str
    reason: str


# Said in passing.


@dataclass(frozen=True)
class Lesson(Event, name="lesson"):
    players: int


@dataclass(frozen=True)
class NightFell(Event, name="night_fell"):
    options: Options


@dataclass(frozen=True)
class TeamWanted(Event, name="team_wanted"):
    mission: int
    leader: Seat
    size: int
    rejections: int
    fails_needed: int


@dataclass(frozen=True)
class VoteOpened(Event, name="vote_opened"):
    rejections: int


@dataclass(frozen=True)
class TokensWanted(Event, name="tokens_wanted"):
    leader: Seat


@dataclass(frozen=True)
class VotesIn(Event, name="votes_in"):
    pass


@dataclass(frozen=True)
class CardsWanted(Event, name="cards_wanted"):
    pass


@dataclass(frozen=True)
class CardsTurned(Event, name="cards_turned"):
    """The shuffled pile so far: none of it at first, then one more card each time."""

    cards: tuple[str, ...]
    pile: int


# Confided to one seat.


@dataclass(frozen=True)
class RoleDealt(Event, name="role_dealt"):
    side: Side
    character: Role | None
    shown: Spread
    """The seats that it sees, under each `Sight.shown_as`."""


# Sealed until the debrief.


@dataclass(frozen=True)
class SpiesChosen(Event, name="spies_chosen"):
    spies: frozenset[Seat]
    characters: dict[Role, Seat]


@dataclass(frozen=True)
class VotesCast(Event, name="votes_cast"):
    approved_by: tuple[Seat, ...]


@dataclass(frozen=True)
class CardsPlayed(Event, name="cards_played"):
    failed_by: tuple[Seat, ...]
