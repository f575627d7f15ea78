"""What can happen in a game of Specter Ops. `traitor` tells the second agent from the first."""

from dataclasses import dataclass

from companion.games.specter_ops.grid import Space
from companion.games.specter_ops.pieces import Card, Character, Hunter
from companion.script import Event, Seat

# Told to everyone.


@dataclass(frozen=True)
class GameBegan(Event, name="game_began"):
    agent: Seat
    vehicle: Space
    objectives: tuple[Space, ...]
    """Empty where they are secret."""


@dataclass(frozen=True)
class HunterChosen(Event, name="hunter_chosen"):
    seat: Seat
    hunter: Hunter


@dataclass(frozen=True)
class RoundBegan(Event, name="round_began"):
    round: int


@dataclass(frozen=True)
class ObjectiveDone(Event, name="objective_done"):
    at: Space
    done: int


@dataclass(frozen=True)
class Warned(Event, name="warned"):
    pass


@dataclass(frozen=True)
class CardUsed(Event, name="card_used"):
    card: Card | None
    at: Space | None


@dataclass(frozen=True)
class Blinded(Event, name="blinded"):
    hunter: Hunter


@dataclass(frozen=True)
class Stunned(Event, name="stunned"):
    hunter: Hunter


@dataclass(frozen=True)
class SmokeCleared(Event, name="smoke_cleared"):
    at: Space


@dataclass(frozen=True)
class Spotted(Event, name="spotted"):
    at: Space
    traitor: bool


@dataclass(frozen=True)
class LastSeen(Event, name="last_seen"):
    at: Space
    traitor: bool


@dataclass(frozen=True)
class Unmasked(Event, name="unmasked"):
    character: Character


@dataclass(frozen=True)
class Moved(Event, name="moved"):
    hunter: Hunter
    to: Space
    inside: bool


@dataclass(frozen=True)
class Drove(Event, name="drove"):
    hunter: Hunter
    to: Space


@dataclass(frozen=True)
class Sensed(Event, name="sensed"):
    direction: str | None
    traitor: bool


@dataclass(frozen=True)
class Smelt(Event, name="smelt"):
    near: bool


@dataclass(frozen=True)
class Foreseen(Event, name="foreseen"):
    at: Space | None
    traitor: bool


@dataclass(frozen=True)
class Watching(Event, name="watching"):
    direction: str


@dataclass(frozen=True)
class Rolled(Event, name="rolled"):
    by: Hunter | Character
    total: int | None
    """None where no die was needed."""
    needed: int
    hit: bool


@dataclass(frozen=True)
class DecoyHit(Event, name="decoy_hit"):
    pass


@dataclass(frozen=True)
class Wounded(Event, name="wounded"):
    hit_points: int
    traitor: bool


@dataclass(frozen=True)
class Accused(Event, name="accused"):
    accuser: Hunter
    accused: Hunter
    right: bool


@dataclass(frozen=True)
class TraitorRevealed(Event, name="traitor_revealed"):
    hunter: Hunter
    at: Space


@dataclass(frozen=True)
class GameEnded(Event, name="game_ended"):
    winner: str
    reason: str


# Said in passing.


@dataclass(frozen=True)
class Lesson(Event, name="lesson"):
    players: int


@dataclass(frozen=True)
class Asked(Event, name="asked"):
    prompt: str
    who: Seat | Hunter | None = None


@dataclass(frozen=True)
class Unseen(Event, name="unseen"):
    pass


@dataclass(frozen=True)
class HuntersUp(Event, name="hunters_up"):
    pass


# Confided to one seat.


@dataclass(frozen=True)
class SitesShown(Event, name="sites_shown"):
    objectives: tuple[Space, ...]


@dataclass(frozen=True)
class Briefed(Event, name="briefed"):
    character: Character | None
    at: Space
    cards: dict[Card, int]
    extra_hit_points: int
    """On top of those on the board."""
    stealthy: bool
    smoke: tuple[Space, ...]
    """With any thrown in this turn, which the board shows only once the turn is over."""


@dataclass(frozen=True)
class Tracked(Event, name="tracked"):
    trail: str
    """Every space so far, with spaces between."""


@dataclass(frozen=True)
class Allegiance(Event, name="allegiance"):
    traitor: bool


@dataclass(frozen=True)
class Recruited(Event, name="recruited"):
    recruit: Hunter


# Sealed until the debrief.


@dataclass(frozen=True)
class AgentMoved(Event, name="agent_moved"):
    round: int
    start: Space
    path: tuple[Space, ...]
    card: Card | None
    traitor: bool
