"""One row in the scores for each person."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from companion.script import Refused
from companion.table.errors import NotAllowed
from companion.table.storage.database import FILE_NAME
from tests.releases.keep import KEPT
from tests.support.tables import play_until, seat

ROLES = dict(zip("12345", ["spies", "spies", *["resistance"] * 3], strict=True))


def play(table, host):
    table.play.start(host, "resistance", {"roles": "dealt"})
    play_until(table)
    table.unmasking.unmask(host)


def played(table, tonight=False):
    return {score.name: score.played for score in table.history.scores(tonight).players}


def test_a_record_follows_a_rename_and_a_change_of_case(table):
    host, *_ = seat(table)
    play(table, host)
    table.lobby.rename(host, "Ben", "Rob")
    table.lobby.remove(host, "Dev")
    table.lobby.join("dev")
    play(table, host)
    assert played(table) == dict.fromkeys(["Ann", "Rob", "Cleo", "dev", "Eva"], 2)


def test_a_game_opened_after_a_rename_counts_under_the_new_name(table, start):
    host = start(table, roles="dealt")
    table.lobby.rename(host, "Ben", "Rob")
    play_until(table)
    table.unmasking.unmask(host)
    assert (played(table)["Rob"], "Ben" in played(table)) == (1, False)


def test_taking_a_regulars_name_brings_only_tonights_games(table):
    play(table, seat(table)[0])
    table.hosting.new_evening(table.snapshot.evening.host)
    host, *_ = seat(table, 4)
    table.lobby.join("Guest")
    play(table, host)
    table.lobby.rename(host, "Guest", "eva")
    table.lobby.remove(host, "Dev")
    with pytest.raises(Refused, match="has played tonight"):
        table.lobby.rename(host, "Ben", "Dev")
    assert played(table) == dict.fromkeys(["Ann", "Ben", "Cleo", "Dev", "eva"], 2)


def test_old_scores_under_two_spellings_become_one_row(open_table, tmp_path):
    (folder := tmp_path / "data").mkdir()
    shutil.copy(KEPT / "0.1.0/exploit.sqlite3", folder / FILE_NAME)
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        sql.execute("UPDATE games SET names = replace(names, 'Ben', 'ben') WHERE id = 1")
        sql.execute(
            "INSERT INTO results SELECT game, kind, 'ben', won FROM results"
            " WHERE game = 1 AND name = 'Ben'"
        )
        sql.execute("DELETE FROM results WHERE game = 1 AND name = 'Ben'")
        assert sql.execute("SELECT count(*) FROM totals WHERE name LIKE 'ben'").fetchone() == (2,)
    assert played(open_table()) == dict.fromkeys(["Ann", "Ben", "Cleo", "Dev", "Eva"], 2)


def test_last_weeks_games_are_not_tonights(table, monkeypatch):
    host, *_ = seat(table)
    play(table, host)
    next_week = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: next_week)
    assert played(table, tonight=True) == {}
    play(table, host)
    assert (played(table, tonight=True)["Ann"], played(table)["Ann"]) == (1, 2)


def test_only_its_players_enter_a_games_roles(table, start):
    host = start(table)
    play_until(table)
    table.unmasking.unmask(host)
    with pytest.raises(NotAllowed):
        table.unmasking.enter(table.lobby.join("Late")[1], 1, ROLES)
    table.unmasking.enter(table.snapshot.evening.player(2).token, 1, ROLES)
    assert len(played(table)) == 5


def test_roles_that_the_record_contradicts_are_not_saved(table, start):
    host = start(table)
    play_until(table, card="fail")
    table.unmasking.unmask(host)
    loyal_first = dict(zip("12345", reversed(ROLES.values()), strict=True))
    with pytest.raises(Refused, match="Ann played a Fail card"):
        table.unmasking.enter(host, 1, loyal_first)
    assert played(table) == {}
