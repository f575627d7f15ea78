from dataclasses import replace
from itertools import product

import pytest
from msgspec import structs

from companion.table.cues import Repeat
from companion.table.play.playing import Draft
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers, play_to_rematch
from tests.support.tables import (
    answer,
    answer_all,
    board,
    end_pauses,
    give_screen,
    play_until,
    propose,
)


@pytest.mark.parametrize("pace", Pace)
def test_ten_play_from_lobby_to_rematch(open_table, pace):
    play_to_rematch(Fingers(open_table(pace, seed=1)))


def test_pads_take_and_leave_seats_in_the_order_of_their_numbers(table, fingers):
    for pad, key in [(9, YES), (2, YES), (5, YES), (2, YES), (2, NO), (7, NO)]:
        fingers.tap(pad, key)
    fingers.hold(5, NO)
    assert table.snapshot.evening.names == ("Pad 2", "Pad 9")
    assert fingers.said[-3:] == [
        "To leave the table, hold no. To sit one out, hold yes.",
        "Press yes to sit.",
        "Pad 5 has left. Press yes to come back.",
    ]


def test_too_few_players_are_told_so(table, fingers):
    fingers.start(4)
    assert not table.snapshot.in_game
    assert "5 to 10" in fingers.said[-1]


def test_a_pad_without_a_seat_does_nothing_in_a_game(at_prompt):
    table, fingers = at_prompt("team")
    before = table.snapshot
    fingers.tap(8, YES)
    assert table.snapshot is before
    assert fingers.heard == []


def test_only_the_leaders_pad_changes_or_proposes_the_team(at_prompt):
    table, fingers = at_prompt("team")
    fingers.pick(1, [1, 5])
    chosen = table.snapshot.draft
    for pad, key in product(range(2, 6), (YES, NO)):
        fingers.tap(pad, key)
        fingers.hold(pad, key)
    fingers.tap(HOST, NEXT)
    assert table.snapshot.draft == chosen
    fingers.hold(1, YES)
    assert board(table)["team"] == [1, 5]


def test_a_team_of_the_wrong_size_is_not_proposed(at_prompt):
    table, fingers = at_prompt("team")
    fingers.pick(1, [2, 3, 4])
    fingers.hold(1, YES)
    assert "{4} is in. That is one too many." in fingers.said
    assert str(table.snapshot.overlay.text) == "That is too many. Choose 2."
    fingers.pick(1, [2, 4])
    assert table.snapshot.overlay is None
    fingers.hold(1, YES)
    assert board(table)["team"] == [2, 4]


def test_a_hold_is_void_if_the_leaders_phone_changes_the_team_under_it(at_prompt):
    table, fingers = at_prompt("team")
    phone = give_screen(table, "Pad 1")
    fingers.pick(1, [2, 3])
    fingers.down(1, YES)
    table.drafts.choose(phone, table.snapshot.draft.prompt.id, [2, 4])
    fingers.wait(1)
    assert table.snapshot.draft.chosen == (2, 4)
    assert fingers.said[-1] == "The choice has just changed. Confirm it again."


@pytest.mark.parametrize("pace", [Pace.QUICK, Pace.DRAMATIC])
def test_the_furthest_five_of_ten_are_proposed_in_under_ten_seconds(open_table, pace):
    """Two presses a second, by the table's clock, with nothing read out to its end."""
    table = open_table(pace, seed=1)
    for number in range(1, 11):
        table.lobby.sit(Pad(number))
    table.play.start(HOST_PAD, options={"first_leader": 1, "targeting": True})
    play_until(table, "mission")
    answer(table, 1, 4)
    end_pauses(table)
    fingers, began = Fingers(table), table.clock()
    for key in [NO] * 5 + [YES, NO] * 4 + [YES]:
        fingers.wait(0.4)
        fingers.down(1, key)
        fingers.wait(0.1)
        fingers.up(1, key)
    fingers.wait(0.4)
    fingers.hold(1, YES)
    assert (board(table)["team"], table.clock() - began < 10) == ([6, 7, 8, 9, 10], True)


def test_a_quick_leader_may_press_no_before_yes_is_up(at_prompt):
    table, fingers = at_prompt("team")
    fingers.down(1, YES)
    fingers.wait(0.1)
    fingers.down(1, NO)
    assert (table.snapshot.draft.chosen, table.snapshot.draft.cursor) == ((1,), 2)


def test_a_vote_counts_from_the_moment_that_the_team_is_shown(at_prompt):
    table, fingers = at_prompt("team", Pace.DRAMATIC)
    fingers.pick(1, [1, 2])
    fingers.hold(1, YES)
    fingers.wait(0.3)
    fingers.tap(3, NO)
    assert (board(table)["team"], board(table)["waiting_for"]) == ([1, 2], [1, 2, 4, 5])


def test_a_public_list_is_stepped_through_and_taken_with_yes(at_prompt, monkeypatch):
    opening = Draft.opening

    def as_plain_list(scene):
        draft = opening(scene)
        return draft and replace(draft, prompt=structs.replace(draft.prompt, of_seats=False))

    monkeypatch.setattr(Draft, "opening", as_plain_list)
    table, fingers = at_prompt("team")
    for pad, key in [(5, YES), (1, NO), (1, YES), (1, NO), (1, YES)]:
        fingers.tap(pad, key)
    assert board(table)["team"] == [2, 3]


def test_back_repeats_on_release(at_prompt):
    _, fingers = at_prompt("vote")
    fingers.down(HOST, BACK)
    assert fingers.heard == []
    fingers.up(HOST, BACK)
    fingers.wait(0.05)
    assert fingers.heard == [Repeat()]


def test_holding_back_offers_an_undo_which_next_does_once(at_prompt):
    table, fingers = at_prompt("vote")
    fingers.hold(HOST, BACK)
    assert fingers.said == ["Take back the team? Press Next."]
    assert (Repeat() in fingers.heard, board(table)["asking"]) == (False, "vote")
    fingers.tap(HOST, NEXT)
    fingers.tap(HOST, NEXT)
    assert board(table)["asking"] == "team"


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda fingers: fingers.wait(15),
        lambda fingers: fingers.tap(HOST, BACK),
        lambda fingers: answer_all(fingers.table, "approve"),
    ],
    ids=["time passes", "back is tapped", "the game moves on"],
)
def test_an_undo_offer_lapses(at_prompt, meanwhile):
    table, fingers = at_prompt("vote")
    fingers.hold(HOST, BACK)
    meanwhile(fingers)
    step = table.snapshot.playing.step
    fingers.tap(HOST, NEXT)
    assert table.snapshot.playing.step == step


def test_holding_back_with_nothing_to_undo_says_so(fingers):
    fingers.hold(HOST, BACK)
    assert fingers.said == ["There is nothing to undo."]


@pytest.mark.parametrize("key", [NEXT, BACK])
@pytest.mark.parametrize("gesture", [Fingers.tap, Fingers.hold])
def test_at_night_the_host_pad_only_starts_it_again(at_prompt, gesture, key):
    table, fingers = at_prompt("ready")
    answer_all(table, "ready")
    night = table.snapshot.pause
    fingers.wait(1)
    fingers.heard.clear()
    gesture(fingers, HOST, key)
    assert table.snapshot.night
    assert fingers.heard == list(night.events)


def test_a_tap_belongs_to_the_prompt_that_was_open_when_it_went_down(at_prompt):
    table, fingers = at_prompt("team", Pace.INSTANT)
    fingers.down(1, YES)
    fingers.flick(2, YES)
    propose(table)
    fingers.up(1, YES)
    assert (board(table)["asking"], board(table)["answers_in"]) == ("vote", 0)


def test_a_bouncing_switch_is_one_tap_or_one_hold(at_prompt):
    table, fingers = at_prompt("team")

    def bounce(pad, key):
        for _ in range(8):
            fingers.flick(pad, key)
            fingers.wait(0.004)

    for key in (YES, NO, YES):
        bounce(1, key)
        fingers.wait(0.1)
    assert table.snapshot.draft.chosen == (1, 2)
    bounce(1, YES)
    fingers.hold(1, YES)
    assert board(table)["team"] == [1, 2]


def test_a_programs_quick_taps_all_count_and_in_order(at_prompt):
    table, fingers = at_prompt("team", Pace.INSTANT)
    for key in (YES, NO, NO, NO, YES):
        fingers.flick(1, key)
    fingers.wait(0.05)
    assert table.snapshot.draft.chosen == (1, 4)


def test_a_hold_is_not_voided_by_the_taps_queued_ahead_of_it(at_prompt):
    table, fingers = at_prompt("team", Pace.INSTANT)
    for key in (YES, NO, YES):
        fingers.flick(1, key)
    fingers.hold(1, YES)
    assert board(table)["team"] == [1, 2]
