"""Targeting, Blind Spies, check-in and the Inquisitor."""

import pytest

from companion.games import GAMES
from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from companion.script import Outcome
from tests.support.matches import (
    answer,
    asked,
    begun,
    board,
    mission,
    propose,
    secrets,
    stacked,
    told,
    vote,
)

DEAL = ["resistance", "spies", "resistance", "spies", "resistance"]


def target(match, number, fails=0):
    answer(match, "mission", {board(match)["leader"]: number})
    mission(match, fails)


def open_missions(match):
    return match.prompt(board(match)["leader"]).options


def check_in(match, spies):
    answer(match, "side", {s: "spies" if s in spies else "resistance" for s in range(1, 6)})


def inquire(match, holder, suspect):
    answer(match, "inquire", {holder: suspect})
    answer(match, "look", {holder: "done"})


def test_the_fifth_mission_opens_after_two_successes_not_two_missions():
    match = begun(targeting=True)
    assert open_missions(match) == [1, 2, 3, 4]
    target(match, 3)
    target(match, 1, fails=1)
    assert open_missions(match) == [2, 4]
    target(match, 4)
    assert open_missions(match) == [2, 5]
    target(match, 5)
    assert board(match)["results"] == ["fail", None, "success", "success", "success"]
    assert match.outcome == Outcome("resistance", "missions")


def test_each_leader_targets_afresh_and_the_team_has_that_missions_size():
    match = begun(7, targeting=True)
    for leader, number, size in [(1, 4, 4), (2, 1, 2)]:
        answer(match, "mission", {leader: number})
        assert match.prompt(leader).count == size
        propose(match)
        vote(match, 0)


def test_the_two_fail_rule_stays_with_mission_four():
    match = begun(7, targeting=True)
    for number, fails in [(4, 1), (1, 1), (2, 0), (3, 1)]:
        target(match, number, fails)
    assert board(match)["results"] == ["fail", "success", "fail", "success", None]


def test_a_leader_who_targets_mission_four_after_a_rejection_hears_of_its_two_fails():
    game = GAMES["resistance"]
    options = {"targeting": True, "votes": "tokens", "first_leader": 1}
    referee = Referee(Setup.read(game, 7, options), Chance(0))
    for move in [*((s, "ready") for s in range(1, 8)), (1, 1), (1, [1, 2]), (1, 0), (2, 4)]:
        referee.answer(*move)
    said = [
        str(line.text)
        for event in referee.scene.news
        for line in game.lines(event, referee.setup.options)
    ]
    assert said[:2] == ["Mission four.", "It takes two Fail cards to sabotage this mission."]


@pytest.mark.parametrize(
    ("options", "falls"),
    [
        ({}, True),
        ({"blind_spies": True}, False),
        ({"blind_spies": True, "characters": ["commander"]}, True),
        ({"roles": "dealt", "night": False}, False),
        ({"roles": "box", "night": False}, True),
    ],
)
def test_night_falls_only_when_there_is_something_to_reveal(options, falls):
    referee = Referee(Setup.read(GAMES["resistance"], 5, options), Chance(0))
    for seat in range(1, 6):
        referee.answer(seat, "ready")
    assert any(scene.pause and scene.pause.night for scene in referee.scenes) == falls


def test_blind_spies_know_only_their_own_side():
    match = stacked(deal=DEAL, blind_spies=True)
    assert [secrets(match, seat)["side"] for seat in range(1, 6)] == DEAL
    assert [secrets(match, seat)["spies"] for seat in range(1, 6)] == [[]] * 5


@pytest.mark.parametrize("spies", [[], [1], [1, 2, 3]])
def test_a_misdeal_is_announced_without_its_number_and_asked_again(spies):
    match = stacked(check_in=True)
    check_in(match, spies)
    assert told(match, "misdealt") == [{"event": "misdealt"}]
    check_in(match, [2, 4])
    assert asked(match) == ("team", [1])


def test_after_a_check_in_a_loyal_fail_counts_as_success():
    match = stacked(check_in=True)
    check_in(match, [2, 4])
    mission(match, fails=2, team=[1, 2])
    assert board(match)["last_mission"] == {"fails": 1}


def test_the_inquisitor_starts_on_the_leaders_right_and_never_goes_back():
    match = begun(deal=DEAL, inquisitor=True)
    mission(match)
    for holder, strangers, team, fails in [
        (5, [1, 2, 3, 4], [2, 3, 4], 1),
        (1, [2, 3, 4], [1, 3], 0),
        (2, [3, 4], [2, 3, 4], 1),
    ]:
        mission(match, fails, team)
        suspect = strangers[0]
        assert match.prompt(holder).options == strangers
        inquire(match, holder, suspect)
        [look] = secrets(match, holder)["looks"]
        assert (look["seat"], look["saw"]) == (suspect, DEAL[suspect - 1])
        assert "looks" not in secrets(match, suspect)
    mission(match)
    assert (match.outcome.winner, board(match)["inquisitors"]) == ("resistance", [5, 1, 2, 3])


@pytest.mark.parametrize(
    ("fails", "characters", "asking"),
    [(0, [], None), (1, [], None), (0, ["commander"], "assassinate")],
)
def test_the_inquisitor_is_not_used_after_a_deciding_mission(fails, characters, asking):
    match = begun(inquisitor=True, characters=characters)
    mission(match, fails)
    mission(match, fails)
    inquire(match, 5, 2)
    mission(match, fails)
    assert board(match)["asking"] == asking


def test_with_targeting_the_inquisitor_counts_missions_as_played():
    match = begun(inquisitor=True, targeting=True, first_leader=3)
    target(match, 4)
    target(match, 1)
    assert asked(match) == ("inquire", [2])
