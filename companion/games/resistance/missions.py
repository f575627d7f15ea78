"""Mission cards: which are offered, who may play them, and what a pile of them comes to."""

from collections.abc import Sequence

from companion.games.resistance.board import Board, Hidden
from companion.games.resistance.module import in_play
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Playable, Result, Side
from companion.messages import Seat


def playable(players: int, options: Options) -> Playable:
    cards: Playable = {Card.SUCCESS: options.every_role, Card.FAIL: options.roles_on(Side.SPIES)}
    for module in in_play(options):
        cards = module.cards(players, options, cards)
    return cards


def counted(seat: Seat, card: str, board: Board, hidden: Hidden) -> str:
    """A card that its player may not play is a Success. Refusing it would show their role."""
    options, cards = board.options, playable(board.players, board.options)
    if role := hidden.roles.get(seat):
        for module in in_play(options):
            card = module.played_as(board, seat, role, card)
        return card if role in cards[card] else Card.SUCCESS
    if side := hidden.sides.get(seat):
        return card if side in map(options.side_of, cards[card]) else Card.SUCCESS
    return card


def judge(pile: Sequence[str], fails_needed: int, options: Options) -> Result:
    fails = sum(options.counts_as(card) is Card.FAIL for card in pile)
    result = Result(fails, Card.FAIL if fails >= fails_needed else Card.SUCCESS)
    for module in in_play(options):
        result = module.judge(pile, result)
    return result
