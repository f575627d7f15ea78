"""Opening the journal's file: the folder's lock, and any repair or upgrade that it needs."""

import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from filelock import FileLock, Timeout

from companion.script import Refused
from companion.table.faults import log_fault
from companion.table.storage import copying, recovery, schema
from companion.table.storage.automatic_backups import AutomaticBackups
from companion.table.storage.checkpoints import Checkpoints
from companion.table.storage.copying import beside, connect, copy_database, size
from companion.table.storage.pages import PAGE
from companion.table.storage.salvage import Losses, salvage

FILE_NAME = "journal.sqlite3"

BINARY = getattr(os, "O_BINARY", 0)
"""Windows otherwise opens a file as text, and may cut off its last byte."""


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._draft = beside(self.path, "-new")
        self.backups = AutomaticBackups(self.path)
        self.damaged = False
        """Whether damage has been met since the last repair."""
        self.repaired: tuple[Losses, Path] | None = None
        """What the last repair could not save, and where the damaged journal now is."""
        self._lock = folder_lock(folder)
        self._paths = self.path, beside(self.path, "-wal"), Path(self._lock.lock_file)
        """Made once: pathlib interns names, and making them at every write swells that table."""
        self._opened = ExitStack()
        self._closed = False
        with ExitStack() as undone:
            undone.callback(self.close)
            try:
                self._take_folder()
                copying.finish_swap(self.path)
                if self._needs_work():
                    self._use_draft(self._make_draft())
                self._open()
            except Timeout:
                raise Refused(f"Another companion is using the data folder {folder}.") from None
            except (OSError, sqlite3.Error) as error:
                reason = reason_of(error)
                raise Refused(f"Cannot write to the data folder {folder}: {reason}.") from None
            undone.pop_all()

    @property
    def displaced(self) -> bool:
        """Whether the open files are no longer those that a restart would find."""
        return not self._closed and self._files != self._files_in_folder()

    @property
    def in_transaction(self) -> bool:
        return not self._closed and self.sql.in_transaction

    def save_again(self) -> Path | None:
        """Copy the open journal back into the folder. Returns where another found there now is."""
        if identity(Path(self._lock.lock_file)) != self._locked or not self._lock.is_locked:
            self._lock.release()
            self._take_folder()
        draft = self._draft
        try:
            copy_database(self.sql, draft)
            foreign = identity(self.path) not in (None, self._files[0])
            other = copying.set_aside(self.path, "replaced") if foreign else None
            copying.put_in_place(draft, self.path, copying.SIDE_FILES)
        finally:
            draft.unlink(missing_ok=True)
        if other:
            self.backups.disown()
        self._open()
        return other

    def note_damage(self) -> None:
        self.damaged = True
        recovery.mark(self.path)

    def repair(self) -> None:
        """While serving, between transactions. If it is refused, the journal stays as it was."""
        self.backups.generation += 1
        losses = self._make_draft()
        self._opened.close()
        try:
            self._use_draft(losses)
        finally:
            copying.finish_swap(self.path)
            self._open()
        self.damaged = False

    def close(self) -> None:
        self._closed = True
        self._opened.close()
        self._lock.release()

    def _take_folder(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock.acquire()
        self._locked = identity(Path(self._lock.lock_file))

    def _needs_work(self) -> bool:
        """It only reads the journal."""
        if size(self.path):
            with closing(connect(self.path, "ro")) as sql:
                return not recovery.is_ready(sql, self.path)
        if not self.path.exists():
            self.backups.disown()
        # SQLite would delete a log that has lost its database.
        return bool(size(beside(self.path, "-wal")) or self.backups.newest_first())

    def _make_draft(self) -> Losses | None:
        """A repaired and upgraded copy. Returns what it lacks, if the journal is damaged."""
        draft, upgrading = self._draft, False

        def keep(sql: sqlite3.Connection) -> None:
            nonlocal upgrading
            upgrading = True
            self.backups.keep_before_upgrade(sql)

        try:
            try:
                copy_checked(self.path, draft, keep)
                return None
            except recovery.Damaged as error:
                log_fault("Reading the journal", error.__cause__ or error)
                return salvage(self.path, draft, self.backups.newest_first(), keep)
        except (OSError, sqlite3.Error, recovery.Damaged) as error:
            copying.remove(draft)
            if upgrading:
                self.backups.forget_upgrade()
            raise Refused(
                f"Cannot upgrade or repair the games in {self.path.parent}: {reason_of(error)}."
                " They are untouched. It takes room for two more copies of the journal."
            ) from None

    def _use_draft(self, losses: Losses | None) -> None:
        kept = copying.swap(self._draft, self.path, "damaged" if losses else None)
        if losses and kept:
            self.repaired = losses, kept

    def _open(self) -> None:
        with ExitStack() as opened:
            # Closed last: closing any descriptor of a file drops SQLite's locks on it.
            descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT | BINARY, 0o600)
            opened.callback(os.close, descriptor)
            sql = opened.enter_context(closing(connect(self.path, "rw")))
            prepare(sql)
            checkpoints = opened.enter_context(closing(Checkpoints(sql, self.path, descriptor)))
            earlier, self._opened = self._opened, opened.pop_all()
        self.sql, self.checkpoints = sql, checkpoints
        self._files = self._files_in_folder()
        earlier.close()

    def _files_in_folder(self) -> list[tuple[int, int] | None]:
        return [identity(path) for path in self._paths]


def folder_lock(folder: Path) -> FileLock:
    return FileLock(folder / "lock", timeout=0, thread_local=False)


def identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def copy_checked(journal: Path, copy: Path, keep: recovery.Keeper | None = None) -> None:
    """Raises `Damaged` unless the copy could be restored."""
    if not size(journal) or (size(journal) % PAGE and not size(beside(journal, "-wal"))):
        raise recovery.Damaged
    with recovery.finding_damage(), closing(connect(journal, "ro")) as sql:
        copy_database(sql, copy)
    recovery.check(copy, keep)


def reason_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error) or "they cannot be read"


def prepare(sql: sqlite3.Connection) -> None:
    (version,) = sql.execute("PRAGMA user_version").fetchone()
    sql.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = 1;"
        " PRAGMA secure_delete = 1; PRAGMA cache_size = -256"
    )
    try:
        # A write, so that a file which can never take one is found now and not in mid-game.
        sql.execute(f"PRAGMA user_version = {version}")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
    schema.migrate(sql)
