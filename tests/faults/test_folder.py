"""The data folder is copied, deleted or replaced under a serving table."""

import os
import random
import shutil
from contextlib import closing

import pytest

from companion.script import Refused
from companion.table import Table
from companion.table.faults import NotSaved
from companion.table.preferences import Pace
from companion.table.storage import checkpoints
from companion.table.storage.database import FILE_NAME
from tests.support.moves import next_move, play_on, views
from tests.support.tables import seat


@pytest.fixture
def folder(table, tmp_path):
    table.play.start(seat(table)[0], "resistance")
    play_on(table, random.Random(1), 7)
    return tmp_path / "data"


def views_from(files, folder):
    folder.mkdir()
    for file in files:
        shutil.copy(file, folder)
    with closing(Table(folder, pace=Pace.INSTANT)) as table:
        return views(table)


def test_a_copy_of_the_main_file_alone_holds_every_answer(table, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "LONGEST_LOG", 10)
    dice = random.Random(2)
    for at in range(15):
        play_on(table, dice, 1)
        assert views_from([folder / FILE_NAME], tmp_path / str(at)) == views(table)


def test_the_log_holds_whatever_the_main_file_has_not_synced(table, folder, tmp_path, monkeypatch):
    """As after a power cut: the main file is as it was at its last sync."""
    journal, synced, syncs = folder / FILE_NAME, tmp_path / FILE_NAME, []

    def sync(descriptor):
        if os.path.samestat(os.fstat(descriptor), journal.stat()):
            syncs.append(shutil.copy(journal, synced))

    monkeypatch.setattr(checkpoints, "LONGEST_LOG", 10)
    monkeypatch.setattr(os, "fsync", sync)
    dice = random.Random(2)
    for at in range(20):
        play_on(table, dice, 1)
        assert views_from([synced, f"{journal}-wal"], tmp_path / str(at)) == views(table)
    assert 1 < len(syncs) < 10


LOSSES = {
    "folder": shutil.rmtree,
    "moved": lambda folder: folder.rename(folder.with_name("elsewhere")),
    "journal": lambda folder: (folder / FILE_NAME).unlink(),
    "log": lambda folder: (folder / f"{FILE_NAME}-wal").unlink(),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_what_is_deleted_is_saved_again_and_the_host_is_told(table, folder, tmp_path, loss):
    LOSSES[loss](folder)
    play_on(table, random.Random(2), 3)
    assert "saved again" in str(table.snapshot.machine.troubles["folder"])
    assert views_from(folder.glob(f"{FILE_NAME}*"), tmp_path / "killed") == views(table)
    with pytest.raises(Refused, match="Another companion"):
        Table(folder)


def test_an_idle_table_saves_again_too(table, folder, open_table):
    before = views(table)
    shutil.rmtree(folder)
    table.tick()
    assert (folder / FILE_NAME).exists()
    shutil.rmtree(folder)
    assert views(open_table()) == before


def test_a_journal_that_was_put_in_its_place_is_kept(table, folder, tmp_path, open_table):
    Table(tmp_path / "other").close()
    other = (tmp_path / "other" / FILE_NAME).read_bytes()
    shutil.rmtree(folder)
    (tmp_path / "other").rename(folder)
    play_on(table, random.Random(2), 3)
    assert "replaced-1.sqlite3" in str(table.snapshot.machine.troubles["folder"])
    before = views(table)
    assert views(open_table()) == before
    assert (folder / "replaced-1.sqlite3").read_bytes() == other


@pytest.mark.parametrize("obstacle", ["file", "table"])
def test_answers_are_refused_while_it_cannot_be_saved_again(table, folder, open_table, obstacle):
    before, move = views(table), next_move(table, random.Random(2))
    shutil.rmtree(folder)
    if obstacle == "file":
        folder.touch()
    remove = folder.unlink if obstacle == "file" else Table(folder).close
    with pytest.raises(NotSaved, match="data folder"):
        table.play.answer(*move)
    assert views(table) == before
    assert "nothing can be saved" in str(table.snapshot.machine.troubles["folder"])
    remove()
    table.play.answer(*move)
    after = views(table)
    assert views(open_table()) == after != before
