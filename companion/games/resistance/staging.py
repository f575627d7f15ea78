"""How a table shows the rules' events: it names the missions, and paces the reveal."""

from collections.abc import Mapping

from msgspec import structs

from companion.games.resistance.events import CardsTurned, MissionEnded, TeamWanted
from companion.games.resistance.pieces import Card
from companion.script import Event, Staging

Pile = tuple[str, ...]
Counting = Mapping[str, Card | None]


def staged(event: Event, staging: Staging) -> Event | None:
    if isinstance(event, TeamWanted | CardsTurned | MissionEnded):
        numbered = structs.replace(event.situation, game_number=staging.number)
        event = structs.replace(event, situation=numbered)
    match event:
        case CardsTurned() if staging.dramatic:
            return in_suspense(event)
        case CardsTurned(cards, pile) if len(cards) < pile:
            return None
    return event


def in_suspense(turn: CardsTurned) -> CardsTurned | None:
    """One card at a time while the result is open, and then the rest together.

    The order depends only on how many of each card there are, which the table is about to learn.
    """
    needed, turned, counting = turn.situation.fails_needed, len(turn.cards), turn.whole.counting
    order = keeping_it_open(turn.whole.cards, needed, counting)
    if 0 < turned < turn.pile and not is_open(order, turned - 1, needed, counting):
        return None
    held = turned == turn.pile - 1 and is_open(order, turned, needed, counting)
    return structs.replace(turn, cards=order[:turned], held=held)


def keeping_it_open(pile: Pile, fails_needed: int, counting: Counting) -> Pile:
    """Orders a pile for suspense: Successes, then Fails, then cards that can reverse the result.

    If there are too few Fails to sabotage, one Success goes last, since it might be another.
    """
    places = {Card.SUCCESS: 0, Card.FAIL: 1, None: 2}
    order = sorted(pile, key=lambda card: (places[counting[card]], card not in tuple(Card)))
    too_few = 0 < fails_in(pile, counting) < min(fails_needed, len(order))
    if too_few and None not in counting.values():
        order.append(order.pop(0))
    return tuple(order)


def is_open(order: Pile, turned: int, fails_needed: int, counting: Counting) -> bool:
    if None in counting.values():
        return turned < len(order)
    fails = fails_in(order[:turned], counting)
    return fails < fails_needed <= fails + len(order) - turned


def fails_in(cards: Pile, counting: Counting) -> int:
    return sum(counting[card] is Card.FAIL for card in cards)
