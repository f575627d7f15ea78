import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.script import Refused
from companion.table import Table
from companion.table.errors import NotSaved
from companion.table.storage import recovery
from companion.table.storage.database import FILE_NAME
from companion.table.storage.schema import MIGRATIONS
from tests.support.moves import begin, play_on, views
from tests.support.records import a_few_setups

PAGE = 4096
SETUP = next(a_few_setups())


@pytest.fixture
def journal(table, tmp_path):
    """Game 1 is over, and game 2 under way."""
    host, dice = begin(table, SETUP), random.Random(1)
    play_on(table, dice)
    table.play.start(host)
    play_on(table, dice, 7)
    return tmp_path / "data" / FILE_NAME


def spoiling(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def running(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as sql:
            sql.executescript(statement)

    return run


def kept(path):
    """The log's index is left out: it holds no data, and any reader rebuilds it."""
    return [
        file.read_bytes() if recovery.size(file) else b""
        for file in (path, recovery.beside(path, "-wal"))
    ]


DAMAGE = {
    "header": spoiling(lambda old: b"x" * 100 + old[100:]),
    "middle": spoiling(lambda old: old[: 4 * PAGE] + b"x" * 3 * PAGE + old[7 * PAGE :]),
    "half": spoiling(lambda old: old[: len(old) // 2]),
    "last bytes": spoiling(lambda old: old[:-9]),
    "evening": running("UPDATE evening SET state = '{'"),
    "evening's shape": running("UPDATE evening SET state = '[]'"),
    "evening's text": running("UPDATE evening SET state = CAST(x'ff' AS TEXT)"),
    "old game": running("UPDATE games SET names = '[' WHERE id = 1"),
    "evening's newer keys": running("UPDATE evening_state SET state = '{'"),
    "step": running("UPDATE steps SET told = '[' WHERE game = 2"),
    "table": running("DROP TABLE evening"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_journal_is_set_aside_and_the_table_is_told(table, journal, open_table, kind):
    table.close()
    DAMAGE[kind](journal)
    before, earlier, heard = kept(journal), journal.with_stem("damaged-1"), []
    earlier.write_text("earlier")
    table = open_table()
    table.listen(lambda cue: heard.extend(cue.events))
    assert (kept(journal.with_stem("damaged-2")), earlier.read_text()) == (before, "earlier")
    assert "damaged" in str(table.snapshot.notice)
    assert heard[-1].text == table.snapshot.notice
    if host := table.snapshot.evening.host:
        table.hosting.new_evening(host)
    begin(table, SETUP)
    table = open_table()
    assert (table.snapshot.in_game, table.snapshot.troubles) == (True, {})


@pytest.mark.parametrize("left", [b"", b"x" * PAGE])
def test_the_log_of_a_killed_table_is_set_aside_too(journal, tmp_path, left):
    copy = shutil.copytree(journal.parent, tmp_path / "killed") / FILE_NAME
    copy.write_bytes(left)
    recovery.mark(copy)
    before = kept(copy)
    Table(copy.parent).close()
    assert before[1]
    assert kept(copy.with_stem("damaged-1")) == before


def test_damage_deep_in_a_long_history_waits_to_be_met_and_spares_the_game(
    table, journal, open_table, monkeypatch
):
    monkeypatch.setattr(recovery, "SMALL", 0)
    before = views(table)
    DAMAGE["old game"](journal)
    table = open_table()
    assert not table.snapshot.troubles
    with pytest.raises(NotSaved, match="damaged"):
        table.history.entries()
    table = open_table()
    assert (views(table), table.history.entries()) == (before, [])
    assert "damaged-1" in str(table.snapshot.troubles["journal"])
    play_on(table, random.Random(1))
    table.play.start(table.snapshot.evening.host)
    assert table.snapshot.playing.setup.number == 3
    assert not open_table().snapshot.troubles


def test_a_newer_release_s_log_is_left_untouched(journal, tmp_path):
    running(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")(journal)
    copy = shutil.copytree(journal.parent, tmp_path / "killed") / FILE_NAME
    before = kept(copy)
    with pytest.raises(Refused, match="newer release"):
        Table(copy.parent)
    assert before[1]
    assert kept(copy) == before


def test_a_journal_in_use_is_left_untouched(journal):
    before = kept(journal)
    with pytest.raises(Refused, match="Another companion"):
        Table(journal.parent)
    assert kept(journal) == before


def test_a_game_goes_on_through_a_migration(table, journal, open_table, monkeypatch):
    before = views(table)
    table.close()
    later = [*MIGRATIONS, "ALTER TABLE steps ADD COLUMN later TEXT"]
    monkeypatch.setattr("companion.table.storage.schema.MIGRATIONS", later)
    table = open_table()
    running("SELECT later FROM steps")(journal)
    assert views(table) == before
    play_on(table, random.Random(1))
    assert table.snapshot.view()["outcome"]
