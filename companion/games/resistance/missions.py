"""Mission cards: which are offered, who may play them, and what a pile of them comes to."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from companion.games.resistance.hidden import Hidden
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.script import Seat

Playable: TypeAlias = dict[str, tuple[Role, ...]]
"""Each card on offer, and the roles that may play it."""


class Result(NamedTuple):
    fails: int
    outcome: Card


def playable(options: Options) -> Playable:
    loyal, spies = options.roles_on(Side.RESISTANCE), options.roles_on(Side.SPIES)
    cards: Playable = {Card.SUCCESS: loyal + spies, Card.FAIL: spies}
    for module in options.in_play:
        cards = module.cards(options, cards)
    return cards


def cards_of(side: Side, options: Options) -> list[str]:
    """Those that someone on that side may play."""
    offered = playable(options).items()
    return [card for card, roles in offered if side in map(options.side_of, roles)]


def counted(seat: Seat, card: str, options: Options, hidden: Hidden) -> str:
    """A card that its player may not play is a Success. Refusing it would show their role."""
    if seat in hidden.roles:
        return card if hidden.roles[seat] in playable(options)[card] else Card.SUCCESS
    if seat in hidden.sides:
        return card if card in cards_of(hidden.sides[seat], options) else Card.SUCCESS
    return card


def judge(pile: Sequence[str], fails_needed: int, options: Options) -> Result:
    fails = pile.count(Card.FAIL)
    result = Result(fails, Card.FAIL if fails >= fails_needed else Card.SUCCESS)
    for module in options.in_play:
        result = module.judge(pile, result)
    return result
