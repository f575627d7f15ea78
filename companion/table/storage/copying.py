"""The journal's files: making a whole copy, and giving a file its name in one step."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

SIDE_FILES = ("-wal", "-shm", "-journal")
SQLITE_FILE = b"SQLite format 3\0"


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def stored_version(path: Path) -> int | None:
    """The schema's version in the file's header, or None if it has no such header."""
    with path.open("rb") as file:
        header = file.read(64)
    return int.from_bytes(header[60:], "big") if header.startswith(SQLITE_FILE) else None


def connect(path: Path, mode: str) -> sqlite3.Connection:
    address = path.absolute().as_uri()
    sql = sqlite3.connect(f"{address}?mode={mode}", uri=True, check_same_thread=False)
    try:
        sql.execute("PRAGMA user_version").fetchall()
    except sqlite3.OperationalError:
        # A full disk has no room for the log's index. A sole user may keep that in memory.
        sql.close()
        sql = sqlite3.connect(path, check_same_thread=False)
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    except sqlite3.DatabaseError:
        pass  # The file is damaged, as whoever uses it will find.
    return sql


def make_empty(path: Path) -> None:
    """A private file. SQLite gives its side files the same mode."""
    remove(path)
    path.touch(mode=0o600, exist_ok=False)


def remove(path: Path) -> None:
    for ending in ("", *SIDE_FILES):
        beside(path, ending).unlink(missing_ok=True)


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """As of one moment, in one private, synced file that needs no log."""
    make_empty(target)
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()


def put_in_place(draft: Path, target: Path, stale_endings: Iterable[str] = ()) -> None:
    """Side files go first, for SQLite would apply an old log to the new file."""
    for ending in stale_endings:
        beside(target, ending).unlink(missing_ok=True)
    draft.replace(target)
    sync_folder(target.parent)


def write_synced(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    # Not every system can.
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def set_aside(path: Path, stem: str) -> Path:
    """The main file goes first: a log left without one is itself set aside at the next start."""
    endings = ("", *SIDE_FILES)
    names = (path.with_stem(f"{stem}-{number}") for number in count(1))
    free = next(name for name in names if not any(beside(name, end).exists() for end in endings))
    for ending in endings:
        with suppress(FileNotFoundError):
            beside(path, ending).rename(beside(free, ending))
    return free


def swap(draft: Path, journal: Path, keep_as: str | None) -> Path | None:
    """Make the draft the journal. Returns where the old one now is, if it is kept."""
    put_in_place(draft, beside(journal, "-ready"))
    kept = set_aside(journal, keep_as) if keep_as else None
    journal.unlink(missing_ok=True)
    finish_swap(journal)
    return kept


def finish_swap(journal: Path) -> None:
    """After a power cut, the swap is completed if the old journal had gone, and else undone."""
    if not (ready := beside(journal, "-ready")).exists():
        return
    if journal.exists():
        ready.unlink()
    else:
        put_in_place(ready, journal, (*SIDE_FILES, "-damaged"))
