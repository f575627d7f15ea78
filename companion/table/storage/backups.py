"""A backup is one SQLite file: the journal, and a table of the small files kept beside it."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from filelock import Timeout

from companion.messages import msg
from companion.script import Refused
from companion.table.storage import copying, recovery
from companion.table.storage.automatic_backups import AutomaticBackups
from companion.table.storage.database import FILE_NAME, copy_checked, folder_lock, reason_of
from companion.table.storage.layout import FILES, is_journal
from companion.table.storage.salvage import Losses, raise_counters, salvage

FIRST_BYTES = 2**20
"""How much of a file is read to tell whether it is a journal at all."""


def back_up(folder: Path, target: Path, files: Iterable[str], overwrite: bool) -> None:
    """It takes no lock and only reads the journal, so a table may be serving."""
    journal = folder / FILE_NAME
    if not copying.size(journal):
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
            copy_checked(journal, draft)
            with closing(recovery.open_copy(draft)) as sql, sql:
                sql.executescript(f"DROP TABLE IF EXISTS files; {FILES}")
                sql.executemany(
                    "INSERT INTO files VALUES (?, ?)",
                    [(n, (folder / n).read_bytes()) for n in files if (folder / n).is_file()],
                )
            recovery.check(draft)
            copying.put_in_place(draft, target)
    except recovery.Damaged:
        recovery.mark(journal)
        raise Refused(
            f"The journal is damaged, so nothing was saved in {target}."
            " Restart the companion, which repairs it, and then back up again."
        ) from None
    except (OSError, sqlite3.Error) as error:
        raise Refused(f"Cannot back up to {target}: {reason_of(error)}.") from None


def restore(
    source: BinaryIO, log: Path | None, folder: Path, files: Iterable[str], overwrite: bool
) -> tuple[Losses | None, list[Path]]:
    """Returns what was lost, if the source was damaged, and where whatever it replaced now is."""
    journal, draft = folder / FILE_NAME, folder / f"{FILE_NAME}-new"
    try:
        with tempfile.TemporaryDirectory() as scratch:
            checked = Path(scratch, FILE_NAME)
            losses = unpack(source, log, checked)
            found = take_files(checked)
            contents = {folder / name: found[name] for name in files if name in found}
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with folder_lock(folder):
                copying.finish_swap(journal)
                saved = journal.exists() or copying.beside(journal, "-wal").exists()
                if not overwrite and (saved or any(path.exists() for path in contents)):
                    raise Refused(
                        f"{folder} already holds a table. To put the backup in its place,"
                        " add --force: what is there now will be kept beside it."
                    )
                with closing(sqlite3.connect(checked)) as sql:
                    raise_counters(sql, counters_in(journal))
                    copying.copy_database(sql, draft)
                # The swap needs no room, and goes last, so a full disk leaves the old games.
                kept = [old for each in contents.items() for old in replace_file(*each)]
                AutomaticBackups(journal).disown()
                replaced = copying.swap(draft, journal, "replaced" if saved else None)
                return losses, [replaced, *kept] if replaced else kept
    except Timeout:
        raise Refused(f"A companion is using {folder}. Stop it first.") from None
    except (OSError, sqlite3.Error) as error:
        raise Refused(f"Cannot restore into {folder}: {reason_of(error)}.") from None


def unpack(source: BinaryIO, log: Path | None, checked: Path) -> Losses | None:
    """Leaves a sound journal in `checked`: all of the source, or what could be salvaged."""
    given = copying.beside(checked, "-given")
    given.write_bytes(source.read(FIRST_BYTES))
    if log and log.is_file():
        shutil.copyfile(log, copying.beside(given, "-wal"))
    if not is_journal(given):
        raise Refused(msg("That file is not a backup of the companion."))
    with given.open("ab") as file:
        shutil.copyfileobj(source, file)
    with suppress(recovery.Damaged):
        copy_checked(given, checked)
        return None
    with suppress(recovery.Damaged):
        if (losses := salvage(given, checked)).games_kept:
            return losses
    raise Refused(msg("That file is damaged, and no whole game can be read from it."))


def take_files(copy: Path) -> dict[str, bytes]:
    with closing(recovery.open_copy(copy)) as sql:
        if "files" not in recovery.tables_in(sql):
            return {}
        found = dict(sql.execute("SELECT name, CAST(content AS BLOB) FROM files").fetchall())
        sql.execute("DROP TABLE files")
        return found


def counters_in(journal: Path) -> dict[str, int]:
    """The highest ids given out here. Phones may still hold them, so none is reused."""
    if copying.size(journal):
        with suppress(sqlite3.Error), closing(copying.connect(journal, "ro")) as sql:
            return dict(sql.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
    return {}


def replace_file(path: Path, content: bytes) -> list[Path]:
    kept = []
    if path.exists():
        if path.read_bytes() == content:
            return []
        names = (path.with_name(f"replaced-{number}.{path.name}") for number in count(1))
        kept.append(path.rename(next(name for name in names if not name.exists())))
    copying.write_synced(path, content)
    return kept
