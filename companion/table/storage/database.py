"""Opening the journal's file: the folder's lock, the schema and its version."""

import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from filelock import FileLock, Timeout

from companion.script import Refused
from companion.table.faults import log_fault
from companion.table.storage import recovery, schema
from companion.table.storage.checkpoints import Checkpoints
from companion.table.storage.copying import copy_database, put_in_place

FILE_NAME = "journal.sqlite3"

BINARY = getattr(os, "O_BINARY", 0)
"""Windows otherwise opens a file as text, and may cut off its last byte."""


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.set_aside: Path | None = None
        """Where the journal that was found here now is, if it was damaged."""
        self._lock = folder_lock(folder)
        self._paths = self.path, recovery.beside(self.path, "-wal"), Path(self._lock.lock_file)
        """Made once: pathlib interns names, and making them at every write swells that table."""
        self._opened = ExitStack()
        self._closed = False
        with ExitStack() as undone:
            undone.callback(self.close)
            try:
                self._take_folder()
                if (salvaged := inspect(self.path)) is not None:
                    self.set_aside = recovery.set_aside(self.path)
                self._open(salvaged or {})
            except Timeout:
                raise Refused(f"Another companion is using the data folder {folder}.") from None
            except (OSError, sqlite3.Error) as error:
                reason = getattr(error, "strerror", None) or str(error)
                raise Refused(f"Cannot write to the data folder {folder}: {reason}.") from None
            undone.pop_all()

    @property
    def displaced(self) -> bool:
        """Whether the open files are no longer those that a restart would find."""
        return not self._closed and self._files != self._files_in_folder()

    @property
    def in_transaction(self) -> bool:
        return not self._closed and self.connection.in_transaction

    def save_again(self) -> Path | None:
        """Copy the open journal back into the folder. Returns where another found there now is."""
        if identity(Path(self._lock.lock_file)) != self._locked or not self._lock.is_locked:
            self._lock.release()
            self._take_folder()
        draft = recovery.beside(self.path, "-new")
        try:
            copy_database(self.connection, draft)
            foreign = identity(self.path) not in (None, self._files[0])
            other = recovery.set_aside(self.path, "replaced") if foreign else None
            put_in_place(draft, self.path, recovery.SIDE_FILES)
        finally:
            draft.unlink(missing_ok=True)
        self._open({})
        return other

    def close(self) -> None:
        self._closed = True
        self._opened.close()
        self._lock.release()

    def _take_folder(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock.acquire()
        self._locked = identity(Path(self._lock.lock_file))

    def _open(self, salvaged: recovery.Rows) -> None:
        with ExitStack() as opened:
            # Closed last: closing any descriptor of a file drops SQLite's locks on it.
            descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT | BINARY, 0o600)
            opened.callback(os.close, descriptor)
            sql = opened.enter_context(closing(connect(self.path, "rw")))
            prepare(sql)
            recovery.transplant(sql, salvaged)
            checkpoints = opened.enter_context(closing(Checkpoints(sql, self.path, descriptor)))
            earlier, self._opened = self._opened, opened.pop_all()
        self.connection, self.checkpoints = sql, checkpoints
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


def inspect(path: Path) -> recovery.Rows | None:
    """None for a sound journal; for a damaged one, what can be saved. It only reads."""
    if not recovery.size(path):
        # SQLite would delete a log that has lost its database.
        return {} if recovery.size(recovery.beside(path, "-wal")) else None
    with closing(connect(path, "ro")) as sql:
        try:
            ((version,),) = sql.execute("PRAGMA user_version").fetchall()
            if version > schema.VERSION:
                raise Refused(
                    f"The games in {path.parent} were saved by a newer release."
                    " Upgrade to open them."
                )
            if version > 0:
                recovery.examine(sql, path)
            elif version or sql.execute("SELECT 1 FROM sqlite_master").fetchall():
                raise recovery.Damaged
        except Exception as error:
            if not recovery.is_damage(error):
                raise
            log_fault("Reading the journal", error)
            return recovery.salvage(sql)
    return None


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite gives its side files the mode of this one.
    if not path.exists():
        path.touch(mode=0o600)
    address = path.absolute().as_uri()
    sql = sqlite3.connect(f"{address}?mode={mode}", uri=True, check_same_thread=False)
    try:
        sql.execute("PRAGMA user_version").fetchall()
    except sqlite3.Error as error:
        if not recovery.is_damage(error):
            # A full disk has no room for the log's index. A sole user may keep that in memory.
            sql.close()
            sql = sqlite3.connect(path, check_same_thread=False)
            sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    return sql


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
