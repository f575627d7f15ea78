"""One table: its seats, its game and its journal. Any thread may call it."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.match.chance import Chance
from companion.script import Refused
from companion.table.choosing import Choosing
from companion.table.cues import Cue
from companion.table.evening import Evening
from companion.table.faults import log_fault
from companion.table.journal import Journal
from companion.table.lobby import Lobby
from companion.table.names import new_code, read_code
from companion.table.play import Play
from companion.table.refusals import NotSaved
from companion.table.snapshot import Pace, Snapshot
from companion.table.stage import Stage
from companion.table.writer import Clock, Writer


class Table:
    """Commands are grouped by subject: `table.lobby.join`, `table.play.answer`, and so on.

    Each is saved before it returns, or raises `Refused` and changes nothing.
    """

    def __init__(
        self,
        folder: Path,
        *,
        code: str | None = None,
        pace: Pace = Pace.DRAMATIC,
        clock: Clock = time.monotonic,
        seed: int | None = None,
    ) -> None:
        code = None if code is None else read_code(code)
        journal = Journal(folder)
        try:
            stored = journal.evening()
        except Exception as error:
            journal.close()
            log_fault("Reading the journal", error)
            raise Refused(f"The journal in {folder} is damaged. Use another data folder.") from None
        self.clock = clock
        self._writer = writer = Writer(
            journal, Snapshot(stored or Evening(new_code()), pace), clock
        )
        self.lobby = Lobby(writer)
        self.stage = Stage(writer)
        self.play = Play(writer, self.stage, lambda: Chance(seed))
        self.choosing = Choosing(writer, self.play)
        with writer.change() as now:
            if not stored or code not in (None, stored.code):
                writer.set_evening(code=code or now.evening.code)
        self.play.resume()

    @property
    def snapshot(self) -> Snapshot:
        return self._writer.published

    @property
    def closed(self) -> bool:
        return self._writer.closed

    def wait(self, seen: Snapshot | None, timeout: float | None = None) -> Snapshot:
        """The newest snapshot, once it is not `seen`, the time is up or the table has closed."""
        return self._writer.wait(seen, timeout)

    def listen(self, listener: Callable[[Cue], None]) -> None:
        """Hear every cue, in order. A listener runs inside the writer: it may only enqueue."""
        self._writer.listen(listener)

    def tick(self) -> float | None:
        """Do whatever is overdue. Returns the seconds until something next will be."""
        pause = self.snapshot.pause
        if pause and pause.deadline <= self.clock():
            self.stage.end_pause(pause.id)
            pause = self.snapshot.pause
        return pause.deadline - self.clock() if pause else None

    def keep_time(self) -> None:
        """Tick until the table closes. This wants a thread of its own."""
        while not self.closed:
            with suppress(NotSaved):  # The table closed in mid-tick.
                self.wait(self.snapshot, self.tick())

    def close(self) -> None:
        self._writer.close()
