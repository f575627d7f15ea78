"""Telling a sound journal from a damaged one."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.script import Refused
from companion.table.seating.evening import Evening
from companion.table.storage import schema
from companion.table.storage.copying import beside, size
from companion.table.storage.packing import load_evening
from companion.table.storage.pages import PAGE, is_wiped

SMALL = 1_000_000
"""Bytes up to which a start checks the whole journal. Beyond that, the automatic backup does."""
BAD_GAME = """NOT (json_valid(options) AND json_valid(names)
    AND json_valid(coalesce(outcome, 'null')) AND json_valid(coalesce(entered, 'null')))"""
BAD_STEP = "NOT (json_valid(value) AND json_valid(chance) AND json_valid(told))"
BAD_ROWS = f"""SELECT 1 FROM games WHERE id >= :first AND {BAD_GAME}
    UNION ALL SELECT 1 FROM steps WHERE game >= :first AND {BAD_STEP}"""

Keeper = Callable[[sqlite3.Connection], None]
"""Is handed a journal that is about to be migrated."""


class Damaged(Exception):
    pass


class Newer(Refused):
    def __init__(self) -> None:
        super().__init__("The games were saved by a newer release. Upgrade to open them.")


def is_damage(error: BaseException) -> bool:
    """As opposed to a disk that is full, read-only or busy."""
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:
        # An error of Python's own `sqlite3`, with no code, is about text that is not UTF-8.
        return isinstance(error, Damaged | json.JSONDecodeError | sqlite3.OperationalError)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def finding_damage() -> Iterator[None]:
    """Whatever goes wrong inside is `Damaged`, unless the disk is to blame."""
    try:
        yield
    except (Refused, OSError, MemoryError):
        raise
    except sqlite3.OperationalError as error:
        # The plain code is that of a missing table or column.
        if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            raise Damaged from error
        raise
    except Exception as error:
        raise Damaged from error


def mark(path: Path) -> None:
    """Have the next start check the whole of this journal."""
    with suppress(OSError):
        beside(path, "-damaged").touch(mode=0o600)


def check(copy: Path, before_migrating: Keeper | None = None) -> None:
    """Raises `Damaged` unless a table could open this copy whole. An older one is migrated.

    It is the one check of backups, restores, upgrades, repairs and `doctor`.
    """
    with finding_damage(), closing(open_copy(copy)) as sql:
        if size(copy) % PAGE or version_of(sql) < 1:
            raise Damaged
        check_rows(sql)
        migrate(sql, before_migrating)
        check_tables(sql)
        read_evening(sql)


def is_ready(sql: sqlite3.Connection, path: Path) -> bool:
    """Whether a start may use the journal as it is, as far as a bounded look can tell."""
    with suppress(Damaged), finding_damage():
        if not (version := version_of(sql)):
            return not tables_in(sql)
        cut_short = size(path) % PAGE and not size(beside(path, "-wal"))
        if cut_short or version != schema.VERSION or beside(path, "-damaged").exists():
            return False
        check_tables(sql)
        evening = read_evening(sql)
        if sql.execute("PRAGMA page_count").fetchone()[0] * PAGE <= SMALL:
            check_rows(sql)
        on_table = evening and evening.game_on_table
        for table in ("rewinds", "claims", "suspects"):
            sql.execute(f"SELECT * FROM {table} WHERE game = ?", [on_table]).fetchall()
        return not sql.execute(BAD_ROWS, {"first": on_table}).fetchall()
    return False


def check_tables(sql: sqlite3.Connection) -> None:
    with closing(sqlite3.connect(":memory:")) as model:
        schema.migrate(model)
        if set(tables_in(model)) - set(tables_in(sql)):
            raise Damaged


def check_rows(sql: sqlite3.Connection) -> None:
    if (
        sql.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]
        or sql.execute(BAD_ROWS, {"first": 0}).fetchall()
        or any(any(map(is_wiped, sql.execute(f'SELECT * FROM "{t}"'))) for t in tables_in(sql))
    ):
        raise Damaged


def open_copy(copy: Path) -> sqlite3.Connection:
    sql = sqlite3.connect(copy)
    sql.execute("PRAGMA secure_delete = 1")
    return sql


def migrate(sql: sqlite3.Connection, before_migrating: Keeper | None) -> None:
    if version_of(sql) < schema.VERSION:
        if before_migrating:
            before_migrating(sql)
        schema.migrate(sql)
        # This puts tables before indexes, which is how a salvage tells two alike ones apart.
        sql.execute("VACUUM")


def version_of(sql: sqlite3.Connection) -> int:
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    if version > schema.VERSION:
        raise Newer
    return version


def tables_in(sql: sqlite3.Connection) -> list[str]:
    return [name for (name,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def read_evening(sql: sqlite3.Connection) -> Evening | None:
    with finding_damage():
        return load_evening(sql)
