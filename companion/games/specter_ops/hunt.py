"""The whole state of a game, secrets included, and who can see whom in it."""

from dataclasses import dataclass, field
from functools import lru_cache

from companion.games.specter_ops import events
from companion.games.specter_ops.board import Board, Figure, Options, Quarry
from companion.games.specter_ops.grid import Space, in_order, within
from companion.games.specter_ops.pieces import Card, Character, Hunter
from companion.games.specter_ops.terrain import Path, Terrain
from companion.messages import Seat
from companion.script import Script, announce, confide, tell

STEALTH_RANGE = 2
sight = lru_cache(maxsize=32)(Terrain.sight)
"""Each hunter's view is wanted many times in a turn."""


class GameOver(Exception):
    """A game can end in the middle of anyone's turn."""

    def __init__(self, winner: str, reason: str) -> None:
        self.winner, self.reason = winner, reason


@dataclass(repr=False)
class Agent:
    known: Quarry
    character: Character | None
    hit_points: int
    cards: dict[Card, int]
    """The uses left of each."""
    start: Space
    trail: list[Path] = field(default_factory=list)
    """One move a round."""
    stealthy: bool = False
    cleared: bool = True
    """To complete an objective: Prophet has been warned, or need not be."""

    @property
    def seat(self) -> Seat:
        return self.known.seat

    @property
    def at(self) -> Space:
        return self.was_at(0)

    def was_at(self, turns_ago: int) -> Space:
        moves = self.trail[: max(0, len(self.trail) - turns_ago)]
        return next((path[-1] for path in reversed(moves) if path), self.start)


@dataclass(repr=False)
class Hunt:
    board: Board
    options: Options
    terrain: Terrain
    agents: list[Agent] = field(default_factory=list)
    sites: list[Space] = field(default_factory=list)
    traitor: Hunter | None = None
    """While hidden."""
    traitor_tells: bool = False
    """The agent has chosen, for this round, to be seen by the traitor."""

    def hunter(self, name: Hunter) -> Figure | None:
        return next((hunter for hunter in self.board.hunters if hunter.name is name), None)

    @property
    def wary_prophet(self) -> Figure | None:
        prophet = self.hunter(Hunter.PROPHET)
        return prophet if prophet and not prophet.stunned else None

    def honest(self, hunter: Figure) -> bool:
        return hunter.name is not self.traitor or self.traitor_tells

    def notices(self, hunter: Figure, agent: Agent) -> bool:
        """Whether this hunter reports the agent. A traitor must if the figure is on the board."""
        return self.honest(hunter) or agent.known.in_sight

    def view_of(self, hunter: Figure) -> frozenset[Space]:
        """What the figure has in view, whoever is behind it."""
        if hunter.blind:
            return frozenset()
        return sight(self.terrain, hunter.at, self.board.smoky, hunter.facing)

    def watched_by(self, hunter: Figure, agent: Agent) -> frozenset[Space]:
        """Where this hunter would report this agent."""
        view = self.view_of(hunter)
        if not self.honest(hunter):
            view &= {agent.known.last_seen} if self.notices(hunter, agent) else set()
        if agent.stealthy:
            return view.intersection(within(hunter.at, STEALTH_RANGE))
        return view

    def watched(self, agent: Agent) -> set[Space]:
        return set().union(*(self.watched_by(hunter, agent) for hunter in self.board.hunters))

    def show_sight(self) -> None:
        views = (self.view_of(hunter) for hunter in self.board.hunters)
        self.board.sight = " ".join(in_order(set().union(*views)))

    def look(self, agent: Agent, glimpsed: Space | None = None) -> Script[None]:
        """Place or lift the agent's figure. If it is not placed, a token goes on `glimpsed`."""
        known = agent.known
        if agent.at in self.watched(agent):
            if not known.in_sight or known.last_seen != agent.at:
                yield from tell(events.Spotted(agent.at, known.traitor))
            known.sighted(agent.at, self.board.round, in_sight=True)
            yield from self.unmask(agent)
        elif token := glimpsed or (known.last_seen if known.in_sight else None):
            known.sighted(token, self.board.round, in_sight=False)
            yield from tell(events.LastSeen(token, known.traitor))

    def unmask(self, agent: Agent) -> Script[None]:
        if agent.character and not agent.known.character:
            agent.known.character, agent.known.hit_points = agent.character, agent.hit_points
            yield from tell(events.Unmasked(agent.character))
            yield from self.brief(agent)

    def stun(self, hunter: Figure) -> Script[None]:
        hunter.stunned = True
        yield from tell(events.Stunned(hunter.name))

    def wound(self, agent: Agent) -> Script[None]:
        agent.hit_points -= 1
        agent.known.hit_points -= 1
        if not agent.known.hit_points:
            yield from self.unmask(agent)
        yield from announce(events.Wounded(agent.known.hit_points, agent.known.traitor))
        if not agent.hit_points:
            raise GameOver("hunters", "hit_points")

    def brief(self, agent: Agent) -> Script[None]:
        """Bring the agent's own screen up to date."""
        spare = agent.hit_points - agent.known.hit_points
        smoke = tuple(cloud.at for cloud in self.board.smoke)
        briefing = events.Briefed(
            agent.character, agent.at, dict(agent.cards), spare, agent.stealthy, smoke
        )
        yield from confide(agent.seat, briefing)

    def track(self, agent: Agent) -> Script[None]:
        """Sends the agent their trail. It grows long, so the frequent briefings leave it out."""
        spaces = [agent.start, *(space for path in agent.trail for space in path)]
        yield from confide(agent.seat, events.Tracked(" ".join(spaces)))

    def close_undo(self) -> Script[None]:
        """What the hunters have found out, even that nobody is there, cannot be taken back."""
        yield from self.brief(self.agents[0])
