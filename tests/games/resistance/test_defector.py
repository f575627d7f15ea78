"""Two players who may change sides."""

import pytest

from companion.script import Outcome
from tests.games.resistance.rounds import (
    DEFECTORS,
    R,
    S,
    looks,
    night,
    pile,
    play,
    rounds,
    shown,
    start,
)
from tests.support.matches import asked, begun, board, propose, secrets, vote

DEAL = [*DEFECTORS, "commander", R, S]
PLAIN = [*DEFECTORS, R, R, S]


def at_third_round(deal=PLAIN, first_card="switch", **options):
    return rounds(start(deal, defections=[first_card], **options), {}, {5: "fail"})


def sides(match):
    return [secrets(match, seat)["side"] for seat in range(1, 6)]


def test_the_spy_defector_is_seen_and_sees_nobody():
    assert shown(start(DEAL)) == {3: [2, 5], 5: [2]}
    assert shown(start(DEAL), "defectors") == {5: [2]}


def test_defectors_who_meet_see_each_other_and_no_spy():
    match = start(DEAL, defectors_meet=True)
    assert shown(match, "defectors") == {1: [2], 2: [1], 5: [2]}
    assert shown(match) == {3: [2, 5], 5: [2]}


def test_at_night_the_spy_defector_raises_a_thumb_with_eyes_shut():
    said = night(7, defector=True)
    assert "If you are the Spy Defector, raise your thumb." in said
    opening = [line for line in said[:-1] if "open your eyes" in line]
    assert opening
    assert all(line.startswith("All spies apart from the Spy Defector,") for line in opening)


@pytest.mark.parametrize("roles", ["dealt", "box"])
def test_one_card_is_turned_before_the_third_round_and_each_later_one(roles):
    match, turned = start(PLAIN, roles, defections=["stay", "switch", "switch"]), []
    for cards in ({}, {5: "fail"}, {}, {5: "fail"}):
        play(match, cards)
        propose(match)
        vote(match, 0)
        turned.append(board(match)["defections"])
    assert turned == [[], [False], [False, True], [False, True, True]]


def test_the_deck_is_shuffled_once_and_has_two_switches_in_five():
    counts = set()
    for seed in range(30):
        match = rounds(begun(defector=True, seed=seed), {}, {5: "fail"}, {}, {5: "fail"})
        counts.add(sum(board(match)["defections"]))
    assert counts == {0, 1, 2}


def test_a_switch_changes_both_sides_and_a_second_changes_them_back():
    match = rounds(start(PLAIN, defections=["switch", "switch"]), {}, {5: "fail"})
    assert sides(match) == [S, R, R, R, S]
    assert [secrets(match, seat)["character"] for seat in (1, 2)] == DEFECTORS
    assert shown(match) == {5: [2]}, "Nobody is shown the new spy."
    assert len({len(match.events(seat)) for seat in range(1, 6)}) == 1
    play(match)
    assert sides(match) == [R, S, R, R, S]


@pytest.mark.parametrize(
    ("card", "seat", "counts"),
    [("stay", 1, False), ("stay", 2, True), ("switch", 1, True), ("switch", 2, False)],
)
def test_only_the_defector_who_is_now_a_spy_can_fail(card, seat, counts):
    match = rounds(at_third_round(first_card=card), {seat: "fail"})
    assert ("fail" in pile(match)) is counts


@pytest.mark.parametrize(("seat", "side"), [(1, S), (2, R)])
def test_a_look_shows_the_present_side(seat, side):
    match = start(PLAIN, defections=["switch"], inquisitor=True)
    rounds(match, {}, {5: "fail"}, inquire=3)
    play(match, inquire=seat)
    assert looks(match, 3) == [(seat, side)]


def test_with_check_in_the_table_is_trusted_only_while_the_defectors_are_crossed():
    match = start(PLAIN, "box", check_in=True, defections=["switch", "switch"])
    counted = []
    for cards in ({1: "fail"}, {5: "fail"}, {1: "fail"}, {1: "fail"}):
        play(match, cards)
        counted.append("fail" in pile(match))
    assert counted == [False, True, True, False]


@pytest.mark.parametrize("card", ["stay", "switch"])
def test_a_defector_is_never_the_assassin(card):
    deal = [*DEFECTORS, "commander", R, "deep_cover"]
    for seed in range(8):
        match = rounds(start(deal, defections=[card], seed=seed), {}, {}, {})
        assert asked(match) == ("assassinate", [5])
    match.answer(5, 3)
    assert match.outcome == Outcome(S, "assassination")
