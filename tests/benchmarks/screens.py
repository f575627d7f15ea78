"""Every seat's stream and the table's, read on one thread, and the time an answer takes to each."""

import json
import re
import selectors
import socket
import time
from contextlib import ExitStack, contextmanager
from math import inf

from tests.support.server import CODE, eventually

NEWS = re.compile(rb"event: (view|regions)\ndata: [^\n]*\n\n")
QUIET = 0.025
"""Seconds without a push, in which the display and the rest also finish with an answer."""
PATIENCE = 0.25
"""A screen that has had nothing for this long was not changed by the answer."""


class Screens:
    def __init__(self, port, streams, opened):
        self._port, self._last_heard = port, 0
        self.pushed = []
        """For each answer, the bytes that the last stream was sent, which is the table's."""
        self._selector = opened.enter_context(selectors.DefaultSelector())
        self._streams = [opened.enter_context(self._connect()) for _ in streams]
        for stream, (path, token) in zip(self._streams, streams, strict=True):
            stream.sendall(request("GET", path if token else f"{path}?code={CODE}", token))
            self._selector.register(stream, selectors.EVENT_READ)
        assert len(self._arrivals(patience=10)) == len(streams)

    def answer(self, token, prompt, value):
        """Seconds until the last screen that it changes has been sent the change."""
        body = json.dumps({"prompt": prompt, "value": value})
        with self._connect() as connection:
            self.settle()
            self._last_heard, sent = 0, time.perf_counter()
            connection.sendall(request("POST", "/api/answer", token, body))
            arrivals = self._arrivals(PATIENCE)
            reply = connection.recv(4096)
        assert reply.startswith(b"HTTP/1.1 204"), reply
        self.settle()
        self.pushed.append(self._last_heard)
        return max(arrivals, default=inf) - sent

    def settle(self):
        while ready := self._selector.select(QUIET):
            for key, _ in ready:
                self._read(key.fileobj)

    def _read(self, stream):
        more = stream.recv(1 << 20)
        assert more, "A stream has ended."
        self._last_heard += len(more) if stream is self._streams[-1] else 0
        return more

    def _arrivals(self, patience):
        heard, arrivals = dict.fromkeys(self._streams, b""), {}
        while len(arrivals) < len(heard) and (ready := self._selector.select(patience)):
            for stream in (key.fileobj for key, _ in ready):
                heard[stream] += self._read(stream)
                if stream not in arrivals and NEWS.search(heard[stream]):
                    arrivals[stream] = time.perf_counter()
        return list(arrivals.values())

    def _connect(self):
        return socket.create_connection(("127.0.0.1", self._port), timeout=30)


def request(method, path, token, body=""):
    cookie = f"Cookie: seat={token}\r\n" if token else ""
    head = f"Host: 127.0.0.1\r\n{cookie}Content-Length: {len(body)}\r\n"
    return f"{method} {path} HTTP/1.1\r\n{head}\r\n{body}".encode()


@contextmanager
def watching(port, tokens, pages=True):
    own, public = ("/live/phone", "/live/table") if pages else ("/api/stream",) * 2
    with ExitStack() as opened:
        yield Screens(port, [*((own, token) for token in tokens), (public, None)], opened)


def timed_answer(served, screens, seat, value):
    if not served.tokens:
        return screens.answer(None, "1.1.1", value)
    token = served.tokens[seat - 1]
    prompt = eventually(lambda: served.view(token)["prompt"])
    return screens.answer(token, prompt["id"], value)


def play_in_turn(record, *tables):
    """Each answer at each (server, screens) in turn. Returns each one's milliseconds."""
    rounds = [[timed_answer(*table, *move) * 1000 for table in tables] for move in record.moves()]
    return list(zip(*rounds, strict=True))
