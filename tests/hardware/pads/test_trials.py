"""The button test and the test picture."""

import pytest

from companion.script import WrongMoment
from companion.table.machine.trials import ON_A_PAGE_SECONDS, ON_PADS_SECONDS, button_test
from companion.table.seating.evening import HOST_PAD
from hardware.display import SimulatedPanel
from hardware.display.panels import picture_for
from hardware.display.slides import slides
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers
from tests.support.tables import (
    play_until,
    reject_five_teams,
    seat,
)
from web.layouts.alerts import machine_page


def choose(fingers, title):
    fingers.menu("Check the machine", title)


def test_from_the_menu_each_press_is_named_and_does_nothing_else(table):
    fingers = Fingers(table)
    choose(fingers, "Test the buttons")
    fingers.down(3, YES)
    assert button_test(table.snapshot).down == {(3, YES)}
    assert slides(table.snapshot)[0].subject.text == "Pad 3: Yes"
    fingers.up(3, YES)
    fingers.hold(HOST, NEXT)
    assert fingers.said[-2:] == ["Pad 3: Yes", "The host pad: Next"]
    test = button_test(table.snapshot)
    assert (test.down, test.tried) == (set(), {(3, YES), (HOST, NEXT)})
    assert not table.snapshot.evening.players


def test_holding_back_ends_the_test_and_a_tap_does_not(table):
    fingers = Fingers(table)
    choose(fingers, "Test the buttons")
    assert "hold Back" in slides(table.snapshot)[0].subject.hint
    fingers.tap(HOST, BACK)
    fingers.wait(5)
    assert button_test(table.snapshot).tried == {(HOST, BACK)}
    fingers.hold(HOST, BACK)
    assert table.snapshot.overlay is None


def test_a_press_only_ends_the_picture(table):
    fingers = Fingers(table)
    choose(fingers, "Show a test picture")
    fingers.tap(1, YES)
    assert (table.snapshot.overlay, table.snapshot.evening.players) == (None, ())


def test_a_faulty_button_cannot_keep_the_test_going(table):
    fingers = Fingers(table)
    choose(fingers, "Test the buttons")
    for _ in range(ON_PADS_SECONDS + 1):
        fingers.tap(2, NO)
        fingers.wait(1)
    assert not button_test(table.snapshot)
    fingers.tap(1, YES)
    assert table.snapshot.evening.players


def test_a_pages_test_lasts_only_while_that_page_is_heard(table):
    table.trials.test_buttons(HOST_PAD, on_a_page=True)
    for kept in (True, True, False):
        table.clock.advance(ON_A_PAGE_SECONDS - 1 if kept else ON_A_PAGE_SECONDS)
        table.tick()
        assert table.trials.keep_testing() is kept


def test_a_game_ends_the_test_and_no_vote_is_seen_or_lost(table):
    fingers = Fingers(table)
    for pad in range(1, 6):
        fingers.tap(pad, YES)
    table.trials.test_buttons(HOST_PAD, on_a_page=True, wired=(1, 2))
    assert machine_page(table.snapshot, None)["lamps"]
    table.play.start(HOST_PAD)
    play_until(table, "vote")
    fingers.wait(1)
    fingers.tap(2, NO)
    assert table.snapshot.prompt(2).answered
    assert not any("Pad 2: No" in line for line in fingers.said)
    assert machine_page(table.snapshot, None)["lamps"] is None
    assert "Button test" not in str(slides(table.snapshot))
    assert not table.trials.keep_testing()
    table.tick()
    assert table.snapshot.overlay is None
    for trial in (table.trials.test_buttons, table.trials.show_picture):
        with pytest.raises(WrongMoment, match="until the game is over"):
            trial(HOST_PAD)


def test_so_does_an_undo_that_brings_a_game_back(table):
    table.play.start(seat(table)[0])
    reject_five_teams(table)
    table.trials.test_buttons(HOST_PAD, on_a_page=True)
    table.play.undo(HOST_PAD)
    assert table.snapshot.in_game
    assert not button_test(table.snapshot)


def test_the_picture_reaches_every_edge(table):
    choose(Fingers(table), "Show a test picture")
    (slide,) = slides(table.snapshot)
    picture = picture_for(SimulatedPanel().connect(), slide.subject, slide.lettering)
    assert all(picture.getpixel(at) for at in [(0, 30), (127, 30), (64, 0), (64, 63)])
    inside = picture.crop((1, 1, 127, 63))
    left, top, right, bottom = inside.getbbox()
    assert min(left, top, inside.width - right, inside.height - bottom) >= 2
    assert slide.subject.text == "If you can read this, it works."
