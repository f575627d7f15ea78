"""An agent's turn. It is played behind a screen, and the hunters hear of it only when it ends."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from companion.games.specter_ops import attacks, events
from companion.games.specter_ops.board import (
    OBJECTIVES_TO_ESCAPE,
    Moving,
    Need,
    Objective,
    WarningProphet,
)
from companion.games.specter_ops.equipment import Play, offer_card
from companion.games.specter_ops.grid import PLACES, Space, distance, in_order
from companion.games.specter_ops.hunt import Agent, GameOver, Hunt
from companion.games.specter_ops.pieces import Card, Character, Hunter
from companion.games.specter_ops.terrain import Path, reach
from companion.messages import msg, plural
from companion.script import PASS, Json, Refused, Script, ask, ask_with, say, screened, seal, tell

STEPS = 4
SURGE_STEPS = 6


@dataclass(frozen=True)
class Outing:
    glimpsed: Space | None
    """The last space in view, or where a card has made a sighting."""
    spotted_by_gun: bool
    decoyed: bool = False
    escaped: bool = False


def take_turn(hunt: Hunt, agent: Agent) -> Script[None]:
    known = agent.known
    agent.stealthy = known.parrying = False
    yield from complete_objectives(hunt, agent)
    # This closes undo too, which would otherwise show when the first secret answer was given.
    yield from hunt.brief(agent)
    yield from say(events.Asked("move", agent.seat))
    outing = yield from screened("agent_turn", in_secret(hunt, agent))
    if outing.escaped:
        known.in_sight, known.last_seen, known.decoy = True, agent.at, False
        yield from hunt.unmask(agent)
        raise GameOver("agent", "escape")
    for cloud in list(hunt.board.smoke):
        if cloud.thrower == agent.seat and cloud.round < hunt.board.round:
            hunt.board.smoke.remove(cloud)
            yield from tell(events.SmokeCleared(cloud.at))
    hunt.show_sight()
    yield from hunt.look(agent, outing.glimpsed)
    for other in hunt.agents:
        yield from hunt.look(other)
    if not known.in_sight and not outing.glimpsed:
        yield from say(events.Unseen())
    if outing.spotted_by_gun:
        yield from attacks.snap_shot(hunt, agent, at_decoy=outing.decoyed and not known.in_sight)


def complete_objectives(hunt: Hunt, agent: Agent) -> Script[None]:
    agent.known.warned = False
    for objective, site in at_hand(hunt, agent) if agent.cleared else []:
        objective.at, objective.done = site, True
        yield from tell(events.ObjectiveDone(site, hunt.board.objectives_done))


def at_hand(hunt: Hunt, agent: Agent) -> list[tuple[Objective, Space]]:
    span = 2 if agent.character is Character.BLUE_JAY else 1
    pairs = zip(hunt.board.objectives, hunt.sites, strict=True)
    return [
        (each, site) for each, site in pairs if not each.done and distance(site, agent.at) <= span
    ]


def in_secret(hunt: Hunt, agent: Agent) -> Script[Outing]:
    if hunt.traitor:
        hunt.traitor_tells = (yield from ask(agent.seat, "be_seen", [PASS, "be_seen"])) != PASS
        yield from hunt.brief(agent)
    play, start = Play(), agent.at
    yield from offer_card(hunt, agent, play, "before_move")
    struck_first = play.card is Card.POWER_FISTS

    watched, gun = hunt.watched(agent), hunt.hunter(Hunter.GUN)
    covered = hunt.watched_by(gun, agent) if gun and gun.able else frozenset()
    path = yield from move(hunt, agent, SURGE_STEPS if play.card is Card.ADRENAL_SURGE else STEPS)
    escape = next((at for at, s in enumerate((start, *path)) if is_way_out(hunt, agent, s)), None)
    agent.trail.append(path := path[:escape])
    yield from hunt.track(agent)
    yield from hunt.brief(agent)
    if escape is None:
        yield from offer_card(hunt, agent, play, "after_move")
        yield from warn_prophet(hunt, agent)
    yield from seal(
        events.AgentMoved(hunt.board.round, start, path, play.card, agent.known.traitor)
    )

    crossed = next((space for space in reversed((start, *path)) if space in watched), None)
    glimpsed = (crossed or play.sighting) if struck_first else (play.sighting or crossed)
    decoyed = play.card is Card.HOLO_DECOY
    spotted = not covered.isdisjoint(path or [start])
    if decoyed and agent.at not in watched:
        spotted = play.sighting in covered
    return Outing(glimpsed, spotted, decoyed, escaped=escape is not None)


def is_way_out(hunt: Hunt, agent: Agent, space: Space) -> bool:
    done = hunt.board.objectives_done >= OBJECTIVES_TO_ESCAPE
    return done and space in hunt.board.exits and not agent.known.traitor


def move(hunt: Hunt, agent: Agent, steps: int) -> Script[Path]:
    blocked = {hunter.at for hunter in hunt.board.hunters}
    passable, watched = hunt.terrain.ground - blocked, hunt.watched(agent)
    routes = reach(agent.at, steps, passable, watched)
    ways = {space: " ".join(routes[space]) for space in in_order(routes)}
    about = Moving(steps, " ".join(in_order(watched)), ways)
    check = partial(read_move, agent.at, steps, passable, routes)
    return (yield from ask_with(agent.seat, "move", ways, check, about=about))


def read_move(
    start: Space, steps: int, passable: frozenset[Space], routes: dict[Space, Path], value: Json
) -> Path:
    """One space means the least exposed way there. A list is an exact path."""
    if isinstance(value, str):
        if value not in routes:
            raise Refused(msg("That space is not in reach."))
        return routes[value]
    if not isinstance(value, list | tuple) or not all(
        isinstance(s, str) and s in PLACES for s in value
    ):
        raise Refused(msg('A move is a space, such as "N4", or a list of them.'))
    path = tuple(value[1:] if value and value[0] == start else value)
    if len(path) > steps:
        raise Refused(
            plural("A move is at most {count} step.", "A move is at most {count} steps.", steps)
        )
    for before, space in pairwise((start, *path)):
        if distance(before, space) != 1:
            raise Refused(msg("{space} is not one step from {before}.", space=space, before=before))
        if space not in passable:
            raise Refused(msg("{space} is blocked by a structure or a hunter.", space=space))
    return path


def warn_prophet(hunt: Hunt, agent: Agent) -> Script[None]:
    """A traitor needs no warning, but may be given one, so that its lack does not expose him."""
    prophet = hunt.wary_prophet
    agent.cleared = prophet is None or not hunt.honest(prophet)
    if prophet and at_hand(hunt, agent):
        about = WarningProphet(Need(not agent.cleared))
        if (yield from ask(agent.seat, "warn", ["warn", PASS], about=about)) != PASS:
            agent.cleared = agent.known.warned = True
            yield from tell(events.Warned())
        yield from hunt.brief(agent)
