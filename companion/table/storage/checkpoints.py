"""Keeping the journal's main file up to date, so that a copy of it alone holds the table.

A commit syncs the write-ahead log. Its pages are then copied to the main file with no second sync,
which is safe only while the log is kept: an open read stops SQLite from starting it afresh.
"""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

LONGEST_LOG = 500
"""Pages, after which the main file is synced and the log may start afresh."""


class Checkpoints:
    def __init__(self, sql: sqlite3.Connection, path: Path, descriptor: int) -> None:
        self._sql, self._descriptor = sql, descriptor
        self._copier = sql
        self._reader: sqlite3.Connection | None = None
        self._pages = 0
        """The length of the log at the last copy, or 0 if the main file has been synced since."""
        # A sole user, as on a full disk, can have no reader, and so syncs every time.
        if sql.execute("PRAGMA locking_mode").fetchall() == [("normal",)]:
            self._reader, self._copier = (
                sqlite3.connect(path, check_same_thread=False) for _ in range(2)
            )
            self._copier.execute("PRAGMA synchronous = OFF")
            self._reader.execute("PRAGMA user_version").fetchall()
        with suppress(sqlite3.Error):
            sql.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def update_file(self) -> None:
        """After a commit, which stands even if this fails."""
        before = self._pages
        try:
            if self._reader:
                self._reader.rollback()
                self._reader.execute("BEGIN")
                self._reader.execute("PRAGMA user_version").fetchall()
            self._pages = self._copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()[1]
        except sqlite3.Error:
            self._release_log()
        else:
            # A read that began with nothing new in the log does not hold it.
            if not before < self._pages < LONGEST_LOG:
                self._release_log()

    def empty_log(self) -> bool:
        """Returns whether the log could be emptied."""
        if self._release_log():
            with suppress(sqlite3.Error):
                return not self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        return False

    def close(self) -> None:
        self._release_log()
        if self._reader:
            self._reader.close()
            self._copier.close()

    def _release_log(self) -> bool:
        try:
            os.fsync(self._descriptor)
            if self._reader:
                self._reader.rollback()
        except (OSError, sqlite3.Error):
            return False
        self._pages = 0
        return True
