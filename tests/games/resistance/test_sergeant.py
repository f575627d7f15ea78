"""The team member who may switch another's card."""

import pytest

from tests.games.resistance.rounds import R, S, looks, pile, play, results, start
from tests.support.matches import answer, asked, board, propose, told, vote

FIVE, SEVEN = [R, R, R, S, S], [R, R, R, R, S, S, S]
either_roles = pytest.mark.parametrize("roles", ["dealt", "box"])


def test_each_leader_names_another_member_of_the_team_before_the_vote():
    match = start(SEVEN, sergeant=True)
    for leader, team, choices in [(1, [1, 4], [4]), (2, [3, 5], [3, 5])]:
        propose(match, team)
        assert match.prompt(leader).options == choices
        answer(match, "sergeant", {leader: choices[0]})
        assert (asked(match)[0], board(match)["duties"]) == ("vote", {"sergeant": choices[0]})
        vote(match, 0)
        assert board(match)["duties"] == {}


@either_roles
@pytest.mark.parametrize(
    ("seat", "card", "result"),
    [(4, "fail", "success"), (4, "success", "fail"), (3, "success", "fail")],
)
def test_the_card_becomes_its_opposite_and_the_sergeant_sees_what_it_was(roles, seat, card, result):
    match = start(FIVE, roles, sergeant=True)
    play(match, {2: "success", seat: card}, sergeant=2, until="switch")
    assert match.prompt(2).options == ["pass", seat]
    answer(match, "switch", {2: seat})
    assert [(each["sergeant"], each["seat"]) for each in told(match, "card_switched")] == [
        (2, seat)
    ]
    assert [looks(match, each) for each in range(1, 6)] == [[], [(seat, card)], [], [], []]
    answer(match, "look", {2: "done"})
    assert (results(match), pile(match)) == ([result], [result, "success"])


@either_roles
def test_a_sergeant_who_passes_changes_and_sees_nothing(roles):
    match = start(FIVE, roles, sergeant=True)
    play(match, {2: "success", 4: "fail"}, sergeant=2, switch="pass")
    assert (results(match), looks(match, 2)) == (["fail"], [])


def test_a_loyal_fail_is_a_success_before_it_is_switched():
    match = start(FIVE, sergeant=True)
    play(match, {2: "success", 3: "fail"}, sergeant=2, switch=3)
    assert (results(match), looks(match, 2)) == (["fail"], [(3, "success")])


def test_a_card_played_face_up_cannot_be_switched():
    match = start([R, *SEVEN], sergeant=True, deck=["spotlight", "opinion_maker"])
    answers = {"give_plot": 8, "spotlight": "play", "expose": 6, "sergeant": 2}
    play(match, {6: "fail"}, until="switch", **answers)
    assert match.prompt(2).options == ["pass", 1]


def test_a_sergeant_with_no_card_to_switch_is_not_asked():
    match = start(SEVEN, sergeant=True, deck=["spotlight", "opinion_maker"])
    answers = {"give_plot": 7, "spotlight": "play", "expose": 5, "sergeant": 2}
    play(match, {2: "success", 5: "fail"}, until="expose", **answers)
    assert "switch" not in play(match, {5: "fail"}, until="give_plot", expose=5)
    assert results(match) == ["fail"]


def test_the_trap_finds_a_card_as_the_sergeant_left_it():
    match = start(FIVE, sergeant=True, trapper=True)
    play(match, team=[1, 2, 3], sergeant=2, switch=3, trap=3)
    assert (looks(match, 2), looks(match, 1)) == ([(3, "success")], [(3, "fail")])
    assert results(match) == ["success"]
