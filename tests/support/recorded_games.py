"""Games that people played. The file is not ours to ship."""

import json
import os
from functools import cache
from pathlib import Path

import pytest

from companion.games.resistance import RESISTANCE
from companion.match.referee import Referee, Setup
from tests.support.matches import loaded


@cache
def recorded_games():
    if not (path := Path(os.environ.get("RECORDED_GAMES", ""))).is_file():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("RECORDED_GAMES does not name a file of recorded games, which we may not publish.")
    return [json.loads(line) for line in path.read_text().splitlines()]


def first_leader(game):
    return game["rounds"][0]["proposals"][0]["leader"]


def moves_of(game):
    """Each seat and its answer, up to the assassination."""
    seats = range(1, game["players"] + 1)
    yield from ((seat, "ready") for seat in seats)
    for played in game["rounds"]:
        for proposal in played["proposals"]:
            yield proposal["leader"], proposal["team"]
            yield from ((s, "approve" if s in proposal["approve"] else "reject") for s in seats)
        if played["result"]:
            yield from (
                (s, "fail" if s in played["fails"] else "success") for s in proposal["team"]
            )


def played(game, votes="anonymous"):
    """Its referee at the end, with dealt roles and no characters."""
    deal = [
        "spies" if at in game["spies"] else "resistance" for at in range(1, game["players"] + 1)
    ]
    chance, options = loaded(game["players"], deal, first_leader=first_leader(game), votes=votes)
    referee = Referee(Setup.read(RESISTANCE, game["players"], options), chance)
    for move in moves_of(game):
        referee.answer(*move)
    return referee
