import pytest

from companion.table import Table
from companion.table.cues import Tick
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.support.pads import NO, YES, Fingers
from tests.support.tables import Clock, board, end_pauses, play_until


def vote_yes(fingers):
    for pad in range(1, 6):
        fingers.tap(pad, YES)


def tally(table):
    end_pauses(table)
    return board(table)["last_vote"]


def outward(fingers):
    now = fingers.table.snapshot
    return now.view(), now.playing.closing, list(fingers.heard)


@pytest.mark.parametrize("prompt", ["vote", "card"])
def test_yes_and_no_look_and_sound_alike_and_a_change_shows_nothing(tmp_path, prompt):
    def watch(first, second):
        table = Table(tmp_path / f"{first}", pace=Pace.QUICK, clock=Clock(), seed=1)
        fingers = Fingers(table)
        fingers.start()
        play_until(table, prompt)
        fingers.wait(1)
        seen = []
        for pad in range(1, board(table)["answers_due"] + 1):
            fingers.tap(pad, first)
            seen.append(outward(fingers))
            fingers.tap(pad, second)
            fingers.tap(1, second)
            assert outward(fingers) == seen[-1]
        table.close()
        return seen

    assert watch(YES, NO) == watch(NO, YES)


@pytest.mark.parametrize(("prompt", "ticks"), [("ready", 5), ("vote", 5), ("card", 0)])
def test_each_answer_ticks_but_mission_cards_are_silent(at_prompt, prompt, ticks):
    _, fingers = at_prompt(prompt)
    vote_yes(fingers)
    assert fingers.heard.count(Tick()) == ticks
    assert fingers.said == []


@pytest.mark.parametrize(
    ("pace", "since", "counted"),
    [(Pace.QUICK, 0.29, 0), (Pace.QUICK, 0.31, 1), (Pace.INSTANT, 0, 1)],
)
def test_a_press_counts_as_it_goes_down_unless_too_early(at_prompt, pace, since, counted):
    table, fingers = at_prompt("vote", pace, since)
    fingers.down(1, YES)
    assert board(table)["answers_in"] == counted


def test_the_last_answer_waits_and_mending_does_not_move_its_deadline(at_prompt):
    table, fingers = at_prompt("vote")
    vote_yes(fingers)
    fingers.wait(1.3)
    fingers.tap(5, NO)
    fingers.tap(2, NO)
    assert (board(table)["asking"], table.snapshot.playing.closing) == ("vote", True)
    fingers.wait(0.06)
    assert tally(table) == {"approve": 3, "reject": 2}


def test_a_change_after_the_deadline_is_too_late(at_prompt):
    table, fingers = at_prompt("vote")
    vote_yes(fingers)
    fingers.wait(1.5)
    fingers.tap(5, NO)
    assert tally(table) == {"approve": 5, "reject": 0}


def test_an_undo_drops_the_held_back_answer(at_prompt):
    table, fingers = at_prompt("vote")
    vote_yes(fingers)
    table.play.undo(HOST_PAD)
    play_until(table, "vote")
    fingers.wait(0.5)
    fingers.tap(1, NO)
    fingers.wait(2)
    assert board(table)["waiting_for"] == [2, 3, 4, 5]


def test_a_change_outlasts_a_pause(at_prompt):
    table, fingers = at_prompt("vote")
    vote_yes(fingers)
    fingers.tap(1, NO)
    table.hosting.set_paused(HOST_PAD, True)
    fingers.wait(60)
    table.hosting.set_paused(HOST_PAD, False)
    fingers.wait(2)
    assert tally(table) == {"approve": 4, "reject": 1}


def test_a_change_outlasts_a_kill(at_prompt, open_table, clock):
    _, fingers = at_prompt("vote")
    vote_yes(fingers)
    fingers.tap(1, NO)
    table = open_table(Pace.QUICK)
    clock.advance(2)
    table.tick()
    assert tally(table) == {"approve": 4, "reject": 1}
