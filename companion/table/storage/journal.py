"""The truth, in SQLite: the evening, every game, and every step of each."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.messages import Message, msg
from companion.table.faults import NotSaved, log_fault
from companion.table.storage import recovery
from companion.table.storage.archive import Archive
from companion.table.storage.database import Database
from companion.table.storage.steps import Steps

NOT_SAVED = msg("That could not be saved, so it did not count. Is the disk full or read-only?")
FOLDER_GONE = msg("The data folder has gone and cannot be made again, so nothing can be saved.")
BEING_REPAIRED = msg("The saved games are damaged, and are being repaired. Try again in a moment.")


class Journal(Database):
    """Used by one thread at a time, and written only inside a `part`."""

    def __init__(self, folder: Path) -> None:
        self._parts_lost = False
        super().__init__(folder)

    def _open(self) -> None:
        super()._open()
        self.archive, self.steps = Archive(self.sql), Steps(self.sql)

    def keep_in_folder(self) -> Message | None:
        """If the data folder was deleted or replaced, save it all again, and say what happened."""
        if not self.displaced:
            return None
        try:
            other = self.save_again()
        except (OSError, sqlite3.Error):
            return FOLDER_GONE
        if other:
            return msg(
                "The saved games were replaced. This table's are saved again,"
                " and the others are kept as {file}.",
                file=other.name,
            )
        return msg("The saved games were deleted, and have been saved again.")

    @property
    def writes(self) -> tuple[int, int]:
        """Differs whenever the last automatic backup is out of date."""
        return self.backups.generation, self.sql.total_changes

    @contextmanager
    def part(self) -> Iterator[None]:
        """Everything inside reaches the disk at the next `commit`, or nothing does."""
        after_others = self.in_transaction
        with self._explaining_faults():
            try:
                if after_others:
                    self.sql.execute("SAVEPOINT part")
                yield
            except BaseException:
                try:
                    if after_others:
                        self.sql.execute("ROLLBACK TO part")
                    else:
                        self.sql.rollback()
                except sqlite3.Error:
                    # As on a full disk, when SQLite takes back the whole transaction.
                    self._parts_lost = after_others
                raise

    def commit(self) -> None:
        lost, self._parts_lost = self._parts_lost, False
        if lost or self.in_transaction:
            with self._explaining_faults():
                try:
                    if lost:
                        raise NotSaved(NOT_SAVED)
                    if self.displaced:
                        raise NotSaved(FOLDER_GONE)
                    if self.archive.has_deleted:
                        # First, or a power cut could leave them to bring it back.
                        self._discard_backups()
                    self.sql.commit()
                except BaseException:
                    with suppress(sqlite3.Error):
                        self.sql.rollback()
                    raise
            self.checkpoints.update_file()
        if self.archive.has_deleted:
            # What was deleted stays in the write-ahead log until that is emptied.
            self.archive.has_deleted = not self.checkpoints.empty_log()

    def _discard_backups(self) -> None:
        try:
            self.backups.discard()
        except OSError as error:
            raise NotSaved(NOT_SAVED) from error

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if recovery.is_damage(error):
                log_fault("Using the journal", error)
                self.note_damage()
                raise NotSaved(BEING_REPAIRED) from error
            if not isinstance(error, sqlite3.Error):
                raise
            log_fault("Saving", error)
            raise NotSaved(NOT_SAVED) from error
