from dataclasses import replace

import pytest

from companion.games import DEFAULT_GAME, GAMES
from companion.messages import msg
from companion.script import Switch
from companion.table.machine.controls import Machine
from companion.table.preferences import Pace
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers
from tests.support.tables import board, propose


def test_dials_and_options_are_set_by_ear_or_eye(table, fingers):
    fingers.menu("Settings", "Volume", "40 percent", "Go back", "Options", "Team votes", "Open")
    assert table.snapshot.preferences.volume == 40
    assert table.snapshot.effective_setup.options["votes"] == "open"
    with pytest.raises(AssertionError, match="No Roles"):
        fingers.choose("Roles")


def test_a_new_game_and_its_switch_need_no_new_menu(table, fingers, monkeypatch):
    options = (*DEFAULT_GAME.options, Switch("fog", msg("Fog"), msg("It is foggy.")))
    other = replace(DEFAULT_GAME, name="other", title=msg("Other"), options=options)
    monkeypatch.setitem(GAMES, "other", other)
    fingers.menu("Game", "Other", "Options", "Fog: off")
    assert str(table.snapshot.overlay.text) == "Fog: on"
    assert table.snapshot.evening.options["other"]["fog"] is True


def test_a_stuck_next_only_opens_a_menu_that_times_out(at_prompt):
    table, fingers = at_prompt("vote")
    fingers.down(HOST, NEXT)
    fingers.wait(1)
    assert table.snapshot.overlay
    fingers.wait(20)
    assert (table.snapshot.overlay, fingers.said[-1]) == (None, "Menu closed.")


@pytest.mark.parametrize("title", ["End the game", "Start a new evening"])
def test_a_hold_too_many_destroys_nothing(at_prompt, title):
    table, fingers = at_prompt("vote")
    fingers.menu(title)
    fingers.hold(HOST, NEXT)
    assert table.snapshot.in_game
    fingers.choose(title, "Yes")
    assert (table.snapshot.in_game, table.snapshot.overlay) == (False, None)


def test_names_the_join_code_and_shutting_down(table):
    calls = []
    table.machine.fitted = Machine(shut_down=lambda: calls.append("off"))
    fingers = Fingers(table, names={2: "Ann"})
    fingers.menu("Show the join code")
    assert table.snapshot.overlay.invitation
    assert "B, C, D, F, G" in fingers.said[-1]
    fingers.tap(2, YES)
    assert (table.snapshot.overlay.invitation, table.snapshot.evening.names) == (True, ("Ann",))
    fingers.tap(HOST, NEXT)
    assert table.snapshot.overlay is None
    fingers.menu("Shut down", "Yes")
    assert calls == ["off"]


def test_a_seat_moves_to_the_pad_that_presses_and_everyone_presses_again(at_prompt):
    table, fingers = at_prompt("vote")
    fingers.menu("Seats and pads", "Move a seat", "Pad 3")
    fingers.tap(1, YES)
    fingers.tap(9, NO)
    assert (table.snapshot.evening.player(3).pad, board(table)["answers_in"]) == (9, 1)
    fingers.menu("Ask everyone again", "Yes")
    assert board(table)["answers_in"] == 0


def test_the_host_pad_stands_in_for_a_dead_one(at_prompt):
    table, fingers = at_prompt("vote", Pace.INSTANT)
    fingers.menu("Seats and pads", "Lend the host pad", "Pad 5")
    for pad in range(1, 5):
        fingers.tap(pad, YES)
    fingers.tap(HOST, BACK)
    assert board(table)["last_vote"] == {"approve": 4, "reject": 1}


def test_a_seat_starts_the_game_when_the_host_pad_is_dead(table, fingers):
    for pad in range(1, 6):
        fingers.tap(pad, YES)
    fingers.call_menu(4)
    fingers.choose("Start the game", pad=4)
    assert board(table)["answers_due"] == 5


def test_both_buttons_at_once_do_nothing_and_a_stuck_one_hinders_nothing(at_prompt):
    table, fingers = at_prompt("team")
    fingers.down(1, YES)
    fingers.tap(1, NO)
    fingers.wait(5)
    assert (fingers.heard, table.snapshot.overlay) == ([], None)
    fingers.tap(1, NO)
    assert table.snapshot.draft.cursor == 2


def test_a_refusal_is_shown_too(at_prompt):
    table, fingers = at_prompt("team")
    fingers.hold(1, YES)
    assert str(table.snapshot.overlay.text) == "Choose 2 first."


def test_a_menu_left_open_does_not_read_out_a_vote(at_prompt):
    table, fingers = at_prompt("team", Pace.INSTANT)
    fingers.call_menu(3)
    propose(table)
    said = fingers.said
    fingers.tap(3, NO)
    assert (fingers.said, table.snapshot.overlay, board(table)["answers_in"]) == (said, None, 1)


def test_a_several_of_option_is_a_toggle_for_each_value(table, fingers):
    fingers.menu("Options", "Hidden Agenda", "Blind Spy: off", "Commander: off", "Blind Spy: on")
    assert table.snapshot.evening.options["resistance"]["characters"] == ["commander"]


def test_an_option_is_offered_once_it_applies_and_for_as_long_as_it_is_set(table, fingers):
    fingers.menu("Options", "Hidden Agenda")
    with pytest.raises(AssertionError, match="No Deep Cover"):
        fingers.choose("Deep Cover: off")
    fingers.choose("Commander: off", "Deep Cover: off", "Commander: on", "Deep Cover: on")
    assert table.snapshot.evening.options["resistance"]["characters"] == []
    with pytest.raises(AssertionError, match="No Deep Cover"):
        fingers.choose("Deep Cover: off")


@pytest.mark.parametrize(("page", "setup"), [("Options", "next"), ("Just the night", "night")])
def test_each_box_has_a_page_that_keeps_the_characters_of_the_others(table, fingers, page, setup):
    def characters():
        return set(getattr(table.snapshot, f"{setup}_setup").options["characters"])

    fingers.menu(page, "Hidden Agenda", "Commander: off", "Go back")
    fingers.choose("Hostile Intent", "Spy Reverser: off")
    assert characters() == {"commander", "spy_reverser"}
    fingers.choose("Spy Reverser: on")
    assert characters() == {"commander"}
    with pytest.raises(AssertionError, match="No Commander"):
        fingers.choose("Commander")
