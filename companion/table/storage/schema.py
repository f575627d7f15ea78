"""The journal's tables, as the migrations that lead to them. A released one is never edited."""

import sqlite3

from companion.table.storage import second_schema

ADDED_TO_THE_FIRST = """
    CREATE TABLE IF NOT EXISTS evening_state (
        id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS option_defaults (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, at_default TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS rewinds (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        back_to INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        asked TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS people (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, likeness TEXT NOT NULL UNIQUE
    );
    CREATE TABLE IF NOT EXISTS seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        person INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS seats_by_person ON seats (person);
"""
"""0.2.0 wrote these without a new version, so a file of the first may lack them, or their rows."""

FIRST = """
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
"""

MIGRATIONS = [
    (FIRST + ADDED_TO_THE_FIRST, None),
    (ADDED_TO_THE_FIRST + second_schema.TABLES, second_schema.move_rows),
]
"""Each is a script, and whatever then moves the old rows. `user_version` counts those applied."""
VERSION = len(MIGRATIONS)


def migrate(sql: sqlite3.Connection, to: int = VERSION) -> None:
    """Each migration happens whole, or not at all."""
    (version,) = sql.execute("PRAGMA user_version").fetchone()
    for reached, (script, move_rows) in enumerate(MIGRATIONS[version:to], version + 1):
        with sql:
            sql.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}")
            if move_rows:
                move_rows(sql)
