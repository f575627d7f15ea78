"""Opening the journal's file: the folder's lock, the schema and its version."""

import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from filelock import FileLock, Timeout

from companion.script import Refused, to_json
from companion.table.faults import log_fault
from companion.table.storage import recovery

FILE_NAME = "journal.sqlite3"

MIGRATIONS = [
    """
    CREATE TABLE evening (id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        version INTEGER NOT NULL,
        options TEXT NOT NULL,
        names TEXT NOT NULL,
        evening INTEGER NOT NULL,
        started INTEGER NOT NULL,
        woke_at INTEGER NOT NULL DEFAULT 0,
        outcome TEXT,
        unsealed INTEGER NOT NULL DEFAULT 0,
        entered TEXT
    );
    CREATE INDEX games_by_evening ON games (evening);
    CREATE TABLE steps (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        request TEXT,
        seat INTEGER,
        value TEXT NOT NULL,
        chance TEXT NOT NULL,
        kept INTEGER NOT NULL,
        told TEXT NOT NULL,
        sender TEXT,
        serial INTEGER,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        won INTEGER NOT NULL
    );
    CREATE INDEX results_by_game ON results (game);

    -- Kept as results come and go, so that the totals cost the same however long the history is.
    CREATE TABLE totals (
        kind TEXT, name TEXT, played INTEGER NOT NULL, won INTEGER NOT NULL,
        PRIMARY KEY (kind, name)
    ) WITHOUT ROWID;
    CREATE TRIGGER result_added AFTER INSERT ON results BEGIN
        INSERT INTO totals VALUES (new.kind, new.name, 1, new.won)
        ON CONFLICT (kind, name) DO UPDATE SET played = played + 1, won = won + new.won;
    END;
    CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN
        UPDATE totals SET played = played - 1, won = won - old.won
        WHERE kind = old.kind AND name = old.name;
        DELETE FROM totals WHERE kind = old.kind AND name = old.name AND played = 0;
    END;
    """,
]
"""`user_version` counts how many of these a file has had. A released one is never edited."""


def packed(value: object) -> str:
    return json.dumps(to_json(value), separators=(",", ":"))


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.set_aside: Path | None = None
        """Where the journal that was found here now is, if it was damaged."""
        with ExitStack() as opened:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.enter_context(FileLock(folder / "lock", timeout=0, thread_local=False))
                if (salvaged := inspect(self.path)) is not None:
                    self.set_aside = recovery.set_aside(self.path)
                self.connection = opened.enter_context(closing(connect(self.path, "rw")))
                migrate(self.connection)
                recovery.transplant(self.connection, salvaged or {})
            except Timeout:
                raise Refused(f"Another companion is using the data folder {folder}.") from None
            except (OSError, sqlite3.Error) as error:
                reason = getattr(error, "strerror", None) or str(error)
                raise Refused(f"Cannot write to the data folder {folder}: {reason}.") from None
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()


def inspect(path: Path) -> recovery.Rows | None:
    """None for a sound journal; for a damaged one, what can be saved. It only reads."""
    if not recovery.size(path):
        # SQLite would delete a log that has lost its database.
        return {} if recovery.size(recovery.beside(path, "-wal")) else None
    with closing(connect(path, "ro")) as sql:
        try:
            ((version,),) = sql.execute("PRAGMA user_version").fetchall()
            if version > len(MIGRATIONS):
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


def migrate(sql: sqlite3.Connection) -> None:
    (version,) = sql.execute("PRAGMA user_version").fetchone()
    sql.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = 1;"
        " PRAGMA secure_delete = 1"
    )
    try:
        # A write, so that a file which can never take one is found now and not in mid-game.
        sql.execute(f"PRAGMA user_version = {version}")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
    for reached, migration in enumerate(MIGRATIONS[version:], version + 1):
        sql.executescript(f"BEGIN; {migration}; PRAGMA user_version = {reached}; COMMIT")
