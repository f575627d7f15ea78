"""What can happen in a game of Specter Ops. `traitor` tells the second agent from the first."""

from dataclasses import dataclass

from companion.games.specter_ops.grid import Space
from companion.games.specter_ops.pieces import Card, Character, Hunter
from companion.script import Event, Seat

# Told to everyone.


@dataclass(frozen=True)
class GameBegan(Event):
    agent: Seat
    vehicle: Space
    objectives: tuple[Space, ...]
    """Empty where they are secret."""


@dataclass(frozen=True)
class HunterChosen(Event):
    seat: Seat
    hunter: Hunter


@dataclass(frozen=True)
class RoundBegan(Event):
    round: int


@dataclass(frozen=True)
class ObjectiveDone(Event):
    at: Space
    done: int


@dataclass(frozen=True)
class Warned(Event):
    pass


@dataclass(frozen=True)
class CardUsed(Event):
    card: Card | None
    at: Space | None


@dataclass(frozen=True)
class Blinded(Event):
    hunter: Hunter


@dataclass(frozen=True)
class Stunned(Event):
    hunter: Hunter


@dataclass(frozen=True)
class SmokeCleared(Event):
    at: Space


@dataclass(frozen=True)
class Spotted(Event):
    at: Space
    traitor: bool


@dataclass(frozen=True)
class LastSeen(Event):
    at: Space
    traitor: bool


@dataclass(frozen=True)
class Unmasked(Event):
    character: Character


@dataclass(frozen=True)
class Moved(Event):
    hunter: Hunter
    to: Space
    inside: bool


@dataclass(frozen=True)
class Drove(Event):
    hunter: Hunter
    to: Space


@dataclass(frozen=True)
class Sensed(Event):
    direction: str | None
    traitor: bool


@dataclass(frozen=True)
class Smelt(Event):
    near: bool


@dataclass(frozen=True)
class Foreseen(Event):
    at: Space | None
    traitor: bool


@dataclass(frozen=True)
class Watching(Event):
    direction: str


@dataclass(frozen=True)
class Rolled(Event):
    by: Hunter | Character
    total: int | None
    """None where no die was needed."""
    needed: int
    hit: bool


@dataclass(frozen=True)
class DecoyHit(Event):
    pass


@dataclass(frozen=True)
class Wounded(Event):
    hit_points: int
    traitor: bool


@dataclass(frozen=True)
class Accused(Event):
    accuser: Hunter
    accused: Hunter
    right: bool


@dataclass(frozen=True)
class TraitorRevealed(Event):
    hunter: Hunter
    at: Space


@dataclass(frozen=True)
class GameEnded(Event):
    winner: str
    reason: str


# Said in passing.


@dataclass(frozen=True)
class Lesson(Event):
    players: int


@dataclass(frozen=True)
class Asked(Event):
    prompt: str
    who: Seat | Hunter | None = None


@dataclass(frozen=True)
class Unseen(Event):
    pass


@dataclass(frozen=True)
class HuntersUp(Event):
    pass


# Confided to one seat.


@dataclass(frozen=True)
class SitesShown(Event):
    objectives: tuple[Space, ...]


@dataclass(frozen=True)
class Briefed(Event):
    character: Character | None
    at: Space
    cards: dict[Card, int]
    extra_hit_points: int
    """On top of those on the board."""
    stealthy: bool


@dataclass(frozen=True)
class Tracked(Event):
    trail: str
    """Every space so far, with spaces between."""


@dataclass(frozen=True)
class Allegiance(Event):
    traitor: bool


@dataclass(frozen=True)
class Recruited(Event):
    recruit: Hunter


# Sealed until the debrief.


@dataclass(frozen=True)
class AgentMoved(Event):
    round: int
    start: Space
    path: tuple[Space, ...]
    card: Card | None
    traitor: bool
