"""What can happen in a game of The Resistance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Self

from companion.games.resistance.board import MISSIONS_TO_WIN, Board, Tally, Team
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Cards, Role, Side
from companion.script import Event, Seat, Spread, Unrecorded


class Reason(StrEnum):
    MISSIONS = auto()
    REJECTIONS = auto()
    ASSASSINATION = auto()
    ACCUSATION = auto()
    ROGUE = auto()


@dataclass(frozen=True)
class Situation(Unrecorded):
    """How the game stands, for the narrator to remark on. All of it is public."""

    players: int
    mission: int
    complete: int
    sabotaged: int
    rejections: int
    fails_needed: int
    last_team: Team
    game_number: int = 1

    @classmethod
    def of(cls, board: Board) -> Self:
        won, lost = map(board.results.count, (Card.SUCCESS, Card.FAIL))
        return cls(
            board.players,
            board.mission,
            won,
            lost,
            board.rejections,
            board.fails_to_fail,
            board.last_team,
        )

    @property
    def match_point(self) -> bool:
        return MISSIONS_TO_WIN - 1 in (self.complete, self.sabotaged)


@dataclass(frozen=True)
class WholePile(Unrecorded):
    """A secret until its last card is turned."""

    cards: tuple[str, ...] = field(repr=False)
    counting: Mapping[str, Card | None]
    """What each card on offer counts as."""

    @classmethod
    def of(cls, pile: Sequence[str], board: Board) -> Self:
        return cls(tuple(pile), {c: board.options.counts_as(c) for c in board.mission_cards})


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
    situation: Situation


@dataclass(frozen=True)
class VoteCounted(Event, name="vote_counted"):
    tally: Tally
    approved: bool
    situation: Situation


@dataclass(frozen=True)
class MissionEnded(Event, name="mission_ended"):
    mission: int
    team: Team
    fails: int
    result: Card
    cards: tuple[str, ...]
    """The pile, sorted."""
    situation: Situation


@dataclass(frozen=True)
class GameEnded(Event, name="game_ended"):
    winner: str
    reason: str


# Said in passing.


@dataclass(frozen=True)
class NightFell(Event, name="night_fell"):
    players: int
    options: Options


@dataclass(frozen=True)
class TeamWanted(Event, name="team_wanted"):
    mission: int
    leader: Seat
    size: int
    rejections: int
    fails_needed: int
    situation: Situation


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
    whole: WholePile
    situation: Situation
    held: bool = False
    """One card is left, it decides the mission, and the table is made to wait for it."""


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
    """Of a character with two cards, only one holder."""
    roles: tuple[Role, ...] = ()
    """Seat by seat, where they were dealt."""


@dataclass(frozen=True)
class VotesCast(Event, name="votes_cast"):
    approved_by: tuple[Seat, ...]


@dataclass(frozen=True)
class CardsPlayed(Event, name="cards_played"):
    failed_by: tuple[Seat, ...]
    """With any card that counts as a Fail."""
    third_cards: Cards

    @classmethod
    def of(cls, cards: Cards, options: Options) -> Self:
        seats = sorted(cards)
        return cls(
            tuple(seat for seat in seats if options.counts_as(cards[seat]) is Card.FAIL),
            {seat: cards[seat] for seat in seats if cards[seat] not in tuple(Card)},
        )
