"""Server-sent events: each stream follows the table on a thread of its own."""

import threading
import time
from collections.abc import Callable, Iterator

import msgspec
from flask import Response, request

from companion.script import Json
from companion.table import Table
from companion.table.faults import log_fault
from companion.table.seating.evening import MOST_PEOPLE, Token
from companion.table.snapshot import Snapshot

STREAMS_PER_DEVICE = 4
PUBLIC_STREAMS = 20
"""Shared by all who have no seat, so that they can never crowd out those who have."""
TABLE_PAGE = "table page"
"""Owns a few more, for when phones that have vanished hold all of those."""
MOST_STREAMS = (MOST_PEOPLE + 2) * STREAMS_PER_DEVICE + PUBLIC_STREAMS
PING_SECONDS = 5

Follower = Callable[[Snapshot], Json]
"""What to push for a snapshot, or None when it holds nothing new for this viewer."""


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._places: dict[object, Token | None] = {}
        """Each open stream, oldest first, and whose allowance it counts against."""
        self._lock = threading.Lock()

    def respond(
        self, token: Token | None, name: str, follower: Follower, table_page: bool = False
    ) -> Response:
        hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
        return Response(
            self._stream(token, name, follower, hung_up, table_page), mimetype="text/event-stream"
        )

    def _stream(
        self,
        token: Token | None,
        name: str,
        follower: Follower,
        hung_up: Callable[[], bool],
        table_page: bool,
    ) -> Iterator[bytes]:
        place = self._take_place(token, table_page)
        try:
            seen, ping_at = None, time.monotonic() + PING_SECONDS
            while place in self._places:
                now = self._table.wait_in_front(seen, min(1, ping_at - time.monotonic()))
                if self._table.closed or hung_up() or (token and not now.evening.knows(token)):
                    return
                if now is not seen and (news := follower(now)) is not None:
                    yield message(name, news)
                seen = now
                # Pings keep their own time, so that their rhythm tells nothing.
                if time.monotonic() >= ping_at:
                    ping_at = time.monotonic() + PING_SECONDS
                    yield message("ping", {})
            # After an error status, a browser would never try again.
            yield b"retry: 3000\n\n"
        except Exception as error:
            # waitress would drop the connection, and say nothing.
            log_fault("Drawing a live page", error)
            yield b"retry: 3000\n\n"
        finally:
            with self._lock:
                self._places.pop(place, None)

    def _take_place(self, token: Token | None, table_page: bool) -> object | None:
        """A player's newest stream ends their oldest, which a sleeping phone has left behind."""
        owner = None if not token or self._table.snapshot.evening.is_idle(token) else token
        with self._lock:
            if owner is None and list(self._places.values()).count(None) >= PUBLIC_STREAMS:
                if not table_page:
                    return None
                owner = TABLE_PAGE
            held = [place for place, other in self._places.items() if other == owner]
            if owner and len(held) >= STREAMS_PER_DEVICE:
                del self._places[held[0]]
                self._table.wake()
            place = object()
            self._places[place] = owner
            return place


def message(name: str, data: Json) -> bytes:
    # A page's markup is a subclass of `str`, which msgspec does not take as it is.
    return b"event: %b\ndata: %b\n\n" % (
        name.encode(),
        msgspec.json.encode(data, enc_hook=str.__str__),
    )
