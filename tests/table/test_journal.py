import sqlite3
import stat
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from companion.games import GAMES
from companion.script import Refused
from companion.table import Table
from companion.table.faults import NotSaved
from companion.table.preferences import Pace
from companion.table.storage.database import FILE_NAME
from companion.table.storage.schema import MIGRATIONS
from tests.support.tables import answer, answer_all, board, end_pauses, play_until
from tests.support.toys import doors, toy


@pytest.fixture
def sql(tmp_path):
    """Runs a statement on the journal, from outside the table."""

    def sql(statement):
        path = tmp_path / "data" / FILE_NAME
        with closing(sqlite3.connect(path, isolation_level=None)) as outside:
            return outside.execute(statement).fetchall()

    return sql


@pytest.fixture
def failing(sql):
    """Makes SQLite fail one kind of write for a while, as a full disk would."""

    @contextmanager
    def failing(write):
        sql(f"CREATE TRIGGER no_room BEFORE {write} BEGIN SELECT RAISE(ABORT, 'full'); END")
        yield
        sql("DROP TRIGGER no_room")

    return failing


def views(table):
    return [table.snapshot.view(seat) for seat in (None, 1, 2, 3, 4, 5)]


def test_a_restart_comes_back_to_the_same_prompt_with_its_answers(open_table, start):
    table = open_table()
    host = start(table, roles="dealt")
    play_until(table, "card")
    table.play.undo(host)
    answer(table, 2, "reject")
    before, evening = views(table), table.snapshot.evening
    table = open_table()
    assert (views(table), table.snapshot.evening) == (before, evening)
    answer_all(table, "approve")
    assert board(table)["last_vote"] == {"approve": 4, "reject": 1}
    play_until(table)
    before = views(table)
    assert views(open_table()) == before


def test_a_restart_in_the_night_starts_the_night_again(open_table, start, listen):
    table = open_table(Pace.QUICK)
    start(table)
    answer_all(table, "ready")
    table = open_table(Pace.QUICK)
    assert (table.snapshot.night, listen(table)) == (True, ["night_fell"])
    end_pauses(table)
    assert board(table)["asking"] == "team"


@pytest.mark.parametrize("pace", Pace)
def test_a_restart_after_the_night_does_not_repeat_it(open_table, start, listen, pace):
    table = open_table(pace)
    start(table)
    play_until(table, "team")
    table = open_table(pace)
    assert (board(table)["asking"], listen(table)) == ("team", ["team_wanted"])


def test_a_restart_skips_any_other_pause(open_table, start):
    table = open_table(Pace.QUICK)
    start(table)
    play_until(table, "vote")
    answer_all(table, "approve")
    assert board(open_table(Pace.QUICK))["asking"] == "card"


def test_a_failed_write_changes_nothing_and_play_goes_on(table, open_table, start, listen, failing):
    host = start(table, roles="dealt")
    heard = listen(table)
    play_until(table, "card")
    answer(table, 1, "success")
    before = table.snapshot, views(table), list(heard)
    with failing("INSERT ON steps"):
        for seat in (1, 2):
            with pytest.raises(NotSaved):
                answer(table, seat, "fail")
        with pytest.raises(NotSaved):
            table.play.undo(host)
    assert (table.snapshot, views(table), heard) == before
    answer(table, 2, "success")
    assert board(table)["last_mission"] == {"fails": 0}
    play_until(table)
    after = views(table)
    assert views(open_table()) == after


def test_a_rematch_that_is_not_saved_leaves_the_last_game(table, start, failing, sql):
    host = start(table)
    play_until(table)
    with failing("INSERT ON evenings"), pytest.raises(NotSaved):
        table.play.start(host)
    assert sql("SELECT count(*) FROM games") == [(1,)]
    table.play.undo(host)
    assert (board(table)["asking"], board(table)["mission"]) == ("card", 3)
    assert sql("SELECT outcome FROM games") == [(None,)]


def test_a_join_that_is_not_saved_seats_nobody(table, failing):
    with failing("INSERT ON evenings"), pytest.raises(NotSaved):
        table.lobby.join("Ann")
    seat, token = table.lobby.join("Ann")
    assert (seat, table.snapshot.evening.host) == (1, token)


def test_the_night_ends_even_if_that_cannot_be_saved(open_table, start, failing):
    table = open_table(Pace.QUICK)
    start(table)
    answer_all(table, "ready")
    with failing("UPDATE ON games"):
        table.presenter.end_pause(table.snapshot.pause.id)
    assert board(table)["asking"] == "team"


@pytest.mark.parametrize("change", [{"version": 0}, {"set_up": toy(doors).set_up}])
def test_a_game_whose_script_has_changed_is_kept_and_the_lobby_opens(
    table, open_table, start, listen, monkeypatch, sql, change
):
    host = start(table)
    play_until(table, "vote")
    steps = sql("SELECT * FROM steps")
    monkeypatch.setitem(GAMES, "resistance", replace(GAMES["resistance"], **change))
    table = open_table()
    assert (table.snapshot.playing, listen(table)) == (None, ["notice"])
    assert sql("SELECT * FROM steps") == steps
    table.play.start(host)
    assert table.snapshot.in_game


def test_only_the_owner_can_read_the_journal(table, tmp_path):
    files = (tmp_path / "data").glob(f"{FILE_NAME}*")
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_a_folder_serves_one_table_at_a_time(table, tmp_path):
    with pytest.raises(Refused, match="Another companion"):
        Table(tmp_path / "data")
    assert table.lobby.join("Ann")[0] == 1


@pytest.mark.parametrize("folder", ["file", "file/data", "taken"])
def test_a_folder_that_cannot_be_written_is_refused(tmp_path, folder):
    # Things in the way stop root too, which permissions would not.
    (tmp_path / "file").touch()
    (tmp_path / "taken" / FILE_NAME).mkdir(parents=True)
    with pytest.raises(Refused, match="Cannot write to the data folder"):
        Table(tmp_path / folder)


def test_a_newer_journal_is_refused_and_left_alone(table, open_table, sql, tmp_path):
    table.close()
    sql(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = (tmp_path / "data" / FILE_NAME).read_bytes()
    with pytest.raises(Refused, match="newer release"):
        open_table()
    assert (tmp_path / "data" / FILE_NAME).read_bytes() == before
