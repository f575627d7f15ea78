"""The agent's cards."""

from dataclasses import dataclass

from companion.games.specter_ops import events
from companion.games.specter_ops.board import Figure, Smoke, Throwing
from companion.games.specter_ops.grid import Space, distance, within
from companion.games.specter_ops.hunt import Agent, Hunt
from companion.games.specter_ops.pieces import Card, Character
from companion.script import PASS, Script, ask, roll, tell

THROW = 4
FISTS_RANGE = 2
UNSHOWN = (Card.ADRENAL_SURGE, Card.STEALTH_FIELD, Card.HOLO_DECOY)


@dataclass
class Play:
    """The one card of an agent's turn."""

    card: Card | None = None
    sighting: Space | None = None
    """Where the card itself makes the hunters see the agent, truly or not."""


def offer_card(hunt: Hunt, agent: Agent, play: Play, prompt: str) -> Script[None]:
    if play.card or not (cards := [c for c in agent.cards if usable(hunt, agent, c, prompt)]):
        return
    choice = yield from ask(agent.seat, prompt, [PASS, *cards])
    if choice != PASS:
        play.card = Card(choice)
        agent.cards[play.card] -= 1
        yield from use(hunt, agent, play.card, play)
    yield from hunt.brief(agent)


def usable(hunt: Hunt, agent: Agent, card: Card, prompt: str) -> bool:
    if not agent.cards[card] or card is Card.VELOCITY_BLADE:
        return False
    if card is Card.ADRENAL_SURGE:
        return prompt == "before_move"
    if card is Card.HOLO_DECOY:
        return bool(landings(hunt, agent, card))
    return card is not Card.TANGLE_LINE or bool(onlookers(hunt, agent))


def use(hunt: Hunt, agent: Agent, card: Card, play: Play) -> Script[None]:
    board, at = hunt.board, None
    if card in (Card.FLASH_BANG, Card.SMOKE_GRENADE, Card.HOLO_DECOY):
        yield from hunt.brief(agent)
        spaces = landings(hunt, agent, card)
        at = yield from ask(agent.seat, "throw", spaces, about=Throwing(card))
    agent.known.cards_used.append(None if card in UNSHOWN else card)
    yield from tell(events.CardUsed(None, None) if card in UNSHOWN else events.CardUsed(card, at))
    match card:
        case Card.STEALTH_FIELD:
            agent.stealthy = True
        case Card.HOLO_DECOY:
            play.sighting = at
        case Card.SMOKE_GRENADE if at:
            board.smoke.append(Smoke(at, agent.seat, board.round))
        case Card.FLASH_BANG:
            for hunter in [hunter for hunter in board.hunters if at in hunt.view_of(hunter)]:
                hunter.blind = True
                yield from tell(events.Blinded(hunter.name))
        case Card.POWER_FISTS:
            play.sighting = agent.at
            yield from hunt.unmask(agent)
            for hunter in board.hunters:
                if not hunter.inside and distance(hunter.at, agent.at) <= FISTS_RANGE:
                    yield from hunt.stun(hunter)
        case Card.TANGLE_LINE:
            yield from tangle(hunt, agent)


def tangle(hunt: Hunt, agent: Agent) -> Script[None]:
    targets = {hunter.name: hunter for hunter in onlookers(hunt, agent)}
    yield from hunt.brief(agent)
    hunter = targets[(yield from ask(agent.seat, "tangle", targets))]
    die, needed = (yield from roll("tangle line", 6)), distance(hunter.at, agent.at)
    yield from hunt.unmask(agent)
    yield from tell(events.Rolled(Character.SPIDER, die, needed, die >= needed))
    if die >= needed:
        yield from hunt.stun(hunter)


def landings(hunt: Hunt, agent: Agent, card: Card) -> list[Space]:
    """A decoy must stand where a hunter would report a real agent."""
    allowed = hunt.watched(agent) if card is Card.HOLO_DECOY else hunt.terrain.ground
    taken = {hunter.at for hunter in hunt.board.hunters} if card is Card.HOLO_DECOY else set()
    return [space for space in within(agent.at, THROW) if space in allowed and space not in taken]


def onlookers(hunt: Hunt, agent: Agent) -> list[Figure]:
    hunters = (hunter for hunter in hunt.board.hunters if not hunter.inside)
    return [hunter for hunter in hunters if agent.at in hunt.watched_by(hunter, agent)]
