import sqlite3
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import pytest

from companion.appliance.backups import InstalledBackups
from companion.script import Refused, WrongMoment
from companion.table.machine.controls import Machine
from companion.table.machine.installation import LARGEST_BACKUP, SettingsShown
from companion.table.seating.evening import HOST_PAD
from tests.support.tables import NAMES, play_until, seat
from web.layouts.alerts import away_page, machine_page


class Pi:
    def __init__(self, open_table, folder):
        self.opener, self.folder, self.restart = partial(open_table, seed=1), folder, Mock()
        self.table = None
        self.start()

    def start(self, opener=None):
        if self.table:
            self.table.close()
        backups = InstalledBackups(self.folder, self.restart)
        self.table = backups.open_table(opener or self.opener)
        settings = Mock(shown=lambda: SettingsShown({}, []))
        self.table.machine.fitted = Machine(settings=settings, backups=backups)
        self.owner = self.table.owner

    def restore(self, content, opener=None):
        for at in range(0, len(content) or 1, 10_000):
            self.owner.receive_backup(len(content), at, content[at : at + 10_000])
        ticket = self.owner.restore()
        self.restart.assert_called_once()
        assert self.owner.outcome(ticket) is None
        self.start(opener)
        assert self.owner.untold() == ticket
        return self.owner.outcome(ticket)

    @property
    def names(self):
        return list(self.table.snapshot.names)


@pytest.fixture
def pi(open_table, tmp_path):
    pi = Pi(open_table, tmp_path / "data")
    seat(pi.table)
    return pi


def test_no_backup_is_given_while_a_game_has_secrets(pi):
    backup = pi.owner.back_up()
    pi.table.play.start(HOST_PAD, options={"roles": "dealt"})
    for refused in (pi.owner.back_up, partial(pi.restore, backup)):
        with pytest.raises(WrongMoment, match="until the game is over"):
            refused()
    play_until(pi.table)
    with pytest.raises(WrongMoment, match="debrief must be open"):
        pi.owner.back_up()
    pi.table.unmasking.unmask(HOST_PAD)
    assert pi.owner.back_up().startswith(b"SQLite")


def test_a_game_with_roles_from_the_box_need_not_be_marked_for_a_backup(pi):
    pi.table.play.start(HOST_PAD)
    play_until(pi.table)
    with pytest.raises(WrongMoment, match="Past games"):
        pi.owner.back_up()
    pi.table.unmasking.unseal(HOST_PAD, pi.table.snapshot.past.last_finished)
    assert pi.table.snapshot.past.last_marking.wanted
    assert pi.owner.back_up().startswith(b"SQLite")


def test_a_restore_keeps_what_it_replaces_and_happens_once(pi):
    backup = pi.owner.back_up()
    pi.table.lobby.join("Late")
    assert pi.restore(backup).worked
    assert pi.names == NAMES[:5]
    now = pi.table.snapshot
    assert away_page(now, None)["alerts"] != machine_page(now, None)["alerts"]
    pi.table.lobby.join("Later")
    pi.start()
    assert pi.names[-1] == "Later"
    pi.restart.reset_mock()
    assert pi.restore((pi.folder / "replaced-1.sqlite3").read_bytes()).worked
    assert pi.names[-1] == "Late"


@pytest.mark.parametrize("content", [b"", b"PK\3\4" * 5000, b"SQLite format 3\0" + bytes(9000)])
def test_a_file_that_is_no_backup_changes_nothing(pi, content):
    before = set(pi.folder.iterdir())
    with pytest.raises(Refused, match="not a backup"):
        pi.restore(content)
    pi.restart.assert_not_called()
    assert set(pi.folder.iterdir()) == before


def test_a_large_file_is_refused_at_its_first_piece_and_a_gap_at_once(pi):
    with pytest.raises(Refused, match="at most 50 MB"):
        pi.owner.receive_backup(LARGEST_BACKUP + 1, 0, b"SQLite")
    pi.owner.receive_backup(100, 0, b"SQLite")
    with pytest.raises(Refused, match="did not arrive whole"):
        pi.owner.receive_backup(100, 50, b"format")


def with_files(backup, folder, names):
    (copy := folder / "copy").write_bytes(backup)
    with closing(sqlite3.connect(copy)) as sql, sql:
        sql.executemany("REPLACE INTO files VALUES (?, x'5b5d')", [[name] for name in names])
    return copy.read_bytes()


def test_a_backup_puts_only_its_own_data_in_place(pi, tmp_path):
    (pi.folder / "templates").mkdir()
    others = ["templates/abc", "../outside", str(tmp_path / "absolute"), "restore.ready", "a.py"]
    assert pi.restore(with_files(pi.owner.back_up(), tmp_path, [*others, "usb-pads.json"])).worked
    assert (pi.folder / "usb-pads.json").read_text() == "[]"
    assert not any((pi.folder / name).exists() for name in others)


def test_a_backup_that_the_table_cannot_open_is_taken_out_again(pi, tmp_path):
    backup = with_files(pi.owner.back_up(), tmp_path, ["usb-pads.json"])
    pi.table.lobby.join("Late")
    (pi.folder / "usb-pads.json").write_text("mine")
    tries = iter([Mock(side_effect=KeyError), pi.opener])
    assert not pi.restore(backup, lambda: next(tries)()).worked
    assert (pi.names[-1], (pi.folder / "usb-pads.json").read_text()) == ("Late", "mine")
