"""The Watch, and the two ways to win alone."""

import pytest

from companion.script import Outcome
from tests.games.resistance.rounds import HUNTERS, R, S, pile, play, results, rounds, shown, start
from tests.support.matches import answer, asked, propose, vote

LOYAL, SPY = "resistance_rogue", "spy_rogue"
FIVE = [R, R, LOYAL, SPY, S]
SEVEN = [R, R, LOYAL, SPY, S, S, R]
ROGUE, FAIL, OTHERS_FAIL = {3: "rogue_success"}, {4: "fail"}, {5: "fail"}


def test_the_spy_rogue_takes_no_part_in_the_night():
    assert shown(start(["commander", *SEVEN[1:]])) == {1: [5, 6], 5: [6], 6: [5]}


@pytest.mark.parametrize(
    ("deal", "watched"),
    [
        (FIVE, [False, False, True]),
        ([*FIVE, R], [False, False, True]),
        (SEVEN, [True, True, True]),
        ([R, R, R, *SEVEN[3:]], [False, False, False]),
    ],
)
def test_a_resistance_rogue_brings_the_watch_which_starts_late_at_a_small_table(deal, watched):
    match = start(deal)
    assert ["watch" in play(match) for _ in range(3)] == watched


def test_the_watch_counts_missions_as_played():
    match = start(FIVE, targeting=True)
    names = []
    for mission in (4, 3, 1):
        match.answer(asked(match)[1][0], mission)
        names.append(play(match, until="mission"))
    assert ["watch" in each for each in names] == [False, False, True]


def test_the_leader_gives_the_watch_to_one_of_an_approved_team():
    match = start(SEVEN)
    propose(match, [1, 3])
    vote(match, 0)
    propose(match, [2, 3])
    vote(match, 7)
    assert match.prompt(2).options == [2, 3]
    answer(match, "watch", {2: 2})
    assert (
        match.prompt(2).options == match.prompt(3).options == ["success", "fail", "rogue_success"]
    )


def test_a_spy_rogue_alone_brings_no_third_card():
    match = start([R, R, R, SPY, S])
    play(match, until="card")
    assert match.prompt(1).options == ["success", "fail"]


@pytest.mark.parametrize(
    ("roles", "seat", "watch", "card"),
    [
        ("dealt", 3, 1, "rogue_success"),
        ("dealt", 3, 3, "success"),
        ("dealt", 2, 1, "success"),
        ("dealt", 4, 1, "success"),
        ("box", 2, 1, "rogue_success"),
    ],
)
def test_only_the_unwatched_rogue_may_play_rogue_success(roles, seat, watch, card):
    match = rounds(start(SEVEN, roles), {seat: "rogue_success"}, watch=watch)
    assert (pile(match), results(match)) == ([card, "success"], ["success"])


GAMES = [
    ([ROGUE, {}, ROGUE], LOYAL),
    ([ROGUE | OTHERS_FAIL, {}, {}, ROGUE], LOYAL),
    ([ROGUE, ROGUE, {}], R),
    ([{}, {}, ROGUE], R),
    ([ROGUE, {}, ROGUE | OTHERS_FAIL, {}], R),
    ([FAIL, OTHERS_FAIL, FAIL], SPY),
    ([FAIL, FAIL, OTHERS_FAIL], S),
    ([OTHERS_FAIL, OTHERS_FAIL, FAIL], S),
]


@pytest.mark.parametrize("roles", ["dealt", "box"])
@pytest.mark.parametrize(("missions", "winner"), GAMES)
def test_a_rogue_needs_the_third_mission_and_an_earlier_one(roles, missions, winner):
    match = rounds(start(FIVE, roles), *missions)
    # Three Fails could always be the Rogue's, and Rogue Successes lie in the open.
    if roles == "box" and winner != R:
        leader, rogue = len(missions), 3 if winner == LOYAL else 4
        assert match.prompt(leader).options == [1, 2, 3, 4, 5]
        answer(match, "name_rogue", {leader: rogue})
    assert match.outcome == Outcome(winner, "missions" if winner in (R, S) else "rogue")


def test_a_lone_fail_on_the_mission_that_needs_two_is_an_earlier_fail():
    match = rounds(start(SEVEN), OTHERS_FAIL, OTHERS_FAIL, {}, FAIL, FAIL)
    assert (results(match)[3], match.outcome) == ("success", Outcome(SPY, "rogue"))


def test_a_rogues_win_leaves_no_assassination():
    deal = ["commander", *FIVE[1:]]
    assert rounds(start(deal), ROGUE, {}, ROGUE).outcome == Outcome(LOYAL, "rogue")
    assert asked(rounds(start(deal), {}, {}, ROGUE)) == ("assassinate", [5])


@pytest.mark.parametrize("roles", ["dealt", "box"])
@pytest.mark.parametrize("trapped", [0, 2])
def test_a_trapped_card_counts_for_no_rogue(roles, trapped):
    loyal, spy = (start(FIVE, roles, trapper=True) for _ in range(2))
    for at, rogue_goes in enumerate([True, False, True]):
        play(loyal, ROGUE if rogue_goes else {}, trap=3 if at == trapped else 1)
        cards = OTHERS_FAIL | (FAIL if rogue_goes else {})
        play(spy, cards, trap=4 if at == trapped else 1, name_rogue=4)
    assert (loyal.outcome, spy.outcome) == (Outcome(R, "missions"), Outcome(S, "missions"))


WITH_HUNTERS = [*HUNTERS[:2], LOYAL, *HUNTERS[2:]]


def test_a_rogues_win_leaves_no_accusation():
    assert rounds(start(WITH_HUNTERS), ROGUE, {}, ROGUE).outcome == Outcome(LOYAL, "rogue")


def test_a_mission_that_is_turned_over_to_a_third_success_wins_nothing_for_the_rogue():
    match = rounds(start(WITH_HUNTERS), ROGUE, {})
    play(match, ROGUE | FAIL, accuse_early={5: "accuse"})
    answer(match, "accuse", {5: 2})
    assert (results(match), asked(match)) == (["success"] * 3, ("accuse", [2]))


def test_a_rogue_who_has_been_shown_is_not_asked_for_again():
    match = rounds(start(WITH_HUNTERS, "box"), ROGUE, {}, {2: "rogue_success"})
    play(match, name_rogue=3, accuse=1, was_chief="no")
    assert results(match) == ["success", "success", "fail"]
    assert "name_rogue" not in play(match, ROGUE)
    assert match.outcome == Outcome(LOYAL, "rogue")
