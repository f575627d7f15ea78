"""The single writer: change, commit, and only then let anyone know."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from companion.table.change import Change
from companion.table.faults import log, log_fault
from companion.table.state.cues import Cue
from companion.table.state.requests import Claim, HeldAnswer, pending_facts
from companion.table.state.snapshot import Snapshot
from companion.table.storage.journal import Journal

Clock = Callable[[], float]
"""Seconds that only go forwards, from no particular start."""


class Writer:
    def __init__(self, journal: Journal, first: Snapshot, clock: Clock) -> None:
        self._journal = journal
        self.clock = clock
        self.published = first
        self.closed = False
        self._listeners: list[Callable[[Cue], None]] = []
        self._unheard: deque[Cue] = deque(maxlen=8)
        self._lock = threading.RLock()
        self._news = threading.Condition()
        self._change: Change | None = None

    @contextmanager
    def change(self) -> Iterator[tuple[Snapshot, Change]]:
        """The table as it stands, and a change to it: all of that happens, or none does.

        A change inside a change is part of it.
        """
        with self._lock:
            if self._change:
                yield self._change.now, self._change
                return
            self._check_folder()
            try:
                with ExitStack() as repairs:
                    change = self._change = Change(self.published, self._journal, repairs)
                    with self._journal.transaction():
                        yield change.now, change
                        if (waiting := pending(change.now)) != pending(self.published):
                            change.set_evening(pending=pending_facts(*waiting))
                        if change.now.evening is not self.published.evening:
                            self._journal.save_evening(change.now.evening)
                    repairs.pop_all()
                self._publish(change)
            finally:
                self._change = None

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
            self._journal.close()

    def _check_folder(self) -> None:
        """Published apart from the change that follows, which may be refused."""
        trouble, now = self._journal.keep_in_folder(), self.published
        if trouble and trouble != now.troubles.get("folder"):
            log.warning("%s", trouble)
            change = Change(now, self._journal, ExitStack())
            change.set(troubles={**now.troubles, "folder": trouble}, notice=trouble)
            self._publish(change)

    def _publish(self, change: Change) -> None:
        if change.now is not self.published:
            with self._news:
                self.published = change.now
                self._news.notify_all()
        if not self._listeners:
            self._unheard.extend(change.cues)
        for cue in change.cues:
            for listener in self._listeners:
                deliver(cue, listener)


def pending(now: Snapshot) -> tuple[bool, tuple[Claim, ...], bool, HeldAnswer | None]:
    held = now.playing.held if now.playing else None
    return now.paused_by_host, now.claims, now.takeover is not None, held


def deliver(cue: Cue, listener: Callable[[Cue], None]) -> None:
    """The change is already saved, so a listener's fault must not pass for a refusal."""
    try:
        listener(cue)
    except Exception as error:
        log_fault("Passing on a cue", error)
