"""Idle, slow and vanished connections during a game: python -m tests.faults.crowd [WAVES]"""

import itertools
import random
import socket
import struct
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

from companion.games import GAMES
from tests.faults.vitals import vitals
from tests.support.records import any_answer
from tests.support.server import CODE, Served, eventually

CROWD = 200
SPARE_MEGABYTES = 12
HEAD = "HTTP/1.1\r\nHost: localhost\r\n"
OPENINGS = [
    "",
    f"GET / {HEAD}Accept: te",
    f"POST /api/join {HEAD}Content-Length: 60000\r\n\r\n{' ' * 30000}",
    f"GET /live/table?code={CODE} {HEAD}\r\n",
    f"GET /api/stream?code={CODE} {HEAD}\r\n",
]


@contextmanager
def crowded(served):
    """None of them reads or finishes. At the end half hang up, and half are reset."""
    with ExitStack() as crowd:
        for at, opening in zip(range(CROWD), itertools.cycle(OPENINGS)):
            connection = crowd.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", at % 2, 0))
            connection.connect(("127.0.0.1", served.port))
            connection.sendall(opening.encode())
        yield


def play(served, game, answers, dice):
    """Each answer must also reach its player's own stream."""
    while answers:
        if not served.view()["board"] or served.view()["outcome"]:
            served.start_game(game.players[0], game.name)
        token = dice.choice(served.tokens)
        if (prompt := served.view(token)["prompt"]) and not prompt["answered"]:
            stream = served.connect()
            stream.request("GET", "/api/stream", headers={"Authorization": f"Bearer {token}"})
            with stream.getresponse() as pushes:
                views = (line for line in pushes if line.startswith(b"event: view"))
                assert next(views)
                served.answer(token, any_answer(SimpleNamespace(**prompt), dice))
                assert next(views)
            stream.close()
            answers -= 1


def weather(served, game, waves, answers):
    """The server's vitals at first, then in and after each wave."""
    pid, dice = served.process.pid, random.Random(1)
    served.start_game(game.players[0], game.name)
    served.get("/table")
    readings = [first := vitals(pid)]

    def has_recovered():
        now = vitals(pid)
        return now.files <= first.files + 1 and now.threads <= first.threads + 1 and now

    for _ in range(waves):
        with crowded(served):
            play(served, game, answers, dice)
            readings.append(vitals(pid))
        readings.append(eventually(has_recovered, "threads and files to come back"))
    assert readings[1].files > first.files + CROWD // 2
    assert readings[-1].megabytes <= first.megabytes + SPARE_MEGABYTES, readings
    return readings


def main(waves=10):
    for game in GAMES.values():
        with tempfile.TemporaryDirectory() as folder:
            served = Served(Path(folder))
            try:
                first, *_, during, after = weather(served, game, waves, answers=20)
                with crowded(served):
                    served.view()
                    began = time.monotonic()
                    served.process.terminate()
                    assert served.process.wait(30) == 0
                    took = time.monotonic() - began
            finally:
                served.kill()
        print(f"{game.name}: at first {first}\nIn the last wave {during}\nAfter it {after}")
        print(f"SIGTERM in a crowd: {took:.2f} s")
        assert took < 1


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
