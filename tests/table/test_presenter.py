import threading

import pytest

from companion.messages import msg
from companion.script import WrongMoment
from companion.table.play.presenter import LONG_DEADLINE, PAUSE_DEADLINE
from companion.table.preferences import Pace
from tests.support.tables import answer_all, board, end_pauses, play_until, propose


@pytest.fixture
def table(open_table):
    return open_table(Pace.DRAMATIC, seed=1)


def test_the_tally_waits_for_the_voice(table, start, listen):
    start(table)
    play_until(table, "vote")
    heard = listen(table)
    answer_all(table, "approve")
    assert (heard[-1], board(table)["last_vote"]) == ("votes_in", None)
    assert "vote_counted" not in str(table.snapshot.events(1))
    table.presenter.end_pause(table.snapshot.pause.id)
    assert (heard[-1], board(table)["last_vote"]["approve"]) == ("vote_counted", 5)
    assert table.snapshot.prompt(1) is None


def test_the_last_cards_turn_one_by_one_before_any_result(table, start):
    start(table)
    for _ in range(3):
        play_until(table, "card")
        answer_all(table, "fail")
    for turned in range(3):
        assert board(table)["showing"]["cards"] == ["fail"] * turned
        assert board(table)["results"][2] is None
        table.presenter.end_pause(table.snapshot.pause.id)
    assert (board(table)["results"][2], table.snapshot.in_game) == ("fail", True)
    end_pauses(table)
    assert table.snapshot.view()["outcome"] == {"winner": "spies", "reason": "missions"}


def test_a_pause_ends_at_its_deadline(table, start, clock):
    table.narration.tune(start(table), "nudges", False)
    assert table.tick() is None
    answer_all(table, "ready")
    clock.advance(LONG_DEADLINE - 1)
    assert (table.tick(), table.snapshot.night) == (1, True)
    clock.advance(1)
    assert (table.tick(), board(table)["asking"]) == (None, "team")
    propose(table)
    answer_all(table, "approve")
    assert table.tick() == PAUSE_DEADLINE


def test_the_night_can_be_started_again_but_not_undone(table, start, listen):
    host, heard = start(table), listen(table)
    answer_all(table, "ready")
    first = table.snapshot.pause
    with pytest.raises(WrongMoment, match="Eyes are closed"):
        table.play.undo(host)
    table.presenter.repeat()
    table.presenter.end_pause(first.id)
    assert table.snapshot.night
    assert heard.count("night_fell") == 2


def test_undo_in_a_pause_drops_what_was_still_to_be_shown(table, start):
    host = start(table)
    play_until(table, "vote")
    answer_all(table, "approve")
    pause = table.snapshot.pause
    table.play.undo(host)
    table.presenter.end_pause(pause.id)
    assert (board(table)["asking"], board(table)["last_vote"]) == ("vote", None)


def test_the_timekeeper_ends_an_overdue_pause_and_stops_with_the_table(table, start, clock):
    start(table)
    answer_all(table, "ready")
    night = table.snapshot
    clock.advance(LONG_DEADLINE)
    keeper = threading.Thread(target=table.keep_time, daemon=True)
    keeper.start()
    assert not table.wait(night, timeout=30).night
    table.close()
    keeper.join(30)
    assert not keeper.is_alive()


def test_a_trouble_is_logged_once_and_cleared(table, caplog):
    for _ in range(2):
        table.status.report("speaker", msg("No speaker."))
    assert (table.snapshot.machine.troubles, caplog.messages) == (
        {"speaker": msg("No speaker.")},
        ["No speaker."],
    )
    table.status.report("speaker", None)
    assert table.snapshot.machine.troubles == {}
