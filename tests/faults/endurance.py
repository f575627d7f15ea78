"""Game after game in one process, with pages followed: python -m tests.faults.endurance"""

import gc
import itertools
import os
import random
import socket
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from companion.cli.application import running_application
from companion.cli.memory_tuning import share_one_heap
from companion.cli.options import RunConfig
from companion.match.chance import Chance
from companion.settings import parse
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.faults.vitals import vitals
from tests.support.moves import play_to_the_end
from tests.support.records import a_few_setups
from tests.support.server import CODE, eventually
from tests.support.tables import seat

SPARE_BLOCKS = 3000
"""Python's allocations that may come and go: a single game's referee holds about as many."""
MOST_MEGABYTES = 2
"""From the first reading to the last."""


@contextmanager
def following(port, path, token):
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: seat={token}\r\n\r\n"
        connection.sendall(request.encode())
        assert connection.recv(1 << 16).startswith(b"HTTP/1.1 200"), path

        def read():
            with suppress(ConnectionError):
                while connection.recv(1 << 16):
                    pass

        reader = threading.Thread(target=read, daemon=True)
        reader.start()
        try:
            yield
        finally:
            connection.shutdown(socket.SHUT_RDWR)
            reader.join()


def one_game(table, port, setup, dice):
    tokens = seat(table, setup.players)
    with ExitStack() as pages:
        for path in ("/live/table", "/live/phone", "/api/stream"):
            pages.enter_context(following(port, path, dice.choice(tokens)))
        table.play.start(tokens[0], setup.game.name, setup.options)
        play_to_the_end(table, dice)
        number = table.snapshot.evening.game_on_table
        table.unmasking.unseal(tokens[0], number)
        for path in ("/history", f"/history/{number}"):
            pages.enter_context(following(port, path, tokens[0]))
    table.hosting.new_evening(HOST_PAD)


def endure(folder, stretches):
    """Allocated blocks and vitals, after each stretch of that many games.

    Stretches play the same games, so that what is kept of the last few weighs the same. Each ends
    by loading the lobby, so that the last game's drawings are always gone, and not only by chance.
    """
    plan = RunConfig(folder, "127.0.0.1", 0, parse(""), Pace.INSTANT, "off", CODE)
    readings = []
    with (
        patch("companion.table.Chance", lambda seed: Chance(1)),
        running_application(plan) as application,
    ):
        table = application.table
        port, idle = int(table.snapshot.machine.address.rpartition(":")[2]), sockets()
        for count in stretches:
            dice = random.Random(1)
            for setup in itertools.islice(itertools.cycle(a_few_setups()), count):
                one_game(table, port, setup, dice)
            # The first backup leaves a descriptor of the journal, which SQLite keeps for the next.
            eventually(lambda: any(folder.glob("backups/automatic-*")), "an automatic backup")
            eventually(lambda: sockets() <= idle, "the pages' connections to be let go")
            with following(port, f"/table?code={table.snapshot.evening.code}", ""):
                pass
            eventually(lambda: sockets() <= idle, "the lobby's connection to be let go")
            sys._clear_type_cache()
            gc.collect()
            readings.append((sys.getallocatedblocks(), vitals(os.getpid())))
    return readings


def sockets():
    return sum(file.is_socket() for file in Path("/proc/self/fd").iterdir())


def main(*stretches):
    """Caches fill for the first two hundred games or so. After that, nothing may grow."""
    share_one_heap()  # As `companion serve` does.
    stretches = stretches or (10, 190, 200, 200, 200, 200)
    with tempfile.TemporaryDirectory() as folder:
        readings = endure(Path(folder), stretches)
    for games, (blocks, held) in zip(itertools.accumulate(stretches), readings, strict=True):
        print(f"After {games} games: {blocks} blocks, {held}")
    (blocks, before), (blocks_after, after) = readings[(len(readings) - 1) // 3], readings[-1]
    assert blocks_after <= blocks + SPARE_BLOCKS
    _, first = readings[0]
    assert after.megabytes < first.megabytes + MOST_MEGABYTES
    assert after.anonymous < first.anonymous + MOST_MEGABYTES
    assert after.threads <= before.threads
    assert after.files <= before.files


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
