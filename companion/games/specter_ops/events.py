"""What can happen in a game of Specter Ops. `traitor` tells the second agent from the first."""

from companion.games.specter_ops.grid import Space
from companion.games.specter_ops.pieces import Card, Character, Hunter
from companion.messages import Seat
from companion.script import Event

# Told to everyone.


class GameBegan(Event, tag="game_began", frozen=True):
    agent: Seat
    vehicle: Space
    objectives: tuple[Space, ...]
    """Empty where they are secret."""


class HunterChosen(Event, tag="hunter_chosen", frozen=True):
    seat: Seat
    hunter: Hunter


class RoundBegan(Event, tag="round_began", frozen=True):
    round: int


class ObjectiveDone(Event, tag="objective_done", frozen=True):
    at: Space
    done: int


class Warned(Event, tag="warned", frozen=True):
    pass


class CardUsed(Event, tag="card_used", frozen=True):
    card: Card | None
    at: Space | None


class Blinded(Event, tag="blinded", frozen=True):
    hunter: Hunter


class Stunned(Event, tag="stunned", frozen=True):
    hunter: Hunter


class SmokeCleared(Event, tag="smoke_cleared", frozen=True):
    at: Space


class Spotted(Event, tag="spotted", frozen=True):
    at: Space
    traitor: bool


class LastSeen(Event, tag="last_seen", frozen=True):
    at: Space
    traitor: bool


class Unmasked(Event, tag="unmasked", frozen=True):
    character: Character


class Moved(Event, tag="moved", frozen=True):
    hunter: Hunter
    to: Space
    inside: bool


class Drove(Event, tag="drove", frozen=True):
    hunter: Hunter
    to: Space


class Sensed(Event, tag="sensed", frozen=True):
    direction: str | None
    traitor: bool


class Smelt(Event, tag="smelt", frozen=True):
    near: bool


class Foreseen(Event, tag="foreseen", frozen=True):
    at: Space | None
    traitor: bool


class Watching(Event, tag="watching", frozen=True):
    direction: str


class Rolled(Event, tag="rolled", frozen=True):
    by: str
    """A hunter, or an agent's character."""
    total: int | None
    """None where no die was needed."""
    needed: int
    hit: bool


class DecoyHit(Event, tag="decoy_hit", frozen=True):
    pass


class Wounded(Event, tag="wounded", frozen=True):
    hit_points: int
    traitor: bool


class Accused(Event, tag="accused", frozen=True):
    accuser: Hunter
    accused: Hunter
    right: bool


class TraitorRevealed(Event, tag="traitor_revealed", frozen=True):
    hunter: Hunter
    at: Space


class GameEnded(Event, tag="game_ended", frozen=True):
    winner: str
    reason: str


# Said in passing.


class Lesson(Event, tag="lesson", frozen=True):
    players: int


class Asked(Event, tag="asked", frozen=True):
    prompt: str
    who: Seat | Hunter | None = None


class Unseen(Event, tag="unseen", frozen=True):
    pass


class HuntersUp(Event, tag="hunters_up", frozen=True):
    pass


class TraitorWon(Event, tag="traitor_won", frozen=True):
    pass


# Confided to one seat.


class SitesShown(Event, tag="sites_shown", frozen=True):
    objectives: tuple[Space, ...]


class Briefed(Event, tag="briefed", frozen=True):
    character: Character | None
    at: Space
    cards: dict[Card, int]
    extra_hit_points: int
    """On top of those on the board."""
    stealthy: bool
    smoke: tuple[Space, ...] = ()
    """With any thrown in this turn, which the board shows only once the turn is over."""


class Tracked(Event, tag="tracked", frozen=True):
    trail: str
    """Every space so far, with spaces between."""


class Allegiance(Event, tag="allegiance", frozen=True):
    traitor: bool


class Recruited(Event, tag="recruited", frozen=True):
    recruit: Hunter


# Sealed until the debrief.


class AgentMoved(Event, tag="agent_moved", frozen=True):
    round: int
    start: Space
    path: tuple[Space, ...]
    card: Card | None
    traitor: bool
