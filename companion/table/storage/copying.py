"""Making a whole copy of a journal, and giving it its name in one step."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

JOURNAL = "journal.sqlite3"
SQLITE_FILE = b"SQLite format 3\0"


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def stored_version(path: Path) -> int | None:
    """The schema's version in the file's header, or None if it has no such header."""
    with path.open("rb") as file:
        header = file.read(64)
    return int.from_bytes(header[60:], "big") if header.startswith(SQLITE_FILE) else None


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """As of one moment, in one private, synced file that needs no log."""
    target.unlink(missing_ok=True)
    target.touch(mode=0o600, exist_ok=False)
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()


def put_in_place(draft: Path, target: Path, stale_endings: Iterable[str] = ()) -> None:
    """Side files go first, for SQLite would apply an old log to the new file."""
    for ending in stale_endings:
        target.with_name(target.name + ending).unlink(missing_ok=True)
    draft.replace(target)
    # Not every system can sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
