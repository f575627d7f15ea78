"""What can happen in a game of The Resistance."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import Any, Self

from msgspec import field

from companion.games.resistance.board import (
    MAX_REJECTIONS,
    MISSIONS_TO_WIN,
    Board,
    Look,
    Looking,
    Tally,
    Team,
)
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Played, Role, Side
from companion.messages import Seat
from companion.script import Event, Inlined, Unrecorded


class Reason(StrEnum):
    """A module may add its own."""

    MISSIONS = auto()
    REJECTIONS = auto()


class Situation(Unrecorded, frozen=True):
    """How the game stands. All of it is public. A stored event comes back with a blank one."""

    players: int = 0
    mission: int = 1
    results: tuple[Card | None, ...] = ()
    rejections: int = 0
    fails_needed: int = 1
    leader: Seat = 1
    team: Team = ()
    last_team: Team = ()
    duties: tuple[tuple[str, Seat], ...] = ()
    mission_cards: tuple[str, ...] = ()
    game_number: int = 1
    goes_unvoted: bool = False

    @classmethod
    def of(cls, board: Board) -> Self:
        return cls(
            board.players,
            board.mission,
            tuple(board.results),
            board.rejections,
            board.fails_to_fail,
            board.leader,
            board.team,
            board.last_team,
            tuple((duty, seat) for duty, seat in board.duties.items() if seat),
            board.mission_cards,
            goes_unvoted=board.goes_unvoted,
        )

    @property
    def score(self) -> tuple[int, int]:
        """Missions complete, and sabotaged."""
        return self.results.count(Card.SUCCESS), self.results.count(Card.FAIL)

    @property
    def last_try(self) -> bool:
        return self.rejections == MAX_REJECTIONS - 1 and not self.goes_unvoted

    @property
    def match_point(self) -> bool:
        return MISSIONS_TO_WIN - 1 in self.score


class WholePile(Unrecorded, frozen=True):
    """A secret until its last card is turned."""

    cards: tuple[str, ...]
    counting: Mapping[str, Card | None]
    """What each card on offer counts as."""

    @classmethod
    def of(cls, pile: Sequence[str], board: Board) -> Self:
        return cls(tuple(pile), {c: board.options.counts_as(c) for c in board.mission_cards})

    def __repr__(self) -> str:
        return "WholePile()"


# Told to everyone.


class GameBegan(Event, tag="game_began", frozen=True):
    players: int
    spy_count: int
    options: Mapping[str, Any]


class TeamProposed(Event, tag="team_proposed", frozen=True):
    mission: int
    leader: Seat
    team: Team
    situation: Situation = Situation()


class VoteCounted(Event, tag="vote_counted", frozen=True):
    tally: Tally
    approved: bool
    situation: Situation = Situation()


class TeamSent(Event, tag="team_sent", frozen=True):
    """In place of the vote on a fifth team."""

    situation: Situation = Situation()


class MissionEnded(Event, tag="mission_ended", frozen=True):
    mission: int
    team: Team
    fails: int
    result: Card
    cards: tuple[str, ...] = ()
    """Sorted. Games stored by 0.1.0 have none, since they had only two kinds of card."""
    situation: Situation = Situation()

    @property
    def pile(self) -> tuple[str, ...]:
        plain = (Card.FAIL,) * self.fails + (Card.SUCCESS,) * (len(self.team) - self.fails)
        return self.cards or plain


class Misdealt(Event, tag="misdealt", frozen=True):
    """Without the number of spies, which could give someone away."""


class DutyGiven(Event, tag="duty_given", frozen=True):
    duty: str
    seat: Seat


class LookTaken(Event, tag="look_taken", frozen=True):
    looking: Looking


class GameEnded(Event, tag="game_ended", frozen=True):
    winner: str
    reason: str


# Said in passing.


class SidesWanted(Event, tag="sides_wanted", frozen=True):
    players: int
    again: bool


class NightFell(Event, tag="night_fell", frozen=True):
    players: int
    options: Options


class TeamWanted(Event, tag="team_wanted", frozen=True):
    size: int
    situation: Situation


class VoteOpened(Event, tag="vote_opened", frozen=True):
    situation: Situation


class DutyWanted(Event, tag="duty_wanted", frozen=True):
    duty: str
    situation: Situation


class TokensWanted(Event, tag="tokens_wanted", frozen=True):
    situation: Situation


class VotesIn(Event, tag="votes_in", frozen=True):
    situation: Situation


class CardsWanted(Event, tag="cards_wanted", frozen=True):
    situation: Situation


class CardsTurned(Event, tag="cards_turned", frozen=True):
    """The shuffled pile so far: none of it at first, then one more card each time."""

    cards: tuple[str, ...]
    pile: int
    whole: WholePile
    situation: Situation
    held: bool = False
    """One card is left, it decides the mission, and the table is made to wait for it."""


# Confided to one seat.


class Shown(dict[str, frozenset[Seat]], Inlined):
    """The seats that one seat sees, under each `Sight.shown_as`."""


class RoleDealt(Event, tag="role_dealt", frozen=True):
    side: Side
    character: Role | None = None
    shown: Shown = field(default_factory=Shown)


class SideHeld(Event, tag="side_held", frozen=True):
    """Told to every seat when some change sides, so that being told gives nobody away."""

    side: Side


class Saw(Event, tag="saw", frozen=True):
    looks: tuple[Look, ...]
    """All of this seat's so far."""


class WasShown(Event, tag="was_shown", frozen=True):
    """The real card. The companion learns nothing, but undo must stop here all the same."""


# Sealed until the debrief.


class SpiesChosen(Event, tag="spies_chosen", frozen=True):
    spies: frozenset[Seat]
    characters: dict[Role, Seat]
    """Of a character with two cards, only one holder."""
    roles: tuple[Role, ...] = ()
    """Seat by seat, where they were dealt."""


class VotesCast(Event, tag="votes_cast", frozen=True):
    approved_by: tuple[Seat, ...]


class CardsPlayed(Event, tag="cards_played", frozen=True):
    failed_by: tuple[Seat, ...]
    """With any card that counts as a Fail."""
    third_cards: Played = field(default_factory=dict)

    @classmethod
    def of(cls, cards: Played, options: Options) -> Self:
        seats = sorted(cards)
        return cls(
            tuple(seat for seat in seats if options.counts_as(cards[seat]) is Card.FAIL),
            {seat: cards[seat] for seat in seats if cards[seat] not in tuple(Card)},
        )
