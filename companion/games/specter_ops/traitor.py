"""With five players, one hunter works for the agent."""

from companion.games.specter_ops import events
from companion.games.specter_ops.board import Figure, Quarry
from companion.games.specter_ops.hunt import Agent, Hunt
from companion.games.specter_ops.set_up import equip
from companion.script import PASS, Script, announce, ask, confide, say, screened

HIT_POINTS = 4
CARDS = 2


def may_turn(hunt: Hunt, hunter: Figure) -> Script[bool]:
    """Every hunter is asked alike. A loyal one's "reveal" silently counts as a pass."""
    if not hunt.traitor:
        return False
    turning = (yield from ask(hunter.seat, "reveal", ["reveal", PASS], secret=True)) != PASS
    if turning and hunter.name is hunt.traitor:
        yield from reveal(hunt, hunter)
        return True
    return False


def suspects(hunt: Hunt, accuser: Figure) -> list[Figure]:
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
    known = Quarry(hunter.seat, HIT_POINTS, traitor=True, last_seen=hunter.at, in_sight=True)
    agent = Agent(known, None, HIT_POINTS, {}, hunter.at, cleared=not hunt.wary_prophet)
    known.last_seen_round = board.round
    board.agents.append(known)
    hunt.agents.append(agent)
    hunt.show_sight()
    yield from announce(events.TraitorRevealed(hunter.name, hunter.at))
    for each in hunt.agents:
        yield from hunt.look(each)
    yield from confide(agent.seat, events.SitesShown(tuple(hunt.sites)))
    yield from say(events.Asked("equipment", agent.seat))
    yield from screened("agent_set_up", equip(hunt, agent, CARDS))
