"""A backup is one SQLite file: the journal, and a table of the small files kept beside it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterable
from contextlib import closing
from itertools import count
from pathlib import Path

from filelock import Timeout

from companion.script import Refused
from companion.table.storage import recovery, schema
from companion.table.storage.copying import copy_database, put_in_place
from companion.table.storage.database import FILE_NAME, connect, folder_lock
from companion.table.storage.stored_evening import has_table


def back_up(folder: Path, target: Path, files: Iterable[str], overwrite: bool) -> None:
    """It takes no lock and only reads the journal, so a table may be serving."""
    journal = folder / FILE_NAME
    if not recovery.size(journal):
        raise Refused(f"There are no saved games in {folder}.")
    if target.name.startswith(FILE_NAME) and target.parent.resolve() == folder.resolve():
        raise Refused(f"{target} belongs to the journal. Choose another name.")
    if os.path.lexists(target) and not overwrite:
        raise Refused(f"{target} already exists. To replace it, add --force.")
    if target.exists() and not target.is_file():
        raise Refused(f"{target} is not a file.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, FILE_NAME)
            with closing(connect(journal, "ro")) as sql:
                copy_database(sql, draft)
            with closing(sqlite3.connect(draft)) as sql, sql:
                if sql.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                    raise recovery.Damaged
                sql.execute("DROP TABLE IF EXISTS files")
                sql.execute("CREATE TABLE files (name TEXT PRIMARY KEY, content BLOB NOT NULL)")
                sql.executemany(
                    "INSERT INTO files VALUES (?, ?)",
                    [(n, (folder / n).read_bytes()) for n in files if (folder / n).is_file()],
                )
            put_in_place(draft, target)
    except (OSError, sqlite3.Error, recovery.Damaged) as error:
        reason = "the journal is damaged" if recovery.is_damage(error) else reason_of(error)
        raise Refused(f"Cannot back up to {target}: {reason}.") from None


def restore(source: Path, folder: Path, files: Iterable[str], overwrite: bool) -> list[Path]:
    """Returns where whatever it replaced now is."""
    journal, draft = folder / FILE_NAME, folder / f"{FILE_NAME}-new"
    try:
        with tempfile.TemporaryDirectory() as scratch:
            checked = Path(scratch, FILE_NAME)
            found = unpack(source, checked)
            contents = {folder / name: found[name] for name in files if name in found}
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with folder_lock(folder):
                saved = journal.exists() or recovery.beside(journal, "-wal").exists()
                if not overwrite and (saved or any(path.exists() for path in contents)):
                    raise Refused(
                        f"{folder} already holds a table. To put the backup in its place,"
                        " add --force: what is there now will be kept beside it."
                    )
                with closing(sqlite3.connect(checked)) as sql:
                    copy_database(sql, draft)
                kept = [recovery.set_aside(journal, "replaced")] if saved else []
                put_in_place(draft, journal, (*recovery.SIDE_FILES, "-damaged"))
                for path, content in contents.items():
                    kept += replace_file(path, content)
                return kept
    except Timeout:
        raise Refused(f"A companion is using {folder}. Stop it first.") from None
    except (OSError, sqlite3.Error) as error:
        raise Refused(f"Cannot restore into {folder}: {reason_of(error)}.") from None


def unpack(source: Path, copy: Path) -> dict[str, bytes]:
    """Leaves the journal alone in `copy`, checked whole, and returns the other files."""
    try:
        copy.write_bytes(source.read_bytes())
        if (log := recovery.beside(source, "-wal")).is_file():
            recovery.beside(copy, "-wal").write_bytes(log.read_bytes())
    except OSError as error:
        raise Refused(f"Cannot read {source}: {reason_of(error)}.") from None
    try:
        with closing(sqlite3.connect(copy)) as sql:
            if sql.execute("PRAGMA user_version").fetchone()[0] > schema.VERSION:
                raise Refused("That backup was made by a newer release. Upgrade to restore it.")
            recovery.examine(sql, copy)
            if (
                sql.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]
                or sql.execute(recovery.BAD_ROWS, {"first": 0}).fetchall()
            ):
                raise recovery.Damaged
            if not has_table(sql, "files"):
                return {}
            found = dict(sql.execute("SELECT name, CAST(content AS BLOB) FROM files").fetchall())
            sql.execute("DROP TABLE files")
            return found
    except (sqlite3.Error, recovery.Damaged):
        raise Refused("That file is not a backup of the companion, or it is damaged.") from None


def replace_file(path: Path, content: bytes) -> list[Path]:
    kept = []
    if path.exists():
        if path.read_bytes() == content:
            return []
        names = (path.with_name(f"replaced-{number}.{path.name}") for number in count(1))
        kept.append(path.rename(next(name for name in names if not name.exists())))
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return kept


def reason_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
