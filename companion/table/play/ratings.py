"""A rating and a few achievements, from one person's games."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.games.resistance.pieces import Side
from companion.messages import Message, msg

SPIES_WIN = {5: 0.53, 6: 0.55, 7: 0.59, 8: 0.61, 9: 0.63, 10: 0.66}
"""How often, by table size: a straight line through 2,163 games played on avalongame.online, from
the WhoaWhoa/avalonlogs repository."""
PAR = 1000
CAUTION = 10
"""Everyone starts with this many games at par, so that a lucky evening does not lead the table."""
FEWEST_FOR_A_RATING = 3
BIG_TABLE = 8


class Played(NamedTuple):
    side: Side | None
    """None where a character won alone."""
    won: bool
    players: int


def rating(games: Sequence[Played]) -> int | None:
    """Ten points above par for each game in a hundred that they win beyond their side's share."""
    rated = [game for game in games if game.side and game.players in SPIES_WIN]
    if len(rated) < FEWEST_FOR_A_RATING:
        return None
    surplus = sum(game.won - chance(game) for game in rated)
    return PAR + round(1000 * surplus / (len(rated) + CAUTION))


def chance(game: Played) -> float:
    return SPIES_WIN[game.players] if game.side is Side.SPIES else 1 - SPIES_WIN[game.players]


class Achievement(NamedTuple):
    title: Message
    how: Message
    earned: Callable[[Sequence[Played]], bool]
    """No later game can make it false."""


def wins_as(side: Side | None, games: Sequence[Played]) -> list[Played]:
    return [game for game in games if game.won and game.side is side]


def longest_streak(games: Sequence[Played]) -> int:
    runs = groupby(game.won for game in games)
    return max((len(list(run)) for won, run in runs if won), default=0)


ACHIEVEMENTS = (
    Achievement(
        msg("Double Life"),
        msg("Won on both sides."),
        lambda games: all(wins_as(side, games) for side in Side),
    ),
    Achievement(
        msg("Hat Trick"), msg("Won three games in a row."), lambda games: longest_streak(games) >= 3
    ),
    Achievement(
        msg("Against the Odds"),
        msg("Won as a loyal player at a table of eight or more."),
        lambda games: any(each.players >= BIG_TABLE for each in wins_as(Side.RESISTANCE, games)),
    ),
    Achievement(
        msg("Master of Disguise"),
        msg("Won five games as a spy.", avalon="Won five games for Evil."),
        lambda games: len(wins_as(Side.SPIES, games)) >= 5,
    ),
    Achievement(msg("Lone Wolf"), msg("Won alone."), lambda games: bool(wins_as(None, games))),
    Achievement(msg("Old Hand"), msg("Played twenty-five games."), lambda games: len(games) >= 25),
)
