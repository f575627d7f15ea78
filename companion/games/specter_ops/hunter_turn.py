"""A hunter's turn: move, look, attack. With five players, a traitor may be revealed in it.

An order is written "hunter:deed" or "hunter:deed:space", as in "beast:walk:K15".
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from companion.games.specter_ops import attacks, events
from companion.games.specter_ops.board import Figure, Quarry
from companion.games.specter_ops.grid import HEADINGS, Space, bearing, distance, in_order, within
from companion.games.specter_ops.hunt import Agent, Hunt
from companion.games.specter_ops.pieces import Character, Hunter
from companion.games.specter_ops.set_up import equip
from companion.games.specter_ops.terrain import Path, reach
from companion.script import PASS, Script, announce, ask, confide, say, screened, tell

STEPS = 4
STUNNED_STEPS = 2
CHARGE_STEPS = 5
SNIFFING_STEPS = 3
SCENT_RANGE = 4
TRAITOR_HIT_POINTS = 4
TRAITOR_CARDS = 2
QUIET_STEPS = 2
"""The motion sensor misses a move no longer than this."""
ways = lru_cache(maxsize=16)(reach)
"""Cached, since every hunter's moves are listed again after each hunter's turn."""


def orders_for(hunt: Hunt, hunter: Figure) -> Iterator[str]:
    board, name = hunt.board, hunter.name
    if hunter.inside:
        yield f"{name}:wait"
        yield from (f"{name}:walk:{space}" for space in doors(hunt))
    else:
        spaces = walks(hunt, hunter)
        yield from (f"{name}:walk:{space}" for space in in_order(spaces))
        if board.vehicle in spaces:
            yield f"{name}:enter"
    if hunter.inside or (name is Hunter.PUPPET and not hunter.stunned):
        yield from (
            f"{name}:drive:{space}" for space in in_order(drives(hunt)) if space != board.vehicle
        )
        yield f"{name}:sense"
    if name is Hunter.PROPHET and hunter.able:
        yield f"{name}:foresee"


def walks(hunt: Hunt, hunter: Figure) -> Mapping[Space, Path]:
    fit = CHARGE_STEPS if hunter.name is Hunter.BEAST else STEPS
    return ways(hunter.at, STUNNED_STEPS if hunter.stunned else fit, hunt.terrain.ground)


def drives(hunt: Hunt) -> Mapping[Space, Path]:
    return ways(hunt.board.vehicle, hunt.board.fuel, hunt.terrain.roads)


def doors(hunt: Hunt) -> list[Space]:
    return [space for space in within(hunt.board.vehicle, 1) if space in hunt.terrain.ground]


def take_turn(hunt: Hunt, order: str) -> Script[None]:
    name, deed, *space = order.split(":")
    hunter = hunt.hunter(Hunter(name))
    assert hunter
    hunt.board.acting = hunter.name
    if not (yield from may_turn(hunt, hunter)):
        hunter.blind, hunter.facing = False, None
        was_inside = hunter.inside
        steps = yield from move(hunt, hunter, deed, *space)
        got_out = was_inside and not hunter.inside
        yield from look(hunt, hunter, steps, stopped=deed == "walk" or got_out)
        accused_wrongly = yield from act(hunt, hunter, steps)
        yield from keep_watch(hunt, hunter)
        hunter.stunned, hunter.acted = accused_wrongly, True
    hunt.board.acting = None


def move(hunt: Hunt, hunter: Figure, deed: str, space: Space = "") -> Script[int]:
    """Returns the steps taken on foot."""
    steps = 0
    match deed:
        case "walk":
            steps = 1 if hunter.inside else len(walks(hunt, hunter)[space])
            hunter.at, hunter.inside = space, False
        case "enter":
            hunter.at, hunter.inside = hunt.board.vehicle, True
        case "drive":
            yield from drive(hunt, hunter, space)
            return 0
        case "sense" | "foresee":
            yield from (sense if deed == "sense" else foresee)(hunt, hunter)
            return 0
    yield from tell(events.Moved(hunter.name, hunter.at, hunter.inside))
    return steps


def drive(hunt: Hunt, driver: Figure, space: Space) -> Script[None]:
    """The board's sight stays as it was until the driver has looked."""
    board = hunt.board
    board.fuel -= len(drives(hunt)[space])
    board.vehicle = space
    for hunter in board.hunters:
        if hunter.inside:
            hunter.at = space
    yield from tell(events.Drove(driver.name, space))
    if (
        driver.inside
        and (door := (yield from ask(driver.seat, "get_out", [PASS, *doors(hunt)]))) != PASS
    ):
        yield from move(hunt, driver, "walk", door)


def sense(hunt: Hunt, hunter: Figure) -> Script[None]:
    """From inside it is the vehicle's own instrument, which a traitor cannot falsify."""
    for agent in hunt.agents:
        loud = bool(agent.trail) and len(agent.trail[-1]) > QUIET_STEPS
        heard = loud and (hunter.inside or hunt.notices(hunter, agent))
        direction = bearing(hunt.board.vehicle, agent.at) if heard else None
        yield from tell(events.Sensed(direction, agent.known.traitor))


def foresee(hunt: Hunt, prophet: Figure) -> Script[None]:
    for agent in hunt.agents:
        space = agent.was_at(turns_ago=2) if hunt.honest(prophet) else None
        yield from tell(events.Foreseen(space, agent.known.traitor))


def look(hunt: Hunt, hunter: Figure, steps: int, stopped: bool) -> Script[None]:
    hunt.show_sight()
    yield from hunt.close_undo()
    for agent in hunt.agents:
        yield from hunt.look(agent)
        if agent.character is Character.COBRA and stopped and hunt.notices(hunter, agent):
            yield from attacks.strike(hunt, hunter, agent)
    if hunter.name is not Hunter.BEAST or not hunter.able:
        return
    prey = [agent for agent in hunt.agents if hunt.notices(hunter, agent)]
    if steps <= SNIFFING_STEPS and not all(agent.known.in_sight for agent in hunt.agents):
        near = any(distance(hunter.at, agent.at) <= SCENT_RANGE for agent in prey)
        yield from tell(events.Smelt(near))
    for agent in prey:
        if agent.at == hunter.at:
            yield from attacks.maul(hunt, hunter, agent)


def act(hunt: Hunt, hunter: Figure, steps: int) -> Script[bool]:
    """Attack or accuse, asking only if there is a choice. Returns whether an accusation failed."""
    if not hunter.able:
        return False
    targets: dict[str, Agent] = {
        "attack:traitor" if agent.known.traitor else "attack:agent": agent
        for agent in hunt.agents
        if agent.at in hunt.watched_by(hunter, agent) and (steps <= STEPS or agent.at == hunter.at)
    }
    suspects = {f"accuse:{suspect.name}": suspect for suspect in suspects_of(hunt, hunter)}
    choice = next(iter(targets), PASS)
    if len(targets) > 1 or suspects or (targets and hunt.traitor):
        yield from say(events.Asked("act", hunter.name))
        choice = yield from ask(hunter.seat, "act", [*targets, PASS, *suspects])
    if choice in targets:
        yield from attacks.attack(hunt, hunter, targets[choice])
    return choice in suspects and not (yield from accuse(hunt, hunter, suspects[choice]))


def keep_watch(hunt: Hunt, hunter: Figure) -> Script[None]:
    if hunter.name is Hunter.GUN and hunter.able:
        yield from say(events.Asked("watch", hunter.name))
        if (direction := (yield from ask(hunter.seat, "watch", [PASS, *HEADINGS]))) != PASS:
            hunter.facing = direction
            hunt.show_sight()
            yield from announce(events.Watching(direction))
            for agent in hunt.agents:
                yield from hunt.look(agent)


def may_turn(hunt: Hunt, hunter: Figure) -> Script[bool]:
    """Every hunter is asked alike. A loyal one's "reveal" silently counts as a pass."""
    if not hunt.traitor:
        return False
    turning = (yield from ask(hunter.seat, "reveal", ["reveal", PASS], secret=True)) != PASS
    if turning and hunter.name is hunt.traitor:
        yield from reveal(hunt, hunter)
        return True
    return False


def suspects_of(hunt: Hunt, accuser: Figure) -> list[Figure]:
    if not hunt.traitor:
        return []
    view = hunt.view_of(accuser)
    return [hunter for hunter in hunt.board.hunters if hunter is not accuser and hunter.at in view]


def accuse(hunt: Hunt, accuser: Figure, accused: Figure) -> Script[bool]:
    right = accused.name is hunt.traitor
    yield from hunt.close_undo()
    yield from announce(events.Accused(accuser.name, accused.name, right))
    if right:
        yield from reveal(hunt, accused)
    else:
        yield from hunt.stun(accuser)
    return right


def reveal(hunt: Hunt, hunter: Figure) -> Script[None]:
    board = hunt.board
    hunt.traitor, board.traitor_hidden = None, False
    board.hunters.remove(hunter)
    known = Quarry(
        hunter.seat, TRAITOR_HIT_POINTS, traitor=True, last_seen=hunter.at, in_sight=True
    )
    agent = Agent(known, None, TRAITOR_HIT_POINTS, {}, hunter.at, cleared=not hunt.wary_prophet)
    known.last_seen_round = board.round
    board.agents.append(known)
    hunt.agents.append(agent)
    hunt.show_sight()
    yield from announce(events.TraitorRevealed(hunter.name, hunter.at))
    for each in hunt.agents:
        yield from hunt.look(each)
    yield from confide(agent.seat, events.SitesShown(tuple(hunt.sites)))
    yield from say(events.Asked("equipment", agent.seat))
    yield from screened("agent_set_up", equip(hunt, agent, TRAITOR_CARDS))
