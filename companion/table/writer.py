"""The single writer: change, commit, and only then let anyone know."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from msgspec import Struct, field

from companion.table.change import Change
from companion.table.cues import Cue
from companion.table.faults import log, log_fault, logging_faults
from companion.table.seating.evening import Actor, Pending
from companion.table.snapshot import Snapshot
from companion.table.storage.journal import Journal
from companion.table.storage.packing import save_evening

Clock = Callable[[], float]
"""Seconds that only go forwards, from no particular start."""


class Batch(Struct):
    """Changes that share one commit, since a slow card takes as long over one as over ten."""

    now: Snapshot
    """The table, with the changes so far."""
    cues: list[Cue] = []
    repairs: ExitStack = field(default_factory=ExitStack)
    failure: BaseException | None = None
    settled: threading.Event = field(default_factory=threading.Event)


class Writer:
    def __init__(self, journal: Journal, first: Snapshot, clock: Clock) -> None:
        self._journal = journal
        self.clock = clock
        self.published = first
        self.closed = False
        self._listeners: list[Callable[[Cue], None]] = []
        self._watchers: list[Callable[[Snapshot], None]] = []
        self._unheard: deque[Cue] = deque(maxlen=8)
        self._lock = threading.Condition(threading.RLock())
        self._queued: set[int] = set()
        """The threads that wait for the lock, with a change that may share a commit."""
        self._news = threading.Condition()
        self._batch: Batch | None = None
        self._change: Change | None = None

    @property
    def latest(self) -> Snapshot:
        """With changes that are yet to be committed, so nobody may be shown it."""
        batch = self._batch
        return batch.now if batch else self.published

    @contextmanager
    def change(self, *, shares: bool = False) -> Iterator[tuple[Snapshot, Change]]:
        """The table as it stands, and a change to it: all of that happens, or none does.

        A change inside a change is part of it. Those that share, and queue up, are committed
        together by the last of them. None returns before that, and if it fails they all do.
        """
        batch = None
        try:
            with self._turn(shares):
                if self._change:
                    yield self._change.now, self._change
                    return
                batch = self._batch = self._batch or self._new_batch()
                try:
                    with self._adding_to(batch) as change:
                        yield change.now, change
                except BaseException:
                    self._commit(batch)
                    raise
                if not (shares and self._queued):
                    self._commit(batch)
        finally:
            if batch:
                batch.settled.wait()
                if batch.failure:
                    raise batch.failure

    @contextmanager
    def for_host(self, by: Actor) -> Iterator[tuple[Snapshot, Change]]:
        """A change that only the host may make."""
        with self.change() as (now, change):
            now.evening.check_host(by)
            yield now, change

    @contextmanager
    def _turn(self, shares: bool) -> Iterator[None]:
        if shares:
            self._queued.add(threading.get_ident())
        with self._lock:
            self._queued.discard(threading.get_ident())
            self._lock.wait_for(lambda: shares or self._change or not self._batch)
            yield

    def _new_batch(self) -> Batch:
        self._check_folder()
        return Batch(self.published)

    @contextmanager
    def _adding_to(self, batch: Batch) -> Iterator[Change]:
        try:
            with ExitStack() as repairs:
                change = self._change = Change(batch.now, self._journal, repairs)
                with self._journal.part():
                    yield change
                    if (waiting := pending(change.now)) != pending(batch.now):
                        change.set_evening(pending=waiting)
                    if change.now.evening is not batch.now.evening:
                        save_evening(self._journal.sql, change.now.evening)
                batch.repairs.push(repairs.pop_all())
            batch.now = change.now
            batch.cues += change.cues
        finally:
            self._change = None

    def _commit(self, batch: Batch) -> None:
        self._batch = None
        try:
            with batch.repairs:
                self._journal.commit()
                batch.repairs.pop_all()
            self._publish(batch.now, batch.cues)
        except BaseException as error:
            batch.failure = error
        finally:
            batch.settled.set()
            self._lock.notify_all()

    def listen(self, listener: Callable[[Cue], None]) -> None:
        """Hear every cue, in order. A listener runs inside the writer: it may only enqueue.

        The first also hears what was cued before it came, such as a resumed night.
        """
        with self._lock:
            self._listeners.append(listener)
            while self._unheard:
                deliver(self._unheard.popleft(), listener)

    def watch(self, watcher: Callable[[Snapshot], None]) -> None:
        """See every snapshot as it is published. It runs inside the writer, so be quick."""
        self._watchers.append(watcher)

    def wait(self, seen: Snapshot | None, timeout: float | None) -> Snapshot:
        with self._news:
            if not self.closed and self.published is seen:
                self._news.wait(timeout)
            return self.published

    def wake(self) -> None:
        """Wake every thread that is waiting for a new snapshot."""
        with self._news:
            self._news.notify_all()

    def close(self) -> None:
        with self._news:
            self.closed = True
            self._news.notify_all()
        with self._turn(shares=False):
            self._journal.keep_in_folder()
            self._journal.close()

    def _check_folder(self) -> None:
        """Published apart from the change that follows, which may be refused."""
        trouble, now = self._journal.keep_in_folder(), self.published
        if trouble and trouble != now.machine.troubles.get("folder"):
            log.warning("%s", trouble)
            machine = replace(now.machine, troubles={**now.machine.troubles, "folder": trouble})
            self._publish(replace(now, machine=machine, notice=trouble), [])

    def _publish(self, now: Snapshot, cues: list[Cue]) -> None:
        if now is not self.published:
            for watcher in self._watchers:
                with logging_faults("Passing on a snapshot"):
                    watcher(now)
            with self._news:
                self.published = now
                self._news.notify_all()
        if not self._listeners:
            self._unheard.extend(cues)
        for cue in cues:
            for listener in self._listeners:
                deliver(cue, listener)


def pending(now: Snapshot) -> Pending:
    seating = now.seating
    return Pending(now.paused_by_host, seating.claims, bool(seating.takeover), seating.covered)


def deliver(cue: Cue, listener: Callable[[Cue], None]) -> None:
    """The change is already saved, so a listener's fault must not pass for a refusal."""
    try:
        listener(cue)
    except Exception as error:
        log_fault("Passing on a cue", error)
