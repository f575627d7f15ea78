"""Larger teams, and the card that the leader throws away."""

import pytest

from tests.games.resistance.rounds import R, S, looks, pile, play, results, rounds, start
from tests.support.matches import answer, asked, board, told

FIVE, SEVEN = [R, R, R, S, S], [R, R, R, R, S, S, S]
either_roles = pytest.mark.parametrize("roles", ["dealt", "box"])


@pytest.mark.parametrize(
    ("deal", "sizes"),
    [(FIVE, [3, 4, 3, 4, 4]), ([R, *FIVE], [3, 4, 5, 4, 5]), ([R, *SEVEN], [4, 5, 5, 6, 6])],
)
def test_every_team_is_one_larger(deal, sizes):
    match = start(deal, trapper=True)
    assert (board(match)["team_sizes"], match.prompt(1).count) == (sizes, sizes[0])


@either_roles
@pytest.mark.parametrize(
    ("trapped", "saw", "left"),
    [
        (4, "fail", ["success", "success"]),
        (2, "success", ["fail", "success"]),
        (1, "success", ["fail", "success"]),
    ],
)
def test_the_leader_alone_sees_one_card_and_it_is_thrown_away(roles, trapped, saw, left):
    match = start(FIVE, roles, trapper=True)
    play(match, {4: "fail"}, until="trap")
    assert match.prompt(1).options == [1, 2, 4]
    answer(match, "trap", {1: trapped})
    assert [looks(match, seat) for seat in range(1, 6)] == [[(trapped, saw)], [], [], [], []]
    assert [event["seat"] for event in told(match, "card_trapped")] == [trapped]
    answer(match, "look", {1: "done"})
    assert (pile(match), results(match)) == (left, left[:1])


def test_nobody_else_can_tell_what_was_trapped():
    matches = [start(FIVE, trapper=True) for _ in range(2)]
    for match, card in zip(matches, ("fail", "success"), strict=True):
        play(match, {4: card}, trap=4)
    for seat in (None, 2, 3, 5):
        one, other = ((match.view(seat), match.events(seat)) for match in matches)
        assert one == other


def test_the_leader_sees_a_loyal_fail_as_the_success_that_it_counts_as():
    match = rounds(start(FIVE, trapper=True), {2: "fail"}, trap=2)
    assert looks(match, 1) == [(2, "success")]


def test_a_trapped_fail_is_not_one_of_the_two_that_the_fourth_mission_needs():
    match = rounds(start(SEVEN, trapper=True), {5: "fail"}, {5: "fail"}, {})
    play(match, {5: "fail", 6: "fail"}, trap=6)
    assert results(match) == ["fail", "fail", "success", "success"]


def test_a_card_played_face_up_cannot_be_trapped():
    match = start(SEVEN, trapper=True, deck=["spotlight", "opinion_maker"])
    play(match, {5: "fail"}, until="trap", give_plot=7, spotlight="play", expose=5)
    assert (asked(match), match.prompt(1).options) == (("trap", [1]), [1, 2])
    play(match, until="give_plot")
    assert pile(match) == ["fail", "success"]
