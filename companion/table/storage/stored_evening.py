"""The evening on disk, under the names of its fields. A new field needs a default."""

import json
import sqlite3

from companion.table.seating.evening import Device, Evening, Player
from companion.table.storage.packing import packed


def load_evening(sql: sqlite3.Connection) -> Evening | None:
    for (text,) in sql.execute("SELECT state FROM evenings WHERE state NOTNULL").fetchall():
        state = json.loads(text)
        for name, kind in (("players", Player), ("waiting", Player), ("devices", Device)):
            state[name] = tuple(kind(**each) for each in state[name])
        return Evening(**state)
    return None


def save_evening(sql: sqlite3.Connection, evening: Evening) -> None:
    """Any other is over."""
    sql.execute("UPDATE evenings SET state = NULL WHERE state NOTNULL")
    sql.execute("REPLACE INTO evenings VALUES (?, ?)", [evening.number, packed(evening)])
