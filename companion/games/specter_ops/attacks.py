"""Dice: attacks, and the abilities that wound or stun."""

from companion.games.specter_ops import events
from companion.games.specter_ops.board import Figure
from companion.games.specter_ops.grid import beside, distance
from companion.games.specter_ops.hunt import Agent, Hunt
from companion.games.specter_ops.pieces import Card, Character, Hunter
from companion.script import PASS, Script, announce, ask, roll, say, tell

SPIDER_RANGE = 3


def die(hunt: Hunt, hunter: Figure, which: str = "die") -> Script[int]:
    if not hunt.options.table_dice:
        return (yield from roll("die", 6))
    hunt.board.die = which
    yield from say(events.Asked(which, hunter.name))
    face = yield from ask(hunter.seat, "die", range(1, 7))
    hunt.board.die = None
    return face


def open_die(hunt: Hunt, hunter: Figure) -> Script[int]:
    """A six is rolled again, and added."""
    total = face = yield from die(hunt, hunter)
    while face == 6:
        face = yield from die(hunt, hunter, "die_again")
        total += face
    return total


def attack(hunt: Hunt, hunter: Figure, agent: Agent) -> Script[None]:
    needed = distance(hunter.at, agent.at)
    if not needed:
        yield from settle(hunt, agent, events.Rolled(hunter.name, None, needed, hit=True))
        return
    yield from offer_parry(hunt, agent)
    if hunter.name is Hunter.GUN:
        rolled = (yield from die(hunt, hunter)) + (yield from die(hunt, hunter, "second_die"))
        fumbled = rolled == 2
    else:
        rolled = yield from open_die(hunt, hunter)
        fumbled = rolled == 1
    total = rolled + 2 * (hunter.name is Hunter.PROPHET) - 3 * agent.known.parrying
    total -= 2 * (agent.character is Character.SPIDER and needed <= SPIDER_RANGE)
    yield from settle(
        hunt, agent, events.Rolled(hunter.name, total, needed, total >= needed and not fumbled)
    )


def offer_parry(hunt: Hunt, agent: Agent) -> Script[None]:
    """Cobra is asked whatever he holds, so that being asked shows nothing."""
    if agent.character is not Character.COBRA or agent.known.parrying:
        return
    blades = [Card.VELOCITY_BLADE] if agent.cards.get(Card.VELOCITY_BLADE) else []
    yield from say(events.Asked("parry", agent.seat))
    if (yield from ask(agent.seat, "parry", [PASS, *blades], secret=True)) != PASS:
        agent.cards[Card.VELOCITY_BLADE] -= 1
        agent.known.parrying = True
        agent.known.cards_used.append(Card.VELOCITY_BLADE)
        yield from tell(events.CardUsed(Card.VELOCITY_BLADE, None))
    yield from hunt.brief(agent)


def snap_shot(hunt: Hunt, agent: Agent, at_decoy: bool) -> Script[None]:
    """Gun's shot at an agent whom he has spotted in their own turn."""
    gun, token = hunt.hunter(Hunter.GUN), agent.known.last_seen
    if not gun or not gun.able or not token:
        return
    needed = distance(gun.at, token)
    if gun.facing:
        shot = events.Rolled(gun.name, None, needed, hit=True)
    else:
        total = yield from open_die(hunt, gun)
        shot = events.Rolled(gun.name, total, needed, total >= max(needed, 2))
    if shot.hit and at_decoy:
        yield from announce(shot)
        yield from hunt.close_undo()
        agent.known.decoy = True
        yield from announce(events.DecoyHit())
    else:
        yield from settle(hunt, agent, shot)


def maul(hunt: Hunt, beast: Figure, agent: Agent) -> Script[None]:
    face = yield from die(hunt, beast)
    yield from settle(hunt, agent, events.Rolled(beast.name, face, 5, face >= 5))


def strike(hunt: Hunt, hunter: Figure, cobra: Agent) -> Script[None]:
    """Cobra's answer to a hunter who stops too close. A miss from hiding goes unheard."""
    stunned = hunter.at == cobra.at
    if beside(hunter.at, cobra.at):
        face = yield from roll("cobra", 6)
        stunned = face >= 4
        if cobra.known.in_sight:
            yield from tell(events.Rolled(Character.COBRA, face, 4, stunned))
    if stunned:
        yield from hunt.unmask(cobra)
        yield from hunt.stun(hunter)


def settle(hunt: Hunt, agent: Agent, shot: events.Rolled) -> Script[None]:
    yield from announce(shot)
    if shot.hit:
        yield from hunt.wound(agent)
