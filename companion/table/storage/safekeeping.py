"""Looking after the stored games: automatic backups, repairs, and telling the host of any harm."""

import sqlite3
import time
from math import inf

from companion.messages import msg, sentences
from companion.script import Refused
from companion.table.cues import Notice
from companion.table.faults import log_fault, logging_faults
from companion.table.machine.controls import DeviceStatus
from companion.table.play.last_game import clear_table, note_last_game
from companion.table.storage.archive import NoSuchGame
from companion.table.storage.copying import size
from companion.table.storage.packing import save_evening
from companion.table.storage.recovery import is_damage
from companion.table.writer import Writer

LOOK_EVERY = 5
"""Seconds between looks at whether a backup is due."""
SHORTEST_REST = 120
"""Seconds from one backup to the next, and from a repair that failed to the next try."""
BYTES_A_SECOND = 20_000
"""The most that backups write, on average. A larger journal is copied less often."""


class Safekeeping:
    def __init__(self, writer: Writer, status: DeviceStatus) -> None:
        self._writer = writer
        self._status = status
        self._backed_up: object = None
        self._next_backup = self._next_repair = -inf

    def keep_backups(self) -> None:
        """Until the table closes. This wants a thread of its own."""
        while not self._writer.closed:
            time.sleep(LOOK_EVERY)
            with logging_faults("Making an automatic backup"):
                self.back_up_if_due()

    def back_up_if_due(self) -> None:
        """Between games, if anything has changed. The table is not held while it is copied."""
        if self._writer.published.in_game:
            return
        with self._writer.change() as (now, change):
            journal = change.journal
            if self._writer.closed or now.in_game or journal.damaged:
                return
            writes, generation = journal.writes, journal.backups.generation
            resting = self._writer.clock() < self._next_backup and journal.backups.newest_first()
            if writes == self._backed_up or resting or not journal.archive.entries(None, 1):
                return
        self._backed_up = writes
        self._next_backup = self._writer.clock() + max(
            SHORTEST_REST, size(journal.path) / BYTES_A_SECOND
        )
        try:
            journal.backups.make(generation)
        except Exception as error:
            if not is_damage(error):
                raise
            journal.note_damage()

    def repair(self) -> None:
        """If damage has been met while serving."""
        with self._writer.change() as (_, change):
            if not change.journal.damaged or self._writer.clock() < self._next_repair:
                return
            try:
                change.journal.repair()
            except (Refused, OSError, sqlite3.Error) as error:
                log_fault("Repairing the journal", error)
                self._next_repair = self._writer.clock() + SHORTEST_REST
                self._status.report(
                    "journal",
                    msg("The saved games are damaged, and cannot be repaired. Is the disk full?"),
                )
                return
        with self._writer.change() as (now, change):
            # The seats are still in memory, whatever became of them on the disk.
            save_evening(change.journal.sql, now.evening)
            try:
                if now.evening.game_on_table:
                    change.journal.archive.entry(now.evening.game_on_table)
            except NoSuchGame:
                change.set(playing=None)  # There is nothing left to score.
                clear_table(change)
            note_last_game(change)
        self.tell_of_damage(seats_kept=True)

    def tell_of_damage(self, seats_kept: bool = False) -> None:
        with self._writer.change() as (_, change):
            if repaired := change.journal.repaired:
                (losses, damaged), change.journal.repaired = repaired, None
                report = sentences(
                    msg("The saved games were damaged, and have been repaired."),
                    losses.report(seats_kept),
                )
                change.say(Notice(report))
                kept = msg("The damaged journal is kept as {file}.", file=damaged.name)
                self._status.report("journal", sentences(report, kept))
