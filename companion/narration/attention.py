"""How the narrator waits: always with an ear on the table."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.narration.backlog import Backlog
from companion.narration.passages import Passage
from companion.table import Table
from companion.table.cues import Cue
from companion.table.faults import log_fault
from companion.table.writer import Clock

Wait = Callable[[threading.Event, float], object]
"""Returns when the event is set, or after that many seconds."""


class Attention:
    """`hear`, `stir` and `close` are for any thread; the rest is for the narrator's."""

    def __init__(self, table: Table, clock: Clock, wait: Wait) -> None:
        self._table, self._clock, self._wait = table, clock, wait
        self._cues: deque[Cue] = deque()
        self._backlog = Backlog()
        self._stirred = threading.Event()
        self.closed = False

    @property
    def busy(self) -> bool:
        return bool(self._cues) or self._backlog.busy

    def hear(self, cue: Cue) -> None:
        self._cues.append(cue)
        self.stir()

    def stir(self) -> None:
        self._stirred.set()

    def close(self) -> None:
        self.closed = True
        self.stir()

    def doze(self) -> None:
        self._stirred.wait()

    def next_passage(self) -> Passage | None:
        self._take_cues()
        return None if self.closed else self._backlog.advance()

    def hold(self, passage: Passage, seconds: float, until: Callable[[], bool]) -> bool:
        """Returns whether `until` came true before the time was up or the passage was cut."""
        end = self._clock() + seconds
        while True:
            self._take_cues()
            left = end - self._clock()
            if until() or passage.cut or left <= 0:
                return until()
            self._wait(self._stirred, left)

    @contextmanager
    def surviving(self, doing: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._table.closed:
                log_fault(doing, error)

    def _take_cues(self) -> None:
        self._stirred.clear()
        while self._cues:
            with self.surviving("Reading a cue"):
                self._backlog.add(self._cues.popleft(), self._table.snapshot.preferences)
        self._backlog.catch_up(self._table.snapshot)
        if self.closed:
            self._backlog.abandon()
