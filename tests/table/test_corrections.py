import sqlite3

import pytest

from companion.match.run import Run
from companion.script import Refused, WrongMoment
from companion.table.faults import NotSaved, TooLate
from companion.table.play.reminders import TIME_TO_MEND
from companion.table.preferences import Pace
from companion.table.storage.steps import Steps
from tests.support.tables import answer, board, end_pauses, play_until, seat


@pytest.fixture
def table(open_table):
    """Four of five have approved."""
    table = open_table(Pace.QUICK)
    table.play.start(seat(table)[0])
    play_until(table, "vote")
    for voter in range(1, 5):
        tap(table, voter, "approve")
    return table


def tap(table, voter, value, serial=None):
    now = table.snapshot
    table.play.answer(now.evening.player(voter).token, now.prompt(voter).id, value, serial)


def count_after(table, seconds):
    table.clock.advance(seconds)
    table.tick()
    if table.snapshot.pause:
        end_pauses(table)
    return (vote := board(table)["last_vote"]) and vote["approve"]


def test_the_last_tap_can_be_mended_for_a_moment_which_mending_does_not_lengthen(table):
    tap(table, 5, "approve")
    assert table.snapshot.playing.closing
    assert table.tick() == TIME_TO_MEND
    assert count_after(table, 1) is None
    tap(table, 5, "reject")
    answer(table, 1, "reject")
    assert count_after(table, TIME_TO_MEND - 1) == 3


def test_a_held_vote_outlasts_a_restart(table, open_table):
    tap(table, 5, "reject")
    tap(table, 1, "reject")
    table = open_table(Pace.QUICK)
    assert count_after(table, TIME_TO_MEND) == 3
    assert board(open_table(Pace.QUICK))["last_vote"] == {"approve": 3, "reject": 2}


def test_a_held_vote_waits_out_a_pause(table):
    host = table.snapshot.evening.host
    tap(table, 5, "reject")
    table.hosting.set_paused(host, True)
    assert count_after(table, 60) is None
    table.hosting.set_paused(host, False)
    assert count_after(table, 0) is None
    assert count_after(table, TIME_TO_MEND) == 4


def test_a_held_vote_goes_with_the_answers_that_are_cleared(table):
    tap(table, 5, "reject")
    table.play.ask_again(table.snapshot.evening.host)
    assert count_after(table, 60) is None
    assert board(table)["answers_in"] == 0


def test_a_bad_or_older_tap_does_not_replace_the_held_one(table):
    tap(table, 5, "reject", serial=2)
    with pytest.raises(WrongMoment):
        tap(table, 5, "approve", serial=1)
    with pytest.raises(Refused):
        tap(table, 5, "maybe", serial=3)
    assert count_after(table, TIME_TO_MEND) == 4


def test_the_view_shows_the_last_answer_as_in_while_it_can_be_changed(table):
    tap(table, 5, "reject")
    view = table.snapshot.view(5)
    assert view["prompt"]["answered"]
    assert (view["board"]["answers_in"], view["board"]["waiting_for"]) == (5, [])


def test_an_answer_that_comes_too_late_is_told_which_one_counted(table):
    now = table.snapshot
    tap(table, 5, "reject", serial=7)
    count_after(table, TIME_TO_MEND)

    def counted(voter, asked):
        with pytest.raises(TooLate) as refusal:
            table.play.answer(now.evening.player(voter).token, now.prompt(asked).id, "approve", 8)
        return refusal.value.counted

    assert [counted(5, 5), counted(4, 4), counted(4, 5)] == [7, None, None]


def test_answers_that_cannot_be_counted_on_a_full_disk_are_kept_until_they_can(table, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError

    tap(table, 5, "reject")
    with monkeypatch.context() as broken:
        broken.setattr(Steps, "add_step", full)
        with pytest.raises(NotSaved):
            count_after(table, TIME_TO_MEND)
    assert "cannot be saved" in str(table.snapshot.notice)
    assert count_after(table, 1) == 4


def test_a_fault_in_the_rules_at_the_count_asks_everyone_again(table, monkeypatch):
    resume = Run.resume

    def faulty(run, answers):
        assert "reject" not in (answers or {}).values()
        return resume(run, answers)

    monkeypatch.setattr(Run, "resume", faulty)
    tap(table, 5, "reject")
    assert count_after(table, TIME_TO_MEND) is None
    assert board(table)["waiting_for"] == [1, 2, 3, 4, 5]
    assert "press again" in str(table.snapshot.notice)


def test_nobody_is_asked_until_the_lesson_is_over(open_table):
    table = open_table(Pace.QUICK)
    host = seat(table)[0]
    table.setups.choose(host, "first_game")
    table.play.start_next(host)
    while table.snapshot.lesson:
        assert [table.snapshot.prompt(each) for each in range(1, 6)] == [None] * 5
        table.presenter.end_pause(table.snapshot.pause.id)
    assert board(table)["waiting_for"] == [1, 2, 3, 4, 5]


def test_a_lesson_in_mid_vote_keeps_the_votes_and_can_be_skipped(table):
    host = table.snapshot.evening.host
    table.narration.teach(host)
    assert table.snapshot.prompt(5) is None
    table.narration.skip(host)
    tap(table, 5, "reject")
    assert count_after(table, TIME_TO_MEND) == 4
