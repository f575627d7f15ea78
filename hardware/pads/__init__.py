"""Two-button pads. Sources queue edges; one thread turns them into calls on the table."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from gpiozero import Factory

from companion.script import Refused
from companion.table import Table
from companion.table.cues import Aside
from companion.table.faults import log_fault
from hardware.pads.answers import Answers
from hardware.pads.buttons import Button, Edge, Source
from hardware.pads.controller import Controller
from hardware.pads.gestures import Gestures
from hardware.pads.gpio import GpioButtons, find_pin_factory
from hardware.pads.wiring import DEFAULT_WIRING, Wiring

__all__ = ["DEFAULT_WIRING", "Pads", "Wiring", "find_pin_factory"]

RETRY = 10
"""Seconds between tries at buttons that could not be claimed."""


class Pads:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._answers = Answers(table)
        self._gestures = Gestures(Controller(table, self._answers).meaning)
        self._sources: list[Source] = []
        self._edges: deque[Edge] = deque()
        self._wake = threading.Event()
        self._retry_at = inf
        self._closed = False

    def connect_gpio(self, factory: Factory, wiring: Wiring = DEFAULT_WIRING) -> None:
        self.connect(GpioButtons(factory, wiring, self.on_edge))

    def connect(self, source: Source) -> None:
        """Add buttons that report to `on_edge`. The host is told of any that are missing."""
        self._sources.append(source)
        self._table.stage.offer_pads()
        self._claim()
        self._wake.set()

    def on_edge(self, button: Button, down: bool) -> None:
        self._edges.append(Edge(button, down, self._table.clock(), self._table.snapshot))
        self._wake.set()

    def run(self) -> None:
        """Serve the pads until `close`. This wants a thread of its own."""
        while not self._closed:
            due = min(self._gestures.due, self._answers.due, self._retry_at)
            self._wake.wait(None if due == inf else due - self._table.clock())
            self._wake.clear()
            self.catch_up()
        if not self._table.closed:
            # The table has been shown a held-back answer as in, so it must not be lost.
            with self._surviving():
                self._answers.advance(inf)

    def catch_up(self) -> None:
        """Act on every queued edge and all that has fallen due, in the order of their times."""
        now = self._table.clock()
        while self._edges:
            edge = self._edges.popleft()
            self._advance(edge.at)
            with self._surviving():
                self._gestures.feed(edge)
        self._advance(now)
        if self._retry_at <= now:
            with self._surviving():
                self._claim()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        for source in self._sources:
            source.close()

    def _advance(self, now: float) -> None:
        for timed in (self._gestures, self._answers):
            while timed.due <= now:
                with self._surviving():
                    timed.advance(now)

    def _claim(self) -> None:
        self._retry_at = self._table.clock() + RETRY
        troubles = [trouble for source in self._sources if (trouble := source.claim())]
        self._table.stage.report("pads", " ".join(troubles) or None)
        if not troubles:
            self._retry_at = inf

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A refusal is spoken, a fault is logged, and the next press works as ever."""
        try:
            try:
                yield
            except Refused as refusal:
                self._table.stage.say(Aside(str(refusal)))
        except Exception as error:
            log_fault("Reading the pads", error)
