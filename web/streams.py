"""Server-sent events: each stream follows the table on a thread of its own."""

import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator

from flask import Response, request

from companion.script import Json
from companion.table import Table
from companion.table.evening import MOST_SEATS, Token
from companion.table.snapshot import Snapshot

STREAMS_PER_DEVICE = 4
PUBLIC_STREAMS = 24
MOST_STREAMS = MOST_SEATS * STREAMS_PER_DEVICE + PUBLIC_STREAMS
PING_SECONDS = 5

Follower = Callable[[Snapshot], Json]
"""What to push for a snapshot, or None when it holds nothing new for this viewer."""


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._open: Counter[Token | None] = Counter()
        self._lock = threading.Lock()

    def respond(self, token: Token | None, name: str, follower: Follower) -> Response:
        hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
        return Response(self._stream(token, name, follower, hung_up), mimetype="text/event-stream")

    def _stream(
        self, token: Token | None, name: str, follower: Follower, hung_up: Callable[[], bool]
    ) -> Iterator[bytes]:
        with self._lock:
            self._open[token] += 1
            admitted = self._open[token] <= (STREAMS_PER_DEVICE if token else PUBLIC_STREAMS)
        try:
            if not admitted:
                # After an error status, a browser would never try again.
                yield b"retry: 3000\n\n"
                return
            seen, ping_at = None, time.monotonic() + PING_SECONDS
            while True:
                now = self._table.wait(seen, timeout=min(1, ping_at - time.monotonic()))
                if self._table.closed or hung_up() or (token and not now.evening.knows(token)):
                    return
                if now is not seen and (news := follower(now)) is not None:
                    yield message(name, news)
                seen = now
                # Pings keep their own time, so that their rhythm tells nothing.
                if time.monotonic() >= ping_at:
                    ping_at = time.monotonic() + PING_SECONDS
                    yield message("ping", {})
        finally:
            with self._lock:
                self._open -= Counter([token])


def message(name: str, data: Json) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()
