"""How a table shows the rules' events: it names the missions, and paces the reveal."""

from dataclasses import replace

from companion.games.resistance.events import CardsTurned, MissionEnded, TeamWanted
from companion.games.resistance.pieces import Card
from companion.script import Event, Staging


def staged(event: Event, staging: Staging) -> Event | None:
    match event:
        case TeamWanted() | MissionEnded():
            return replace(event, situation=replace(event.situation, game_number=staging.number))
        case CardsTurned() if staging.dramatic:
            return in_suspense(event)
        case CardsTurned(cards, pile) if len(cards) < pile:
            return None
    return event


def in_suspense(turn: CardsTurned) -> CardsTurned | None:
    """One card at a time while the result is open, and then the rest together.

    The order depends only on how many of each card there are, which the table is about to learn.
    """
    needed, turned = turn.situation.fails_needed, len(turn.cards)
    order = keeping_it_open(turn.whole.cards, needed)
    if 0 < turned < turn.pile and not is_open(order, turned - 1, needed):
        return None
    held = turned == turn.pile - 1 and is_open(order, turned, needed)
    return replace(turn, cards=order[:turned], held=held)


def keeping_it_open(pile: tuple[str, ...], fails_needed: int) -> tuple[str, ...]:
    """Fails go last. Too few to sabotage the mission leave room after them for one more."""
    order = sorted(pile, key=lambda card: (card == Card.FAIL, card != Card.SUCCESS, card))
    if 0 < order.count(Card.FAIL) < min(fails_needed, len(order)):
        order.append(order.pop(0))
    return tuple(order)


def is_open(order: tuple[str, ...], turned: int, fails_needed: int) -> bool:
    fails = order[:turned].count(Card.FAIL)
    return fails < fails_needed <= fails + len(order) - turned
