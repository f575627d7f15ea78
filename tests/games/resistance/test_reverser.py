"""The Reverse card, and who may play it."""

import pytest

from tests.games.resistance.rounds import R, S, pile, play, results, rounds, shown, start

LOYAL, SPY = "resistance_reverser", "spy_reverser"
FIVE = [LOYAL, R, R, SPY, S]
SEVEN = [LOYAL, R, R, R, SPY, S, S]
either_roles = pytest.mark.parametrize("roles", ["dealt", "box"])


@pytest.mark.parametrize("deal", [FIVE, [LOYAL, R, R, S, S], [R, R, R, SPY, S]])
def test_everyone_on_the_team_is_offered_reverse(deal):
    match = start(deal)
    play(match, team=[2, 4], until="card")
    assert match.prompt(2).options == match.prompt(4).options == ["success", "fail", "reverse"]


@either_roles
@pytest.mark.parametrize(
    ("cards", "result"),
    [
        ({1: "success", 4: "success"}, "success"),
        ({1: "reverse", 2: "success"}, "fail"),
        ({2: "success", 4: "reverse"}, "fail"),
        ({1: "reverse", 5: "fail"}, "success"),
        ({1: "reverse", 4: "reverse"}, "success"),
        ({1: "reverse", 4: "reverse", 5: "fail"}, "fail"),
    ],
)
def test_exactly_one_reverse_turns_the_result_over(roles, cards, result):
    match = start(FIVE, roles)
    rounds(match, *[{}] * (len(cards) - 2), cards)
    assert (results(match)[-1], pile(match)) == (result, sorted(cards.values()))


@either_roles
@pytest.mark.parametrize(("failing", "result"), [([], "fail"), ([6], "fail"), ([6, 7], "success")])
def test_a_reverse_on_the_mission_that_needs_two_fails(roles, failing, result):
    match = rounds(start(SEVEN, roles), {}, {6: "fail"}, {})
    play(match, {1: "reverse"} | dict.fromkeys(failing, "fail"))
    assert results(match)[3] == result


@pytest.mark.parametrize("cards", [{2: "reverse"}, {5: "reverse"}, {4: "fail"}, {1: "fail"}])
def test_a_card_that_its_player_may_not_play_is_a_success_unless_the_table_is_trusted(cards):
    assert pile(rounds(start(FIVE), cards)) == ["success", "success"]
    assert pile(rounds(start(FIVE, "box"), cards)) == [*cards.values(), "success"]


@pytest.mark.parametrize(
    ("blind", "seen"),
    [
        (False, {2: [5, 6, 7], 5: [6, 7], 6: [5, 7], 7: [5, 6]}),
        (True, {2: [5, 6, 7], 6: [7], 7: [6]}),
    ],
)
def test_a_blind_reverser_is_hidden_from_the_spies_alone(blind, seen):
    assert shown(start([LOYAL, "commander", *SEVEN[2:]], blind_reverser=blind)) == seen
