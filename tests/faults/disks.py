"""Plays every game on a disk that keeps filling up: `python -m tests.faults.disks`.

The disk is a small tmpfs in a mount namespace of our own. Where that is not allowed, or with
`limit`, the kernel's limit on file size stands in: it fails every write, as a read-only disk does.
"""

import logging
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from companion.script import Refused
from companion.table import Table
from companion.table.faults import NotSaved
from companion.table.preferences import Pace
from tests.support.moves import begin, next_move, views
from tests.support.records import a_few_setups, label

UNSHARE = ("unshare", "--map-root-user", "--mount")
MOUNT = ("mount", "-t", "tmpfs", "-o", "size=6m", "tmpfs")


@contextmanager
def filled(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while filler.write(bytes(2**20)):
            pass
    yield
    (disk / "filler").unlink()


@contextmanager
def limited(disk):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def refuse_one(table, dice):
    """The log may have room in it for a few more. Returns the move refused, if the game lasts."""
    while table.snapshot.in_game:
        before, move = table.snapshot, next_move(table, dice)
        try:
            table.play.answer(*move)
        except NotSaved:
            assert table.snapshot is before
            return move
    return None


def play(setup, disk, no_room):
    def opened():
        return closing(Table(disk / "data", pace=Pace.INSTANT))

    dice, refusals = random.Random(label(setup)), 0
    with opened() as table:
        begin(table, setup)
    # The log that made the tables has gone now. It would have had room for a short game.
    with opened() as table:
        for _ in range(8):
            with no_room(disk):
                move = refuse_one(table, dice)
            if move:
                refusals += 1
                table.play.answer(*move)
        before = views(table)
    with no_room(disk), opened() as table:
        assert views(table) == before
        refuse_one(table, dice)
        before = views(table)
    with no_room(disk):
        starved = opened()
    with starved as table:
        assert views(table) == before
        while table.snapshot.in_game:
            table.play.answer(*next_move(table, dice))
        before = views(table)
    with opened() as table:
        assert (views(table), table.snapshot.machine.troubles) == (before, {})
    assert refusals


def start_read_only(disk):
    subprocess.run(["mount", "-o", "remount,bind,ro", disk], check=True)
    with pytest.raises(Refused, match=r"Cannot write to the data folder .*[Rr]ead-only"):
        Table(disk / "data")
    subprocess.run(["mount", "-o", "remount,bind,rw", disk], check=True)
    Table(disk / "data").close()


def run(kind, disk):
    logging.disable()
    if kind == "tmpfs":
        subprocess.run([*MOUNT, disk], check=True)
    for setup in a_few_setups():
        play(setup, disk, filled if kind == "tmpfs" else limited)
        if kind == "tmpfs":
            start_read_only(disk)
        shutil.rmtree(disk / "data")
        print(f"{kind}: {label(setup)} was played to its end.")


def command(disk, kind="tmpfs"):
    if kind == "tmpfs" and shutil.which("unshare"):
        trial = subprocess.run([*UNSHARE, *MOUNT, disk], capture_output=True)
        if trial.returncode == 0:
            return [*UNSHARE, sys.executable, "-m", "tests.faults.disks", "tmpfs", disk]
    return [sys.executable, "-m", "tests.faults.disks", "limit", disk]


if __name__ == "__main__":
    if len(sys.argv) == 3:
        run(sys.argv[1], Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            sys.exit(subprocess.run(command(folder, *sys.argv[1:])).returncode)
