import random
import shutil
import sqlite3
import stat
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.cli.backup import restore
from companion.table.storage import recovery
from companion.table.storage.database import FILE_NAME
from companion.table.storage.safekeeping import SHORTEST_REST
from tests.releases.keep import KEPT
from tests.support.moves import play_on
from tests.support.tables import seat


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def host(table):
    return seat(table)[0]


@pytest.fixture
def play(table, host, clock):
    """A whole game, some time after the last, and the backup that follows it."""

    def play():
        clock.advance(SHORTEST_REST)
        table.play.start(host, "resistance", {"roles": "dealt"})
        play_on(table, random.Random(1))
        table.safekeeping.back_up_if_due()

    return play


def backed_up(folder):
    """The games in each file of the backups' folder."""
    found = []
    for file in sorted(folder.glob("backups/*")):
        with closing(sqlite3.connect(file)) as sql:
            found.append([number for (number,) in sql.execute("SELECT id FROM games ORDER BY id")])
    return found


def numbers(table):
    return [entry.number for entry in table.history.entries()]


def test_the_last_three_are_kept_in_private(play, folder):
    for _ in range(4):
        play()
    assert backed_up(folder) == [[1, 2, 3, 4], [1, 2, 3], [1, 2]]
    assert {stat.S_IMODE(file.stat().st_mode) for file in folder.glob("backups/*")} == {0o600}


def test_none_is_made_too_soon_or_with_no_change_or_during_a_game(table, host, play, folder, clock):
    def count_after(seconds):
        clock.advance(seconds)
        table.safekeeping.back_up_if_due()
        return len(backed_up(folder))

    assert count_after(0) == 0
    play()
    assert count_after(SHORTEST_REST) == 1
    table.hosting.end_game(host)
    assert count_after(0) == 2
    table.lobby.join("Zoe")
    assert count_after(SHORTEST_REST - 1) == 2
    table.play.start(host)
    assert count_after(SHORTEST_REST) == 2


def test_none_is_made_on_a_disk_that_is_nearly_full(play, folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**6))
    play()
    assert backed_up(folder) == []


@pytest.mark.parametrize("left", [b"", bytes(100_000)], ids=["empty", "zeroed"])
def test_a_destroyed_journal_comes_back_from_the_newest_sound_one(
    table, play, folder, open_table, left
):
    for _ in range(3):
        play()
    table.close()
    (folder / FILE_NAME).write_bytes(left)
    (folder / "backups/automatic-1.sqlite3").write_bytes(bytes(100_000))
    table = open_table()
    assert (numbers(table), len(table.snapshot.evening.players)) == ([2, 1], 5)
    told = str(table.snapshot.machine.troubles["journal"])
    assert "Other games may have been lost" in told
    assert "Games brought back from a backup: 1\u20132." in told


def test_a_deleted_game_leaves_every_backup_and_never_comes_back(
    table, host, play, folder, open_table
):
    play()
    play()
    table.history.delete(host, 1)
    assert backed_up(folder) == []
    table.safekeeping.back_up_if_due()
    assert backed_up(folder) == [[2]]
    table.close()
    (folder / FILE_NAME).write_bytes(bytes(100_000))
    assert numbers(open_table()) == [2]


def test_a_removed_person_is_in_none(table, host, play, folder):
    table.lobby.join("Zuleika")
    play()
    table.hosting.new_evening(host)
    host = seat(table)[0]
    assert b"Zuleika" in (folder / "backups/automatic-1.sqlite3").read_bytes()
    table.people.remove(host, next(p.id for p in table.people.everyone() if p.name == "Zuleika"))
    table.safekeeping.back_up_if_due()
    assert [b"Zuleika" in file.read_bytes() for file in folder.glob("backups/*")] == [False]


def test_one_that_was_under_way_during_a_deletion_is_not_kept(
    table, host, play, folder, monkeypatch
):
    play()
    check = recovery.check
    monkeypatch.setattr(recovery, "check", lambda at: (check(at), table.history.delete(host, 1)))
    play()
    assert backed_up(folder) == []


def test_making_one_finds_damage_and_replaces_no_good_one(table, host, play, folder):
    play()
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        sql.execute("UPDATE steps SET chance = '[' WHERE number = 2")
    play()
    assert backed_up(folder) == [[1]]
    table.tick()
    assert numbers(table) == [2, 1]
    assert "brought back from a backup: 1." in str(table.snapshot.machine.troubles["journal"])


@pytest.mark.parametrize("how", ["restored over", "deleted"])
def test_those_of_another_journal_fill_nothing_in(table, play, folder, open_table, how):
    play()
    table.close()
    if how == "deleted":
        (folder / FILE_NAME).unlink()
        open_table().close()
    else:
        flags = [str(KEPT / "0.2.0/exploit.sqlite3"), "--data-dir", str(folder), "--force"]
        restore.main(flags, standalone_mode=False)
    (folder / FILE_NAME).write_bytes(bytes(100_000))
    assert numbers(open_table()) == []
    assert (folder / "backups/earlier-journal.sqlite3").exists()
