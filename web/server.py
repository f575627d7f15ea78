"""waitress, set up for many long-lived streams."""

import logging
import socket
from contextlib import suppress

from flask import Flask
from waitress.server import create_server

from web.streams import MOST_STREAMS

SPARE_THREADS = 12
"""Each stream holds a thread. These are left for answers however many streams are open."""


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        logging.getLogger("waitress").setLevel(logging.CRITICAL)
        self._server = create_server(
            app,
            sockets=[listener],
            threads=MOST_STREAMS + SPARE_THREADS,
            connection_limit=400,
            channel_request_lookahead=1,
            channel_timeout=30,
            cleanup_interval=5,
            asyncore_use_poll=True,
            inbuf_overflow=64 * 1024,
            outbuf_high_watermark=64 * 1024,
            max_request_body_size=4 * 1024 * 1024,
            max_request_header_size=32 * 1024,
            ident=None,
        )

    def run(self) -> None:
        """Serve until the process ends."""
        with suppress(OSError):
            self._server.run()
