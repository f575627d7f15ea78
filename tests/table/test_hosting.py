import pytest

from companion.script import WrongMoment
from companion.table.faults import NotAllowed
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from companion.table.seating.requests import COUNTDOWN
from tests.support.tables import answer, answer_all, board, play_until, seat


def test_hosting_can_be_handed_over_and_the_table_is_told(table):
    ann, ben = seat(table, 2)
    with pytest.raises(NotAllowed):
        table.hosting.hand_over(ben, "Ben")
    table.hosting.hand_over(ann, "Ben")
    assert table.snapshot.evening.host == ben
    assert str(table.snapshot.notice) == "Ben is now the host."


def test_a_takeover_waits_out_its_countdown(table, clock):
    ann, ben = seat(table, 2)
    table.requests.take_over(ben)
    clock.advance(COUNTDOWN - 1)
    assert table.tick() == 1
    assert table.snapshot.evening.host == ann
    clock.advance(1)
    assert table.tick() is None
    assert table.snapshot.evening.host == ben


def test_any_player_can_stop_a_takeover_but_a_watcher_cannot(table, clock):
    ann, ben, cleo = seat(table, 3)
    table.requests.take_over(ben)
    with pytest.raises(NotAllowed):
        table.requests.object_to_takeover(table.devices.admit())
    table.requests.object_to_takeover(cleo)
    clock.advance(COUNTDOWN)
    table.tick()
    assert table.snapshot.evening.host == ann


def test_a_paused_game_takes_no_answer_and_keeps_those_given(table, start):
    host = start(table)
    play_until(table, "vote")
    answer(table, 2, "approve")
    table.hosting.set_paused(host, True)
    with pytest.raises(WrongMoment, match="paused"):
        answer(table, 3, "approve")
    table.hosting.set_paused(HOST_PAD, False)
    answer(table, 3, "approve")
    assert board(table)["answers_in"] == 2


def test_a_paused_night_never_runs_out_and_starts_again(open_table, start, listen, clock):
    table = open_table(Pace.QUICK)
    host = start(table)
    answer_all(table, "ready")
    interrupted, heard = table.snapshot.pause, listen(table)
    table.hosting.set_paused(host, True)
    table.presenter.end_pause(interrupted.id)
    clock.advance(10_000)
    table.tick()
    assert board(table)["asking"] is None
    heard.clear()
    table.hosting.set_paused(host, False)
    assert heard == ["notice", "night_fell"]


def test_ending_a_game_keeps_the_seats_and_outlasts_a_restart(open_table, start):
    table = open_table()
    table.hosting.end_game(start(table))
    assert str(table.snapshot.notice) == "The host has ended the game."
    view = open_table().snapshot.view()
    assert (view["game"], len(view["players"])) == (None, 5)


def test_only_a_restored_table_lets_a_stranger_start_a_new_evening(open_table, clock):
    table = open_table()
    seat(table)
    with pytest.raises(NotAllowed):
        table.requests.new_evening(table.devices.admit())
    table = open_table()
    table.requests.new_evening(table.devices.admit())
    assert "tonight's score" in str(table.snapshot.notice)
    assert len(table.snapshot.evening.players) == 5
    clock.advance(COUNTDOWN)
    table.tick()
    assert (table.snapshot.evening.players, table.snapshot.evening.devices) == ((), ())
    (first,) = seat(table, 1)
    assert table.snapshot.evening.is_host(first)


def test_a_stranger_ends_a_restored_game_only_after_the_countdown(open_table, start, clock):
    start(open_table())
    table = open_table()
    table.requests.new_evening(table.devices.admit())
    assert table.snapshot.in_game
    clock.advance(COUNTDOWN)
    table.tick()
    assert (table.snapshot.playing, table.snapshot.evening.players) == (None, ())


def test_playing_on_withdraws_the_offer_of_a_new_evening(open_table, start):
    start(open_table())
    table = open_table()
    assert table.snapshot.seating.restored
    answer(table, 2, "ready")
    assert not table.snapshot.seating.restored


def test_the_night_can_be_narrated_with_no_seats(table, listen):
    heard = listen(table)
    table.night.begin(HOST_PAD)
    assert (heard, table.snapshot.night) == (["night_fell"], True)
    table.presenter.end_pause(table.snapshot.pause.id)
    assert not table.snapshot.night
