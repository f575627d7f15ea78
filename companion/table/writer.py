"""The single writer: change, commit, and only then let anyone know."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from companion.script import Event, Line
from companion.table.faults import log_fault
from companion.table.state.cues import Cue, Notice
from companion.table.state.snapshot import Snapshot
from companion.table.storage.journal import Journal

Clock = Callable[[], float]
"""Seconds that only go forwards, from no particular start."""


class Writer:
    def __init__(self, journal: Journal, first: Snapshot, clock: Clock) -> None:
        self.journal = journal
        self.clock = clock
        self.published = first
        self.now = first
        """The snapshot being worked on. Only for use inside `change`."""
        self.closed = False
        self._listeners: list[Callable[[Cue], None]] = []
        self._unheard: deque[Cue] = deque(maxlen=8)
        self._lock = threading.RLock()
        self._news = threading.Condition()
        self._cues: list[Cue] = []
        self._on_failure: ExitStack | None = None

    @contextmanager
    def change(self) -> Iterator[Snapshot]:
        """All of it happens or none does. A change inside a change is part of it."""
        with self._lock:
            if self._on_failure is not None:
                yield self.now
                return
            try:
                with ExitStack() as self._on_failure:
                    with self.journal.transaction():
                        yield self.now
                        if self.now.evening is not self.published.evening:
                            self.journal.save_evening(self.now.evening)
                    self._on_failure.pop_all()
                self._publish()
            finally:
                self.now, self._cues, self._on_failure = self.published, [], None

    def set(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)

    def set_evening(self, **changes: Any) -> None:
        self.set(evening=replace(self.now.evening, **changes))

    def set_playing(self, **changes: Any) -> None:
        assert self.now.playing
        self.set(playing=replace(self.now.playing, **changes))

    def cue(self, cue: Cue) -> None:
        self._cues.append(cue)

    def say(self, event: Event) -> None:
        evening = self.now.evening
        self.cue(Cue((event,), evening.players))
        if isinstance(event, Notice) and event.lasting:
            self.set(notice=Line(event.text).naming(evening.name_of))

    def on_failure(self, repair: Callable[[], object]) -> None:
        """Put back something that is not in the snapshot, should this change not go through."""
        assert self._on_failure is not None
        self._on_failure.callback(repair)

    def listen(self, listener: Callable[[Cue], None]) -> None:
        """The first listener also hears what was cued before it came, such as a resumed night."""
        with self._lock:
            self._listeners.append(listener)
            while self._unheard:
                deliver(self._unheard.popleft(), listener)

    def wait(self, seen: Snapshot | None, timeout: float | None) -> Snapshot:
        with self._news:
            if not self.closed and self.published is seen:
                self._news.wait(timeout)
            return self.published

    def wake(self) -> None:
        with self._news:
            self._news.notify_all()

    def close(self) -> None:
        with self._news:
            self.closed = True
            self._news.notify_all()
        with self._lock:
            self.journal.close()

    def _publish(self) -> None:
        if self.now is not self.published:
            with self._news:
                self.published = self.now
                self._news.notify_all()
        if not self._listeners:
            self._unheard.extend(self._cues)
        for cue in self._cues:
            for listener in self._listeners:
                deliver(cue, listener)


def deliver(cue: Cue, listener: Callable[[Cue], None]) -> None:
    """The change is already saved, so a listener's fault must not pass for a refusal."""
    try:
        listener(cue)
    except Exception as error:
        log_fault("Passing on a cue", error)
