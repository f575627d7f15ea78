import io
import random
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from companion.appliance.doctor.service import journal_fault
from companion.cli.backup import backup, restore
from companion.script import Refused
from companion.table import Table
from companion.table.preferences import Pace
from companion.table.storage import backups
from companion.table.storage.database import FILE_NAME
from tests.faults.pages import pages_of, zero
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
        (running("DROP TABLE games"), "no whole game"),
        (running("DROP TABLE steps; DROP TABLE games; CREATE TABLE songs (a)"), "not a backup"),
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


def test_a_huge_foreign_file_is_refused_from_its_first_megabyte(tmp_path):
    class Endless(io.RawIOBase):
        given = 0

        def readinto(self, buffer):
            self.given += len(buffer)
            assert self.given <= 2**20
            buffer[:] = random.Random(1).randbytes(len(buffer))
            return len(buffer)

    with pytest.raises(Refused, match="not a backup"):
        backups.restore(Endless(), None, tmp_path / "new", (), False)


def test_a_damaged_journal_never_replaces_a_good_backup_and_the_doctor_sees_it(table, folder, file):
    table.close()
    good, journal = file.read_bytes(), folder / FILE_NAME
    # The structure is sound, as when the last page of a long row is zeroed.
    running("UPDATE steps SET told = told || char(0) WHERE number = 3")(journal)
    with pytest.raises(Refused, match="damaged, so nothing was saved"):
        run(backup, file, folder, "--force")
    assert file.read_bytes() == good
    assert str(journal_fault(journal).text) == "The journal is damaged."


def test_a_damaged_backup_restores_what_it_still_holds(table, file, tmp_path, capsys):
    zero(file, 1)
    run(restore, file, new := tmp_path / "new")
    assert "That file is damaged. 2 games are saved. No game was lost." in capsys.readouterr().out
    assert held_in(new) == contents(table)
    assert (new / "usb-pads.json").read_text() == "[]"


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
@pytest.mark.parametrize("game", ["resistance", "exploit", "specter_ops"])
def test_a_damaged_journal_of_an_earlier_release_is_salvaged(tmp_path, release, game, capsys):
    run(restore, KEPT / release / f"{game}.sqlite3", tmp_path / "whole")
    whole = held_in(tmp_path / "whole")
    damaged = shutil.copy(KEPT / release / f"{game}.sqlite3", tmp_path / "damaged-1.sqlite3")
    page = next(n for n, held in pages_of(damaged).items() if held == ("steps", {1}))
    zero(damaged, 1)
    run(restore, damaged, tmp_path / "headless")
    headless = held_in(tmp_path / "headless")
    for held in (whole, headless):
        del held["evening"]["last_played"]  # It is when each was opened.
    assert headless == whole
    shutil.copy(KEPT / release / f"{game}.sqlite3", damaged)
    zero(damaged, page)
    run(restore, damaged, tmp_path / "new")
    assert "Games lost, by number: 1." in capsys.readouterr().out
    assert held_in(tmp_path / "new")["history"] == whole["history"][:-1]


def test_numbers_given_since_the_backup_are_not_given_again(table, folder, file, open_table):
    host = table.snapshot.evening.host
    table.hosting.end_game(host)
    table.play.start(host)
    table.close()
    run(restore, file, folder, "--force")
    table = open_table()
    table.hosting.end_game(host)
    table.play.start(host)
    assert table.snapshot.evening.game_on_table == 4
