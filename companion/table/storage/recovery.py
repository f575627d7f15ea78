"""Recognising a damaged journal, putting it out of harm's way, and saving what can be saved."""

import json
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from companion.table.state.evening import Evening
from companion.table.storage.stored_evening import has_table, load_evening

SIDE_FILES = ("-wal", "-shm", "-journal")
SMALL = 1_000_000
"""Bytes up to which a journal is checked whole. Beyond that, start-up reads only what it needs."""
BAD_ROWS = """
    SELECT 1 FROM games WHERE id >= :first AND NOT (json_valid(options) AND json_valid(names)
        AND json_valid(coalesce(outcome, 'null')) AND json_valid(coalesce(entered, 'null')))
    UNION ALL SELECT 1 FROM steps WHERE game >= :first
        AND NOT (json_valid(value) AND json_valid(chance) AND json_valid(told))
"""

Rows = dict[str, list[Any]]
"""By table."""


class Damaged(Exception):
    pass


def is_damage(error: BaseException) -> bool:
    """As opposed to a disk that is full, read-only or busy."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    unreadable = isinstance(error, Damaged | json.JSONDecodeError)
    return unreadable or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def mark(path: Path) -> None:
    """Have the next start set this journal aside."""
    with suppress(OSError):
        beside(path, "-damaged").touch(mode=0o600)


def examine(sql: sqlite3.Connection, path: Path) -> None:
    """Raises an error that `is_damage`, if there is any to be found at a bounded cost."""
    ((pages, page),) = sql.execute("SELECT * FROM pragma_page_count, pragma_page_size").fetchall()
    cut_short = size(path) % page and not size(beside(path, "-wal"))
    small = pages * page <= SMALL
    if cut_short or beside(path, "-damaged").exists():
        raise Damaged
    if small and sql.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise Damaged
    try:
        evening = read_evening(sql)
        first = 0 if small else evening and evening.game_on_table
        if sql.execute(BAD_ROWS, {"first": first}).fetchall():
            raise Damaged
    except sqlite3.Error as error:
        # The code of a missing table or column; text that is not UTF-8 has none.
        if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_ERROR, None):
            raise Damaged from error
        raise


def read_evening(sql: sqlite3.Connection) -> Evening | None:
    try:
        return load_evening(sql)
    except sqlite3.Error:
        raise
    except Exception as error:
        raise Damaged from error


def salvage(sql: sqlite3.Connection) -> Rows:
    """The seats, and the game on the table, as far as they can be read."""
    rows: Rows = {}
    with suppress(sqlite3.Error, Damaged):
        if evening := read_evening(sql):
            # With the seats go their tokens, so the numbers in prompt ids must go too.
            rows = {
                table: sql.execute(f"SELECT * FROM {table}").fetchall()
                for table in ("sqlite_sequence", "evening", "evening_state")
                if has_table(sql, table)
            }
            game = [evening.game_on_table]
            if not sql.execute(BAD_ROWS, {"first": game[0]}).fetchall():
                rows |= {
                    "games": sql.execute("SELECT * FROM games WHERE id = ?", game).fetchall(),
                    "steps": sql.execute("SELECT * FROM steps WHERE game = ?", game).fetchall(),
                }
    return rows


def transplant(sql: sqlite3.Connection, rows: Rows) -> None:
    with suppress(sqlite3.Error), sql:
        for table, found in rows.items():
            for row in found:
                sql.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def set_aside(path: Path, stem: str = "damaged") -> Path:
    """The main file goes first: a log left without one is itself set aside at the next start."""
    endings = ("", *SIDE_FILES)
    names = (path.with_stem(f"{stem}-{number}") for number in count(1))
    free = next(name for name in names if not any(beside(name, end).exists() for end in endings))
    for ending in endings:
        with suppress(FileNotFoundError):
            beside(path, ending).rename(beside(free, ending))
    beside(path, "-damaged").unlink(missing_ok=True)
    return free
