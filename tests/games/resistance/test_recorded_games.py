"""Games that people played elsewhere come out here as they did there."""

import pytest

from companion.games.resistance import RESISTANCE, RULEBOOK
from companion.games.resistance.record import proposals_in
from companion.match.referee import Referee, Setup
from companion.script import Outcome
from tests.support.deduction import possible_spies
from tests.support.matches import loaded
from tests.support.recorded_games import recorded_games
from tests.support.records import open_prompts

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def games():
    return recorded_games()


def noted(game, check, *arguments):
    try:
        check(game, *arguments)
    except Exception as error:
        error.add_note(f"In recorded game {game['id']}.")
        raise


def test_every_recorded_game_replays_with_box_roles_and_its_spies_stay_possible(games):
    assert any(game["named"] for game in games)
    for game in games:
        noted(game, replay_from_the_box)


def test_every_recorded_game_with_characters_replays_with_its_roles_dealt(games):
    with_characters = [game for game in games if game["characters"]]
    assert with_characters
    for game in with_characters:
        noted(game, replay_as_dealt)


def replay_from_the_box(game):
    referee = replay(game, "anonymous", characters=list(game["characters"]))
    if named := game["named"]:
        referee.answer(game["rounds"][-1]["proposals"][-1]["leader"], named)
        hit = named == game["characters"]["commander"]
        referee.answer(named, "yes" if hit else "no")
    assert referee.scene.outcome == Outcome(game["winner"], game["reason"])
    options = RULEBOOK.options(referee.setup.options)
    steps = list(
        possible_spies(game["players"], options, proposals_in(referee.scene.play.events, options))
    )
    assert len(steps) == sum(bool(played["result"]) for played in game["rounds"])
    assert all(tuple(sorted(game["spies"])) in possible for possible in steps)


def replay_as_dealt(game):
    held = dict.fromkeys(game["spies"], "spies")
    held |= {seat: character for character, seat in game["characters"].items()}
    deal = [held.get(seat, "resistance") for seat in range(1, game["players"] + 1)]
    referee = replay(game, "open", deal=deal)
    if game["named"]:
        [assassin] = open_prompts(referee)
        assert assassin in game["spies"]
        referee.answer(assassin, game["named"])
    assert referee.scene.outcome == Outcome(game["winner"], game["reason"])


def replay(game, votes, **options):
    """Up to the assassination, if there was one."""
    seats = range(1, game["players"] + 1)
    first_leader = game["rounds"][0]["proposals"][0]["leader"]
    chance, options = loaded(len(seats), votes=votes, first_leader=first_leader, **options)
    referee = Referee(Setup.read(RESISTANCE, len(seats), options), chance)
    for seat in seats:
        referee.answer(seat, "ready")
    board = referee.scene.view()["board"]
    for mission, played in enumerate(game["rounds"], 1):
        for rejections, proposal in enumerate(played["proposals"]):
            expected = (mission, proposal["leader"], rejections)
            assert (board["mission"], board["leader"], board["rejections"]) == expected
            referee.answer(proposal["leader"], proposal["team"])
            for seat in seats:
                referee.answer(seat, "approve" if seat in proposal["approve"] else "reject")
            board = referee.scene.view()["board"]
            assert board["last_vote"] == tally(proposal["approve"], len(seats), votes)
            assert (board["asking"] == "card") == proposal["approved"]
        if played["result"]:
            for seat in proposal["team"]:
                referee.answer(seat, "fail" if seat in played["fails"] else "success")
            board = referee.scene.view()["board"]
            assert board["last_mission"] == {"fails": len(played["fails"])}
        assert board["results"][mission - 1] == played["result"]
    return referee


def tally(approvers, players, votes):
    counts = {"approve": len(approvers), "reject": players - len(approvers)}
    return counts | ({"approved_by": sorted(approvers)} if votes == "open" else {})
