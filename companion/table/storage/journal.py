"""The truth, in SQLite: the evening, every game, and every step of each."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.match.referee import Move, Setup, Step
from companion.match.run import Told
from companion.script import Facts, Json
from companion.table.errors import NotSaved
from companion.table.faults import log_fault
from companion.table.state.evening import Evening
from companion.table.storage import recovery
from companion.table.storage.archive import Archive
from companion.table.storage.database import Database, packed
from companion.table.storage.serials import Stamp


@dataclass(frozen=True)
class StoredGame:
    game: str
    version: int
    options: Facts
    names: list[str]
    woke_at: int
    """How many steps the game had when its night was last heard to the end."""
    steps: list[Step]


class Journal:
    """Used by one thread at a time, and written only inside `transaction`."""

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self._sql = self._database.connection
        self.archive = Archive(self._sql)
        self.set_aside = self._database.set_aside

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything inside reaches the disk, or nothing does."""
        try:
            yield
            self._sql.commit()
        except BaseException as error:
            with suppress(sqlite3.Error):
                self._sql.rollback()
            if recovery.is_damage(error):
                log_fault("Using the journal", error)
                recovery.mark(self._database.path)
                raise NotSaved(
                    "The saved games are damaged. Restart the companion to set them aside."
                ) from error
            if not isinstance(error, sqlite3.Error):
                raise
            log_fault("Saving", error)
            raise NotSaved(
                "That could not be saved, so it did not count. Is the disk full or read-only?"
            ) from error
        self.archive.shred()

    def evening(self) -> Evening | None:
        return recovery.read_evening(self._sql)

    def save_evening(self, evening: Evening) -> None:
        self._sql.execute("REPLACE INTO evening VALUES (1, ?)", [packed(evening)])

    def add_game(self, setup: Setup, evening: Evening) -> int:
        """Returns the game's number, which is never given again."""
        (number,) = self._sql.execute(
            "INSERT INTO games (game, version, options, names, evening, started)"
            " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
            [
                setup.game.name,
                setup.game.version,
                packed(setup.options),
                packed(evening.names),
                evening.number,
                int(time.time()),
            ],
        ).fetchall()[0]
        return int(number)

    def add_step(self, game: int, number: int, step: Step, stamp: Stamp | None = None) -> None:
        details = *map(packed, (step.value, step.chance, step.told)), *(stamp or (None, None))
        self._sql.execute(
            "REPLACE INTO steps"
            " (game, number, move, request, seat, kept, value, chance, told, sender, serial)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [game, number, step.move.value, step.request, step.seat, step.kept, *details],
        )

    def last_serial(self, game: int, sender: str) -> int | None:
        serial: int | None = self._sql.execute(
            "SELECT max(serial) FROM steps WHERE game = ? AND sender = ?", [game, sender]
        ).fetchone()[0]
        return serial

    def end_night(self, game: int) -> None:
        self._sql.execute(
            "UPDATE games SET woke_at = (SELECT count(*) FROM steps WHERE steps.game = games.id)"
            " WHERE id = ?",
            [game],
        )

    def game(self, number: int) -> StoredGame:
        game, version, options, names, woke_at = self._sql.execute(
            "SELECT game, version, options, names, woke_at FROM games WHERE id = ?", [number]
        ).fetchone()
        rows = self._sql.execute(
            "SELECT move, request, seat, value, chance, kept, told FROM steps"
            " WHERE game = ? ORDER BY number",
            [number],
        )
        steps = [read_step(*row) for row in rows]
        return StoredGame(game, version, json.loads(options), json.loads(names), woke_at, steps)


def read_step(
    move: str, request: str | None, seat: int | None, value: str, chance: str, kept: int, told: str
) -> Step:
    events: list[Json] = json.loads(told)
    return Step(
        Move(move),
        request,
        seat,
        json.loads(value),
        json.loads(chance),
        kept,
        [Told(**event) for event in events],
    )
