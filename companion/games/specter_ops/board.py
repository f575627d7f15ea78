"""What the whole table can see."""

from dataclasses import dataclass, field

from msgspec import Struct

from companion.games.specter_ops.grid import Space, within
from companion.games.specter_ops.pieces import Card, Character, Hunter
from companion.messages import Seat
from companion.script import Unrecorded

LAST_ROUND = 40
OBJECTIVES_TO_ESCAPE = 3
VEHICLE_RANGE = 10
TRAITOR_PLAYERS = 5


class Options(Struct, frozen=True):
    agent: Seat | None
    table_dice: bool
    printed_setup: bool
    board: str


class Figure(Struct):
    """A hunter."""

    name: Hunter
    seat: Seat
    at: Space
    inside: bool = True
    stunned: bool = False
    blind: bool = False
    facing: str | None = None
    acted: bool = False

    @property
    def able(self) -> bool:
        """Whether it may attack, or use an ability."""
        return not (self.inside or self.stunned)


@dataclass
class Quarry:
    """An agent, as far as the hunters know."""

    seat: Seat
    hit_points: int
    """Until Orangutan is revealed, this leaves out his extra ones."""
    traitor: bool = False
    character: Character | None = None
    last_seen: Space | None = None
    last_seen_round: int = 0
    in_sight: bool = False
    decoy: bool = False
    """The last sighting has been shown up as false."""
    warned: bool = False
    parrying: bool = False
    cards_used: list[Card | None] = field(default_factory=list)
    """None for one that was not shown."""

    def sighted(self, at: Space, round: int, in_sight: bool) -> None:
        self.last_seen, self.last_seen_round, self.in_sight, self.decoy = at, round, in_sight, False


class Objective(Struct):
    at: Space | None
    """None while it is a secret."""
    done: bool = False


class Smoke(Struct, frozen=True):
    at: Space
    thrower: Seat
    round: int


class HitPoints(Struct, frozen=True):
    """What an agent starts with."""

    usual: int
    orangutan: int


@dataclass
class Board:
    players: int
    map: tuple[str, ...]
    map_name: str
    exits: tuple[Space, ...]
    vehicle: Space
    starting_hit_points: HitPoints
    fuel: int = VEHICLE_RANGE
    round: int = 1
    agents: list[Quarry] = field(default_factory=list)
    """The agent, and once revealed the traitor."""
    hunters: list[Figure] = field(default_factory=list)
    objectives: list[Objective] = field(default_factory=list)
    smoke: list[Smoke] = field(default_factory=list)
    traitor_hidden: bool = False
    acting: Hunter | None = None
    die: str | None = None
    """The one that the table is to enter: "die", "die_again" after a six, or Gun's "second_die"."""
    sight: str = ""
    """The spaces that the hunters' figures can see, with spaces between."""

    @property
    def smoky(self) -> frozenset[Space]:
        return frozenset(space for cloud in self.smoke for space in within(cloud.at, 1))

    @property
    def objectives_done(self) -> int:
        return sum(objective.done for objective in self.objectives)


class Moving(Struct, frozen=True):
    """The facts for an agent's move. Each list of spaces is one string, split at whitespace."""

    steps: int
    watched: str
    routes: dict[Space, str]


class Throwing(Struct, frozen=True):
    card: Card


class Need(Unrecorded, frozen=True):
    real: bool


class WarningProphet(Struct, frozen=True):
    need: Need
