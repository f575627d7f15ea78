"""JSON as the journal's columns hold it. The evening is stored under the names of its fields."""

import json
import sqlite3

from msgspec import convert, to_builtins

from companion.script import to_json
from companion.table.seating.evening import Evening


def packed(value: object) -> str:
    return json.dumps(to_json(value), separators=(",", ":"))


def load_evening(sql: sqlite3.Connection) -> Evening | None:
    for (text,) in sql.execute("SELECT state FROM evenings WHERE state NOTNULL").fetchall():
        evening = convert(stored := json.loads(text), Evening)
        # A garbled name must not pass for a field that was left out.
        people = [*stored["players"], *stored["waiting"], *stored["devices"]]
        pairs = zip([stored, *people], [evening, *evening.everyone, *evening.devices], strict=True)
        if any(given.keys() - vars(read).keys() for given, read in pairs):
            raise ValueError
        return evening
    return None


def save_evening(sql: sqlite3.Connection, evening: Evening) -> None:
    """Store the current evening, and mark every other as over."""
    state = json.dumps(to_builtins(evening), separators=(",", ":"))
    sql.execute("UPDATE evenings SET state = NULL WHERE state NOTNULL")
    sql.execute("REPLACE INTO evenings VALUES (?, ?)", [evening.number, state])
