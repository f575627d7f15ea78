"""Games that people played elsewhere come out here as they did there."""

import json
import os
from pathlib import Path

import pytest

from companion import Match


@pytest.fixture(scope="module")
def games():
    path = os.environ.get("RECORDED_GAMES")
    if not path or not Path(path).is_file():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("RECORDED_GAMES does not name a file of recorded games, which we may not publish.")
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.mark.parametrize("votes", ["anonymous", "open"])
def test_every_recorded_game_replays(games, votes):
    assert games
    for game in games:
        try:
            replay(game, votes)
        except Exception as error:
            error.add_note(f"In recorded game {game['id']}.")
            raise


def replay(game, votes):
    seats = range(1, game["players"] + 1)
    first_leader = game["rounds"][0]["proposals"][0]["leader"]
    match = Match("resistance", len(seats), roles="box", votes=votes, first_leader=first_leader)
    for seat in seats:
        match.answer(seat, "ready")
    board = match.view()["board"]
    for mission, played in enumerate(game["rounds"], 1):
        for rejections, proposal in enumerate(played["proposals"]):
            expected = (mission, proposal["leader"], rejections)
            assert (board["mission"], board["leader"], board["rejections"]) == expected
            match.answer(proposal["leader"], proposal["team"])
            for seat in seats:
                match.answer(seat, "approve" if seat in proposal["approve"] else "reject")
            board = match.view()["board"]
            assert board["last_vote"] == tally(proposal["approve"], len(seats), votes)
            assert (board["asking"] == "card") == proposal["approved"]
        if played["result"]:
            for seat in proposal["team"]:
                match.answer(seat, "fail" if seat in played["fails"] else "success")
            board = match.view()["board"]
            assert board["last_mission"] == {"fails": len(played["fails"])}
        assert board["results"][mission - 1] == played["result"]
    # An assassination follows three successes, which win a game that has no characters.
    ending = ("resistance", "missions") if game["named"] else (game["winner"], game["reason"])
    assert (match.outcome.winner, match.outcome.reason) == ending


def tally(approvers, players, votes):
    counts = {"approve": len(approvers), "reject": players - len(approvers)}
    return counts | ({"approved_by": sorted(approvers)} if votes == "open" else {})
