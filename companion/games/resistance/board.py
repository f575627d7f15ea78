"""What the whole table can see, and what it cannot."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct

from companion.games.resistance.house_rules import fifth_team_goes
from companion.games.resistance.options import SPIES, Options
from companion.games.resistance.pieces import Card, Played, Role, Side
from companion.messages import Seat
from companion.script import Inlined

TEAM_SIZES = {
    5: (2, 3, 2, 3, 3),
    6: (2, 3, 4, 3, 4),
    7: (2, 3, 3, 4, 4),
    8: (3, 4, 4, 5, 5),
    9: (3, 4, 4, 5, 5),
    10: (3, 4, 4, 5, 5),
}
MISSIONS = range(1, 6)
MISSIONS_TO_WIN = 3
MAX_REJECTIONS = 5

Team = tuple[Seat, ...]
Pieces = TypeVar("Pieces")


class Tally(Struct, frozen=True, omit_defaults=True):
    approve: int
    reject: int
    approved_by: Team | None = None
    """Only with open votes."""

    @property
    def approved(self) -> bool:
        return self.approve > self.reject

    @property
    def rejected_by(self) -> Team:
        """The seats that voted to reject. Empty unless the vote was open."""
        if self.approved_by is None:
            return ()
        seats = range(1, self.approve + self.reject + 1)
        return tuple(seat for seat in seats if seat not in self.approved_by)


class Report(Struct, frozen=True):
    fails: int


class Secret(StrEnum):
    """What a private look shows. It is seen on a screen, or on a card passed by hand."""

    SIDE = "side"
    MISSION_CARD = "mission card"
    SIDE_BY_HAND = "role card"
    """Stored games have this value. The card that is passed shows a side, and never a role."""


class Looking(Struct, frozen=True):
    looker: Seat
    target: Seat
    what: str
    """A `Secret`, or a module's own kind."""


def fails_needed(players: int, mission: int) -> int:
    return 2 if mission == 4 and players >= 7 else 1


class ModulesPieces(list[object], Inlined):
    pass


@dataclass
class Board:
    players: int
    options: Options
    mission_cards: tuple[str, ...]
    of_modules: ModulesPieces
    spy_count: int = field(init=False)
    team_sizes: tuple[int, ...] = field(init=False)
    fails_needed: tuple[int, ...] = field(init=False)
    leader: Seat = 1
    mission: int = 1
    team: Team = ()
    last_team: Team = ()
    """The last to have been put to a vote."""
    duties: dict[str, Seat | None] = field(default_factory=dict)
    """Given out with this team. One that is being chosen has no seat yet."""
    rejections: int = 0
    results: list[Card | None] = field(default_factory=lambda: [None for _ in MISSIONS])
    last_vote: Tally | None = None
    last_mission: Report | None = None
    looking: Looking | None = None

    def __post_init__(self) -> None:
        self.spy_count = SPIES[self.players]
        larger = sum(module.larger_teams for module in self.options.in_play)
        self.team_sizes = tuple(size + larger for size in TEAM_SIZES[self.players])
        self.fails_needed = tuple(fails_needed(self.players, mission) for mission in MISSIONS)

    def pieces(self, kind: type[Pieces]) -> Pieces:
        """A module's own part of the board."""
        return next(pieces for pieces in self.of_modules if isinstance(pieces, kind))

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    def others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.seats if other != seat]

    def neighbours(self, seat: Seat) -> tuple[Seat, Seat]:
        """The seat on the right, and the seat on the left."""
        return (seat - 2) % self.players + 1, seat % self.players + 1

    @property
    def unplayed(self) -> list[int]:
        return [mission for mission in MISSIONS if self.results[mission - 1] is None]

    @property
    def missions_played(self) -> int:
        return len(MISSIONS) - len(self.unplayed)

    @property
    def team_size(self) -> int:
        return self.team_sizes[self.mission - 1]

    @property
    def fails_to_fail(self) -> int:
        return self.fails_needed[self.mission - 1]

    @property
    def goes_unvoted(self) -> bool:
        """This is the fifth team, and a house rule sends it without a vote."""
        return self.rejections == MAX_REJECTIONS - 1 and fifth_team_goes(self.options)

    @property
    def winner(self) -> Side | None:
        """The side that has won three missions."""
        if self.results.count(Card.SUCCESS) == MISSIONS_TO_WIN:
            return Side.RESISTANCE
        if self.results.count(Card.FAIL) == MISSIONS_TO_WIN:
            return Side.SPIES
        return None

    def pass_leadership(self) -> None:
        self.leader = self.neighbours(self.leader)[1]
        self.team, self.duties = (), {}

    def next_round(self) -> None:
        self.pass_leadership()
        self.rejections = 0
        self.mission = self.unplayed[0]


class Look(Struct, frozen=True):
    seat: Seat
    saw: str
    """A key of the glossary, such as a side or a mission card."""
    mission: int


@dataclass(repr=False)
class Hidden:
    """What the companion knows and the table does not. It lives in the script alone."""

    sides: dict[Seat, Side] = field(default_factory=dict)
    """As they are now. Empty with box roles, unless the table has checked in."""
    roles: dict[Seat, Role] = field(default_factory=dict)
    """Empty with box roles."""
    missions: list[Played] = field(default_factory=list)
    """What was played on each so far, less any card that was thrown away."""
    looks: defaultdict[Seat, list[Look]] = field(default_factory=lambda: defaultdict(list))

    @property
    def spies(self) -> frozenset[Seat]:
        return frozenset(seat for seat, side in self.sides.items() if side is Side.SPIES)

    def holders(self, *roles: Role) -> frozenset[Seat]:
        return frozenset(seat for seat, role in self.roles.items() if role in roles)
