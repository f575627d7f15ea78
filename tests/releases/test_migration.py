"""Journals of 0.1.0 and 0.2.0 in the states that the kept files do not show."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.table.play.setups import offered
from companion.table.preferences import Pace
from companion.table.storage import schema, second_schema
from companion.table.storage.database import FILE_NAME
from tests.releases.keep import KEPT
from tests.support.moves import play_on
from tests.support.tables import board, end_pauses

WEEK = 7 * 24 * 3600


@pytest.fixture
def old(tmp_path):
    """Lays a kept journal in the data folder, changed by these statements."""

    def old(journal, *statements):
        (tmp_path / "data").mkdir()
        shutil.copy(KEPT / f"{journal}.sqlite3", path := tmp_path / "data" / FILE_NAME)
        with closing(sqlite3.connect(path)) as sql, sql:
            for statement in statements:
                sql.execute(statement)
        return path

    return old


def played(table, tonight=False):
    return {score.name: score.played for score in table.history.scores(tonight).players}


def test_two_spellings_of_a_name_become_one_person(old, open_table):
    old(
        "0.1.0/exploit",
        "UPDATE games SET names = replace(names, 'Ben', 'ben') WHERE id = 1",
        "UPDATE results SET name = 'ben' WHERE name = 'Ben' AND game = 1",
    )
    assert played(open_table()) == dict.fromkeys(["Ann", "Ben", "Cleo", "Dev", "Eva"], 2)


def test_names_that_look_alike_stay_two_people_if_they_sat_together(old, open_table):
    twin = "Ann\u034f"
    old(
        "0.1.0/exploit",
        f"UPDATE games SET names = replace(names, 'Ben', '{twin}')",
        f"UPDATE results SET name = '{twin}' WHERE name = 'Ben'",
        f"UPDATE evening SET state = replace(state, 'Ben', '{twin}')",
    )
    table = open_table()
    names = ("Ann", f"{twin} (2)", "Cleo", "Dev", "Eva")
    assert (table.snapshot.names, played(table)) == (names, dict.fromkeys(names, 2))


def test_a_game_is_listed_under_its_players_present_names(old, open_table):
    old("0.2.0/resistance")
    game = list(open_table().history.export())[-1]
    assert (game["names"][0], game["former_names"][0]) == ("Zoë", "Ann")


def test_weeks_in_the_same_seats_become_evenings_of_their_own(old, open_table):
    old("0.2.0/resistance", f"UPDATE games SET started = started - {WEEK} WHERE id < 3")
    table = open_table(calendar=lambda: None)
    assert [entry.evening for entry in table.history.entries()] == [2, 1, 1]
    assert (table.snapshot.evening.number, played(table, tonight=True)) == (2, {})
    table.lobby.rename(table.snapshot.evening.host, "Cleo", "Guest")
    assert played(table)["Cleo"] == 1


def test_what_was_changed_after_a_return_to_the_first_release_is_kept(old, open_table):
    old(
        "0.2.0/resistance",
        "UPDATE evening SET state = json_set(state, '$.tunings.volume', json('[20, 80]'),"
        " '$.options.resistance.votes', 'open', '$.players[2].spoken', 'Klee oh')",
    )
    now = open_table().snapshot
    assert (now.preferences.volume, now.preferences.window_seconds) == (20, 20)
    assert (now.next_setup.options["votes"], now.next_setup.options["sergeant"]) == ("open", True)
    assert now.evening.player(3).spoken == "Klee oh"


def test_an_upgraded_table_checks_in_and_a_program_s_rematch_does_not(old, open_table):
    old("0.2.0/resistance")
    table = open_table()
    host = table.snapshot.evening.host
    table.hosting.end_game(host)
    assert table.snapshot.next_setup.options["check_in"]
    assert all(setup.options["check_in"] for setup in offered(table.snapshot))
    assert offered(table.snapshot)[-1].name == "saved:Our usual"
    table.play.start(host, options={"roles": "box"})
    assert board(table)["asking"] == "ready"


def test_a_vote_that_was_being_held_back_still_counts(old, open_table):
    path = old("0.1.0/resistance")
    table = open_table()
    dice = random.Random(1)
    while table.snapshot.in_game and (board(table)["asking"], len(board(table)["waiting_for"])) != (
        "vote",
        1,
    ):
        play_on(table, dice, 1)
    (last,) = board(table)["waiting_for"]
    game = table.snapshot.evening.game_on_table
    steps = table._writer._journal.sql.execute("SELECT * FROM steps WHERE game = ?", [game])
    steps = steps.fetchall()
    table.close()
    for each in path.parent.glob("*.sqlite3*"):
        each.unlink()
    shutil.copy(KEPT / "0.1.0/resistance.sqlite3", path)
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.executemany(f"REPLACE INTO steps VALUES ({', '.join('?' * len(steps[0]))})", steps)
        held = json.dumps({"held": [last, "", "reject", 4]})
        sql.execute("UPDATE evening SET state = json_set(state, '$.pending', json(?))", [held])
    table = open_table(Pace.QUICK)
    assert table.snapshot.playing.closing
    end_pauses(table)
    counted = table._writer._journal.steps.game(game).steps[len(steps) :]
    assert [(step.move, step.seat, step.value) for step in counted] == [
        ("hold", last, "reject"),
        ("close", None, None),
    ]


def test_a_migration_that_fails_leaves_the_journal_as_it_was(old, monkeypatch):
    monkeypatch.setattr(second_schema, "OLD_TABLES", "results missing")
    with closing(sqlite3.connect(old("0.2.0/resistance"))) as sql:
        before = list(sql.iterdump())
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(sql)
        assert list(sql.iterdump()) == before
        assert sql.execute("PRAGMA user_version").fetchone() == (1,)
