import random
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from companion.cli.backup import backup, restore
from companion.script import Refused
from companion.table import Table
from companion.table.state.preferences import Pace
from companion.table.storage.database import FILE_NAME
from tests.releases.keep import KEPT, contents
from tests.support.moves import play_on
from tests.support.server import COMPANION
from tests.support.tables import seat


def run(command, file, folder, *flags):
    command.main([str(file), "--data-dir", str(folder), *flags], standalone_mode=False)


def held_in(folder):
    with closing(Table(folder, pace=Pace.INSTANT)) as table:
        return contents(table)


@pytest.fixture
def folder(table, tmp_path):
    """A table is serving from it."""
    host, dice = seat(table)[0], random.Random(1)
    for moves in (10_000, 7):
        table.play.start(host, "resistance")
        play_on(table, dice, moves)
    (tmp_path / "data" / "usb-pads.json").write_text("[]")
    return tmp_path / "data"


@pytest.fixture
def file(folder, tmp_path):
    run(backup, tmp_path / "backup", folder)
    return tmp_path / "backup"


def test_a_backup_made_while_serving_is_private_and_restores_all(table, file, tmp_path):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    run(restore, file, new := tmp_path / "new")
    assert held_in(new) == contents(table)
    assert (new / "usb-pads.json").read_text() == "[]"
    assert stat.S_IMODE((new / FILE_NAME).stat().st_mode) == 0o600


def test_a_backup_can_be_piped(table, folder, tmp_path):
    def piped(command, folder, sent=None):
        args = [*COMPANION, command, "-", "--data-dir", folder]
        return subprocess.run(args, input=sent, capture_output=True, check=True).stdout

    piped("restore", tmp_path / "new", piped("backup", folder))
    assert held_in(tmp_path / "new") == contents(table)


def test_a_backup_replaces_a_file_only_if_asked_and_never_the_journal(folder, file):
    file.write_text("mine")
    with pytest.raises(Refused, match="--force"):
        run(backup, file, folder)
    assert file.read_text() == "mine"
    run(backup, file, folder, "--force")
    assert file.read_bytes().startswith(b"SQLite")
    with pytest.raises(Refused, match="belongs to the journal"):
        run(backup, folder / FILE_NAME, folder, "--force")


def test_a_backup_says_why_it_cannot_be_made(folder, tmp_path):
    with pytest.raises(Refused, match="no saved games"):
        run(backup, tmp_path / "backup", tmp_path / "empty")
    with pytest.raises(Refused, match="Cannot back up"):
        run(backup, tmp_path / "missing" / "backup", folder)


def test_a_restore_waits_for_the_table_to_stop_and_to_be_asked(table, folder, file, tmp_path):
    saved = contents(table)
    play_on(table, random.Random(2), 5)
    later = contents(table)
    (folder / "usb-pads.json").write_text("[ ]")
    with pytest.raises(Refused, match="Stop it first"):
        run(restore, file, folder, "--force")
    table.close()
    with pytest.raises(Refused, match="--force"):
        run(restore, file, folder)
    assert held_in(folder) == later
    run(restore, file, folder, "--force")
    assert held_in(folder) == saved
    assert (folder / "replaced-1.usb-pads.json").read_text() == "[ ]"
    run(restore, folder / "replaced-1.sqlite3", tmp_path / "undone")
    assert held_in(tmp_path / "undone") == later


def running(statement):
    def spoil(file):
        with closing(sqlite3.connect(file)) as sql:
            sql.executescript(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "Cannot read"),
        (lambda file: file.write_text(""), "not a backup"),
        (lambda file: file.write_text("shopping list" * 50), "not a backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "damaged"),
        (running("DROP TABLE games"), "not a backup"),
        (running("PRAGMA user_version = 99"), "newer release"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_made(file, tmp_path, spoil, reason):
    spoil(file)
    with pytest.raises(Refused, match=reason):
        run(restore, file, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_journal_of_the_first_release_can_be_restored(tmp_path):
    run(restore, KEPT / "0.1.0" / "exploit.sqlite3", tmp_path / "new")
    assert len(held_in(tmp_path / "new")["history"]) == 3
