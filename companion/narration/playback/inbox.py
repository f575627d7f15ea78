"""The cues that the narrator has yet to read. It reads them whenever it waits."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.narration.playback.speech_queue import SpeechQueue
from companion.narration.playback.wording import Passage
from companion.table import Table
from companion.table.cues import Cue
from companion.table.faults import log_fault
from companion.table.writer import Clock

Wait = Callable[[threading.Event, float], object]
"""Returns when the event is set, or after that many seconds."""


class Inbox:
    """`hear`, `wake` and `close` are for any thread; the rest is for the narrator's."""

    def __init__(self, table: Table, clock: Clock, wait: Wait) -> None:
        self._table, self.clock, self._wait = table, clock, wait
        self._cues: deque[Cue] = deque()
        self._queue = SpeechQueue()
        self._woken = threading.Event()
        self.closed = False

    @property
    def busy(self) -> bool:
        return bool(self._cues) or self._queue.busy

    def hear(self, cue: Cue) -> None:
        self._cues.append(cue)
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self.closed = True
        self.wake()

    def wait_for_work(self) -> None:
        self._woken.wait()

    def next_passage(self) -> Passage | None:
        self._take_cues()
        return None if self.closed else self._queue.advance()

    def wait_until(self, passage: Passage, seconds: float, until: Callable[[], bool]) -> bool:
        """Returns whether `until` came true before the time was up or the passage was cut."""
        end = self.clock() + seconds
        while True:
            self._take_cues()
            left = end - self.clock()
            if until() or passage.cut or left <= 0:
                return until()
            self._wait(self._woken, left)

    @contextmanager
    def surviving(self, doing: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._table.closed:
                log_fault(doing, error)

    def _take_cues(self) -> None:
        self._woken.clear()
        while self._cues:
            with self.surviving("Reading a cue"):
                self._queue.add(self._cues.popleft(), self._table.snapshot)
        self._queue.catch_up(self._table.snapshot)
        if self.closed:
            self._queue.abandon()
