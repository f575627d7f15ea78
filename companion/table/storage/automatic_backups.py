"""The copies that the companion keeps for itself, in a folder beside the journal."""

import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path

from companion.table.storage import recovery
from companion.table.storage.copying import copy_database, put_in_place, remove, size, sync_folder

KEPT = 3
SPARE_ROOM = 50_000_000
"""Bytes that a backup leaves free, so that it never costs an answer its room."""


class AutomaticBackups:
    def __init__(self, journal: Path) -> None:
        self._journal = journal
        self._folder = journal.with_name("backups")
        self._slots = [self._folder / f"automatic-{n}.sqlite3" for n in range(1, KEPT + 1)]
        self._before_upgrade = self._folder / "before-upgrade.sqlite3"
        """The installer knows it by this name."""
        self._lock = threading.Lock()
        self.generation = 0
        """Goes up whenever a backup that is being made must not be kept."""

    def newest_first(self) -> list[Path]:
        return [path for path in self._slots if path.exists()]

    def make(self, generation: int) -> None:
        """Beside a serving table, from any one thread. It raises if the journal is damaged."""
        if shutil.disk_usage(self._journal.parent).free < size(self._journal) + SPARE_ROOM:
            return
        self._folder.mkdir(mode=0o700, exist_ok=True)
        draft, address = self._folder / "draft", self._journal.absolute().as_uri()
        try:
            with closing(sqlite3.connect(f"{address}?mode=ro", uri=True)) as sql:
                copy_database(sql, draft)
            recovery.check(draft)
            with self._lock:
                if generation == self.generation:
                    for older, newer in pairwise(reversed([draft, *self._slots])):
                        with suppress(FileNotFoundError):
                            newer.replace(older)
            sync_folder(self._folder)
        except (OSError, sqlite3.Error, recovery.Damaged):
            # A deletion takes the draft away, which is no fault.
            if generation == self.generation:
                raise
        finally:
            remove(draft)

    def keep_before_upgrade(self, sql: sqlite3.Connection) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        draft = self._folder / "draft"
        try:
            copy_database(sql, draft)
            put_in_place(draft, self._before_upgrade)
        finally:
            remove(draft)

    def forget_upgrade(self) -> None:
        self._before_upgrade.unlink(missing_ok=True)

    def discard(self) -> None:
        """Delete every automatic backup, because they hold something that is being deleted."""
        with self._lock:
            self.generation += 1
            with suppress(FileNotFoundError):
                for path in list(self._folder.iterdir()):
                    path.unlink(missing_ok=True)
        sync_folder(self._folder)

    def disown(self) -> None:
        """Another journal is taking this one's place, and must never be filled in from these."""
        for path in reversed(self.newest_first()):
            path.replace(self._folder / "earlier-journal.sqlite3")
