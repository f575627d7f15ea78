"""waitress, set up for many long-lived streams."""

import json
import logging
import socket
import threading
from contextlib import suppress
from typing import cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask, Task, ThreadedTaskDispatcher
from waitress.utilities import RequestEntityTooLarge

from web.app import SENTENCES
from web.streams import MOST_STREAMS

FEWEST_THREADS = 4
"""Others end only when no more than these are busy, so a table of phones keeps all it needs."""
MOST_THREADS = MOST_STREAMS + 12
"""Each stream holds a thread. A few are left for answers however many streams are open."""


class JsonErrorTask(ErrorTask):
    """waitress refuses a huge body by itself, and would do so in plain text."""

    def execute(self) -> None:
        if not isinstance(getattr(self.request, "error", None), RequestEntityTooLarge):
            super().execute()
            return
        body = json.dumps({"error": str(SENTENCES[413])}).encode()
        self.status, self.content_length = "413 Content Too Large", len(body)
        self.response_headers = [*self.response_headers, ("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.write(body)


class ThreadsOnDemand(ThreadedTaskDispatcher):
    """Has only the threads that are needed, since each keeps some memory while it lives."""

    _fitting = threading.Lock()

    def add_task(self, task: Task) -> None:
        super().add_task(task)
        self.fit()

    def fit(self) -> None:
        with self._fitting:
            with self.lock:
                running, busy = len(self.threads) - self.stop_count, self.active_count
                wanted = min(max(busy + len(self.queue), FEWEST_THREADS), MOST_THREADS)
            if wanted > running or wanted == FEWEST_THREADS:
                self.set_thread_count(wanted)


class Channel(HTTPChannel):
    error_task_class = JsonErrorTask

    def writable(self) -> bool:
        """Waits for a stream's thread that is sending, or the loop would spin until it is done."""
        with self.outbuf_lock:
            return super().writable()

    def service(self) -> None:
        super().service()
        cast(ThreadsOnDemand, self.server.task_dispatcher).fit()


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        logging.getLogger("waitress").setLevel(logging.CRITICAL)
        threads = ThreadsOnDemand()
        threads.fit()
        self._server = create_server(
            app,
            sockets=[listener],
            _dispatcher=threads,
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
        self._server.channel_class = Channel  # type: ignore[union-attr]

    def is_answering(self, patience: float) -> bool:
        """Whether its loop still takes work."""
        turned = threading.Event()
        with suppress(OSError):
            self._server.trigger.pull_trigger(turned.set)  # type: ignore[union-attr]
        return turned.wait(patience)

    def run(self) -> None:
        """Serve until the process ends."""
        with suppress(OSError):
            self._server.run()
