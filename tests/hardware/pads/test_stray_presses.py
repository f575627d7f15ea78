"""No single press loses a result, a seat or an answer."""

import pytest

from companion.messages import msg
from companion.table.cues import Overlay
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.display import drawn
from tests.support.pads import BACK, HOST, NEXT, NO, YES
from tests.support.tables import answer_all, board, end_pauses, play_until, propose


def test_with_a_result_showing_leaving_takes_a_hold_and_the_result_stays(at_prompt):
    table, fingers = at_prompt(None)
    result = drawn(table.snapshot)
    fingers.tap(2, NO)
    assert (len(table.snapshot.evening.players), fingers.said) == (
        5,
        ["To leave the table, hold no. To sit one out, hold yes."],
    )
    fingers.hold(2, NO)
    fingers.tap(7, YES)
    assert table.snapshot.evening.names == ("Pad 1", "Pad 3", "Pad 4", "Pad 5", "Pad 7")
    assert (fingers.said[-1], table.snapshot.names[5]) == ("{5} is playing.", "Pad 7")
    assert drawn(table.snapshot) == result


def test_next_starts_no_rematch_the_moment_that_a_result_appears(at_prompt):
    table, fingers = at_prompt("card")
    play_until(table)
    fingers.wait(2)
    fingers.tap(HOST, NEXT)
    assert not table.snapshot.in_game
    fingers.wait(3)
    fingers.tap(HOST, NEXT)
    assert table.snapshot.in_game


def test_the_debrief_stays_on_the_menu_after_new_options_and_after_moving_on(at_prompt):
    table, fingers = at_prompt(None)
    fingers.menu("Options", "Targeting")
    fingers.hold(HOST, BACK)
    assert table.snapshot.next_setup.options["targeting"]
    table.hosting.end_game(HOST_PAD)
    fingers.menu("Unmask", "Yes")
    assert table.snapshot.playing.debrief


def test_an_undo_offer_outlasts_other_presses_and_votes(at_prompt):
    table, fingers = at_prompt("vote")
    fingers.hold(HOST, BACK)
    for pad in (3, 4, 9):
        fingers.tap(pad, YES)
    fingers.tap(HOST, NEXT)
    assert board(table)["asking"] == "team"


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda fingers: fingers.tap(2, YES),
        lambda fingers: fingers.tap(2, NO),
        lambda fingers: (fingers.tap(7, YES), fingers.hold(7, NO)),
        lambda fingers: (fingers.hold(2, NO), fingers.tap(2, YES)),
    ],
    ids=["yes", "no", "a free pad sits and leaves", "a player leaves and comes back"],
)
def test_at_the_result_next_still_undoes_after_idle_presses(at_prompt, meanwhile):
    table, fingers = at_prompt(None, since=4)
    fingers.hold(HOST, BACK)
    meanwhile(fingers)
    fingers.tap(HOST, NEXT)
    assert (table.snapshot.playing.setup.number, board(table)["asking"]) == (1, "card")


def test_next_does_nothing_just_after_an_offer_has_lapsed(at_prompt):
    table, fingers = at_prompt(None, since=4)
    fingers.hold(HOST, BACK)
    fingers.wait(15)
    fingers.tap(HOST, NEXT)
    assert not table.snapshot.in_game


def test_a_double_tap_that_closes_the_past_teams_does_nothing_else(at_prompt):
    table, fingers = at_prompt("vote")
    answer_all(table, "reject")
    end_pauses(table)
    fingers.wait(1)
    fingers.pick(2, [1, 2])
    fingers.tap(HOST, BACK)
    for _ in range(2):
        fingers.tap(HOST, NEXT)
    assert (board(table)["asking"], table.snapshot.overlay) == ("team", None)


@pytest.mark.parametrize("telling", ["unmasking", "lesson"])
def test_it_takes_a_hold_to_end_an_unmasking_or_a_lesson(at_prompt, telling):
    table, fingers = at_prompt(None, since=4)
    table.unmasking.mark(HOST_PAD, [1, 2])
    (table.unmasking.unmask if telling == "unmasking" else table.narration.teach)(HOST_PAD)
    pause = table.snapshot.pause
    fingers.wait(2)
    for key in (NEXT, BACK):
        fingers.tap(HOST, key)
    assert table.snapshot.pause == pause
    assert str(table.snapshot.overlay.title).startswith("Menu")
    fingers.tap(HOST, NEXT)
    assert str(table.snapshot.overlay.text) == "Skip the narration"
    fingers.wait(15)
    fingers.hold(HOST, NEXT)
    fingers.tap(HOST, NEXT)
    assert (table.snapshot.pause, table.snapshot.in_game) == (None, False)


def test_after_a_change_the_menu_says_how_to_leave_it(table, fingers):
    fingers.menu("Settings", "Pace")
    fingers.hold(HOST, NEXT)
    assert str(table.snapshot.overlay.hint) == "Hold Back to close the menu."
    fingers.hold(HOST, BACK)
    assert table.snapshot.overlay is None


def test_a_player_who_leaves_by_a_slip_gets_their_name_and_place_back(table, fingers):
    for pad in range(1, 4):
        fingers.tap(pad, YES)
    table.lobby.rename(HOST_PAD, "Pad 2", "Ben")
    table.lobby.place(HOST_PAD, "Ben", 1)
    fingers.hold(2, NO)
    fingers.tap(2, YES)
    assert table.snapshot.names == ("Ben", "Pad 1", "Pad 3")


def test_no_other_pad_disturbs_the_hosts_menu(at_prompt):
    table, fingers = at_prompt("team")
    fingers.menu("Settings")
    shown, said = table.snapshot.overlay, fingers.said
    fingers.hold(1, YES)
    fingers.squeeze(2)
    fingers.call_menu(3)
    fingers.hold(9, YES)
    assert (table.snapshot.overlay, fingers.said) == (shown, said)
    propose(table)
    fingers.wait(1)
    assert table.snapshot.overlay == shown


def test_both_buttons_held_open_no_menu_and_end_no_night(at_prompt):
    table, fingers = at_prompt("ready")
    fingers.squeeze(2)
    assert table.snapshot.overlay is None
    answer_all(table, "ready")
    table.presenter.hand_over_script(
        table.snapshot.pause.id, ((msg("Everyone, close your eyes."), 2),)
    )
    fingers.squeeze(2)
    assert table.snapshot.night
    fingers.call_menu(2)
    assert not table.snapshot.night


def test_a_cancelled_or_lapsed_offer_is_not_the_last_thing_said(at_prompt):
    _, fingers = at_prompt("vote")
    for cancel in (lambda: fingers.tap(HOST, BACK), lambda: fingers.wait(15)):
        fingers.hold(HOST, BACK)
        cancel()
        assert str(fingers.heard[-1].text) == "Nothing was taken back."


def test_a_menu_that_is_covered_only_comes_back(at_prompt):
    table, fingers = at_prompt("vote")
    fingers.menu("End the game")
    fingers.tap(HOST, NEXT)
    table.presenter.show_overlay(Overlay(msg("Not now")))
    fingers.hold(HOST, NEXT)
    assert table.snapshot.in_game
    assert str(table.snapshot.overlay.text) == "Yes, end the game"


def test_a_request_for_a_new_pad_that_is_covered_moves_nobody(at_prompt):
    table, fingers = at_prompt("vote")
    fingers.menu("Seats and pads", "Move a seat", "Pad 2")
    table.presenter.show_overlay(Overlay(msg("Not now")))
    fingers.tap(8, YES)
    assert not table.snapshot.evening.seats_of(Pad(8))


def test_the_last_vote_counts_though_its_seat_moves_while_it_is_held_back(at_prompt):
    table, fingers = at_prompt("vote")
    for pad in range(1, 6):
        fingers.tap(pad, YES)
    table.devices.move_to_pad(HOST_PAD, "Pad 5", 9)
    fingers.wait(2)
    end_pauses(table)
    assert board(table)["last_vote"] == {"approve": 5, "reject": 0}


def test_back_starts_a_night_that_is_read_aloud_again(at_prompt):
    table, fingers = at_prompt("ready")
    answer_all(table, "ready")
    first = table.snapshot.pause.id
    table.presenter.hand_over_script(first, ((msg("Everyone, close your eyes."), 2),))
    fingers.wait(1)
    fingers.tap(HOST, BACK)
    assert table.snapshot.night
    assert table.snapshot.pause.id != first
