import pytest

from companion.script import Refused, WrongMoment
from companion.table.commands.taps import TIME_TO_MEND
from companion.table.state.preferences import Pace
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
    table.taps.answer(now.evening.player(voter).token, now.prompt(voter).id, value, serial)


def count_after(table, seconds):
    table.clock.advance(seconds)
    table.tick()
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
    assert "reject" not in repr(table.snapshot.evening)
    table = open_table(Pace.QUICK)
    assert count_after(table, 0) == 4
    assert not table.snapshot.evening.pending["held"]


def test_a_held_vote_waits_out_a_pause(table):
    host = table.snapshot.evening.host
    tap(table, 5, "reject")
    table.hosting.set_paused(host, True)
    assert count_after(table, 60) is None
    table.hosting.set_paused(host, False)
    assert count_after(table, 0) == 4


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
