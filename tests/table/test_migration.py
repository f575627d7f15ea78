"""An upgrade works on a copy, and keeps the journal as the old release had it."""

import resource
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.script import Refused
from companion.table.storage.copying import stored_version
from companion.table.storage.database import FILE_NAME
from companion.table.storage.schema import VERSION
from tests.faults.pages import zero
from tests.releases.keep import KEPT, contents

OLD = KEPT / "0.2.0/resistance.sqlite3"


@pytest.fixture
def journal(tmp_path):
    (tmp_path / "data").mkdir()
    return shutil.copy(OLD, tmp_path / "data" / FILE_NAME)


@pytest.fixture
def copy(journal):
    return journal.with_name("backups") / "before-upgrade.sqlite3"


def dump(path):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as sql:
        return stored_version(path), sorted(row for row in sql.iterdump() if "INSERT" in row)


def test_a_migration_first_keeps_a_copy_which_goes_when_a_game_is_deleted(
    journal, copy, open_table
):
    table = open_table()
    assert (stored_version(journal), dump(copy)) == (VERSION, dump(OLD))
    assert not table.snapshot.machine.troubles
    table.history.delete(table.snapshot.evening.host, 1)
    assert not copy.exists()


def test_a_damaged_journal_is_repaired_before_that_copy_is_kept(journal, copy, open_table):
    zero(journal, 1)
    assert "No game was lost." in str(open_table().snapshot.machine.troubles["journal"])
    assert (stored_version(journal), dump(copy)) == (VERSION, dump(OLD))


def test_a_full_disk_stops_the_upgrade_with_the_journal_untouched(journal, copy, open_table):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (journal.stat().st_size // 2, limits[1]))
    try:
        with pytest.raises(Refused, match=r"Cannot upgrade.*They are untouched\. It takes room"):
            open_table()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert journal.read_bytes() == OLD.read_bytes()
    assert not [*journal.parent.glob("*-new*"), *journal.parent.glob("backups/*")]
    assert len(contents(open_table())["history"]) == 3


@pytest.mark.parametrize("renames", range(3))
def test_an_upgrade_that_is_cut_off_is_finished_by_the_next_start(
    journal, open_table, monkeypatch, renames
):
    replace, allowed = Path.replace, [True] * renames

    def cut_off(path, target):
        if not allowed:
            raise KeyboardInterrupt
        allowed.pop()
        return replace(path, target)

    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", cut_off)
        with pytest.raises(KeyboardInterrupt):
            open_table()
    table = open_table()
    assert (len(contents(table)["history"]), table.snapshot.in_game) == (3, True)
