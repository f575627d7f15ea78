"""The truth, in SQLite: the evening, every game, and every step of each."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.match.referee import Move, Rewind, Setup, Step
from companion.match.run import Told
from companion.messages import Message, msg
from companion.script import Facts, to_json
from companion.table.errors import NotSaved
from companion.table.faults import log_fault
from companion.table.state.evening import Evening
from companion.table.storage import recovery, stored_evening
from companion.table.storage.archive import Archive
from companion.table.storage.database import Database
from companion.table.storage.packing import packed
from companion.table.storage.serials import Serial
from companion.table.storage.upgrades import game_upgrades, upgraded_event, upgraded_options

NOT_SAVED = msg("That could not be saved, so it did not count. Is the disk full or read-only?")
FOLDER_GONE = msg("The data folder has gone and cannot be made again, so nothing can be saved.")


@dataclass(frozen=True)
class StoredGame:
    game: str
    version: int
    options: Facts
    names: list[str]
    woke_at: int
    """How many steps the game had when its night was last heard to the end."""
    steps: list[Step]
    changed_options: set[str]
    """Those that were not at their defaults, in the release that began the game."""


class Journal:
    """Used by one thread at a time, and written only inside a `part`."""

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self.archive = Archive(self._sql)
        self.set_aside = self._database.set_aside
        self._parts_lost = False

    @property
    def _sql(self) -> sqlite3.Connection:
        return self._database.connection

    def keep_in_folder(self) -> Message | None:
        """If the data folder was deleted or replaced, save it all again, and say what happened."""
        if not self._database.displaced:
            return None
        try:
            other = self._database.save_again()
        except (OSError, sqlite3.Error):
            return FOLDER_GONE
        self.archive = Archive(self._sql)
        if other:
            return msg(
                "The saved games were replaced. This table's are saved again,"
                " and the others are kept as {file}.",
                file=other.name,
            )
        return msg("The saved games were deleted, and have been saved again.")

    def close(self) -> None:
        self.keep_in_folder()
        self._database.close()

    @contextmanager
    def part(self) -> Iterator[None]:
        """Everything inside reaches the disk at the next `commit`, or nothing does."""
        after_others = self._database.in_transaction
        with self._explaining_faults():
            try:
                if after_others:
                    self._sql.execute("SAVEPOINT part")
                yield
            except BaseException:
                try:
                    if after_others:
                        self._sql.execute("ROLLBACK TO part")
                    else:
                        self._sql.rollback()
                except sqlite3.Error:
                    # As on a full disk, when SQLite takes back the whole transaction.
                    self._parts_lost = after_others
                raise

    def commit(self) -> None:
        lost, self._parts_lost = self._parts_lost, False
        if lost or self._database.in_transaction:
            with self._explaining_faults():
                try:
                    if lost:
                        raise NotSaved(NOT_SAVED)
                    if self._database.displaced:
                        raise NotSaved(FOLDER_GONE)
                    self._sql.commit()
                except BaseException:
                    with suppress(sqlite3.Error):
                        self._sql.rollback()
                    raise
            self._database.checkpoints.update_file()
        if self.archive.has_deleted:
            # What was deleted stays in the write-ahead log until that is emptied.
            self.archive.has_deleted = not self._database.checkpoints.empty_log()

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if recovery.is_damage(error):
                log_fault("Using the journal", error)
                recovery.mark(self._database.path)
                raise NotSaved(
                    msg("The saved games are damaged. Restart the companion to set them aside.")
                ) from error
            if not isinstance(error, sqlite3.Error):
                raise
            log_fault("Saving", error)
            raise NotSaved(NOT_SAVED) from error

    def evening(self) -> Evening | None:
        return recovery.read_evening(self._sql)

    def save_evening(self, evening: Evening) -> None:
        stored_evening.save_evening(self._sql, evening)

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
        self.archive.people.adopt_games()
        at_default = {
            option.name: to_json(setup.options[option.name]) == to_json(option.default)
            for option in setup.game.options
        }
        self._sql.execute(
            "REPLACE INTO option_defaults VALUES (?, ?)", [number, packed(at_default)]
        )
        return int(number)

    def add_step(self, game: int, number: int, step: Step, serial: Serial | None = None) -> None:
        told = [{"to": each.to, "event": each.event} for each in step.told]
        details = *map(packed, (step.value, step.chance, told)), *(serial or (None, None))
        self._sql.execute(
            "REPLACE INTO steps"
            " (game, number, move, request, seat, kept, value, chance, told, sender, serial)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [game, number, step.move.value, step.request, step.seat, step.kept, *details],
        )
        if step.rewind:
            self.add_rewind(game, number, step.rewind)

    def add_rewind(self, game: int, number: int, rewind: Rewind) -> None:
        self._sql.execute(
            "INSERT OR IGNORE INTO rewinds VALUES (?, ?, ?, ?, ?)",
            [game, number, rewind.back_to, rewind.turn, packed(rewind.asked)],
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
        steps = [read_step(game, version, row) for row in rows]
        for at, back_to, turn, asked in self._sql.execute(
            "SELECT number, back_to, turn, asked FROM rewinds WHERE game = ?", [number]
        ).fetchall():
            counts = {int(seat): count for seat, count in json.loads(asked).items()}
            steps[at] = replace(steps[at], rewind=Rewind(back_to, turn, counts))
        options = upgraded_options(game, version, json.loads(options))
        version += len(game_upgrades(game, version))
        changed = self._changed_options(number, options)
        return StoredGame(game, version, options, json.loads(names), woke_at, steps, changed)

    def _changed_options(self, game: int, options: Facts) -> set[str]:
        """Where no default was recorded, it is taken to be off or empty."""
        row = self._sql.execute(
            "SELECT at_default FROM option_defaults WHERE game = ?", [game]
        ).fetchone()
        at_default = json.loads(row[0]) if row else {}
        return {name for name, value in options.items() if not at_default.get(name, not value)}


def read_step(game: str, version: int, row: tuple[Any, ...]) -> Step:
    move, request, seat, value, chance, kept, told = row
    events = [
        Told(each["to"], upgraded_event(game, version, each["event"])) for each in json.loads(told)
    ]
    return Step(Move(move), request, seat, json.loads(value), json.loads(chance), kept, events)
