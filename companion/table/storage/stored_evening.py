"""The evening on disk: how its names are spelt there, and keeping what this release cannot read.

`evening_state` holds all of it. `evening` holds the part that 0.1.0 can read, and may have changed.
"""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import replace

from companion.games import DEFAULT_GAME, GAMES
from companion.script import Facts, to_json
from companion.table.state.evening import Device, Evening, Player
from companion.table.state.names import likeness
from companion.table.state.preferences import is_setting
from companion.table.storage.first_release import readable_part
from companion.table.storage.merging import merged_evening
from companion.table.storage.packing import packed
from companion.table.storage.stored_options import remembered_options
from companion.table.storage.upgrades import upgraded_evening

# Stored names, which never change, and the fields that they fill. A new field needs a default.
PLAYER = {"name": "name", "token": "token", "pad": "pad", "spoken": "spoken"}
DEVICE = {"token": "token", "key": "key"}
EVENING = {
    "code": "code",
    "players": "players",
    "devices": "devices",
    "host": "host",
    "game": "game",
    "options": "options",
    "game_on_table": "game_on_table",
    "reseated": "reseated",
    "pending": "pending",
    "number": "number",
    "shelf": "custom_boards",
    "tunings": "changed_preferences",
    "waiting": "waiting",
    "emblems": "emblems",
    "saved_setups": "saved_setups",
    "lesson_first": "lesson_first",
    "night_setup": "night_setup",
}
PREFERENCES = {
    "pace": "pace",
    "volume": "volume",
    "night_seconds": "night_seconds",
    "discussion_minutes": "discussion_minutes",
    "window_seconds": "window_seconds",
    "nudges": "nudges",
    "awake": "awake",
    "music": "music",
    "pulse": "pulse",
    "stings": "stings",
    "language": "language",
}


def load_evening(sql: sqlite3.Connection) -> Evening | None:
    state = load_state(sql)
    return None if state is None else evening_from(state)


def save_evening(sql: sqlite3.Connection, evening: Evening) -> None:
    stored, state = load_state(sql), evening_facts(evening)
    if stored is None:
        state = upgraded_evening(state)
    else:
        state = merged_evening(stored, evening_facts(evening_from(stored)), state)
    sql.execute("REPLACE INTO evening VALUES (1, ?)", [packed(readable_part(state))])
    sql.execute("REPLACE INTO evening_state VALUES (1, ?)", [packed(state)])


def load_state(sql: sqlite3.Connection) -> Facts | None:
    rows = sql.execute("SELECT state FROM evening").fetchall()
    if not rows:
        return None
    state = json.loads(rows[0][0])
    if has_table(sql, "evening_state"):
        for (text,) in sql.execute("SELECT state FROM evening_state").fetchall():
            whole = json.loads(text)
            state = merged_evening(whole, readable_part(whole), state)
    return upgraded_evening(state)


def has_table(sql: sqlite3.Connection, name: str) -> bool:
    return bool(sql.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())


def evening_facts(evening: Evening) -> Facts:
    facts: Facts = to_json(
        spelt(vars(evening), EVENING)
        | {
            "players": [spelt(vars(player), PLAYER) for player in evening.players],
            "waiting": [spelt(vars(player), PLAYER) for player in evening.waiting],
            "devices": [spelt(vars(device), DEVICE) for device in evening.devices],
            "tunings": spelt(evening.changed_preferences, PREFERENCES),
        }
    )
    return facts


def evening_from(state: Facts) -> Evening:
    """Without the keys, games, options and values that this release does not have."""
    evening = Evening(**fields_in(state, EVENING))
    preferences = fields_in(evening.changed_preferences, PREFERENCES)
    # 0.1.0 may have seated or forgotten a latecomer, knowing nothing of the list.
    names = {likeness(each["name"]) for each in state["players"]}
    tokens = {None, *(each["token"] for each in state["devices"])}
    waiting = (Player(**fields_in(each, PLAYER)) for each in state.get("waiting", ()))
    return replace(
        evening,
        waiting=tuple(p for p in waiting if p.token in tokens and likeness(p.name) not in names),
        players=tuple(Player(**fields_in(each, PLAYER)) for each in state["players"]),
        devices=tuple(Device(**fields_in(each, DEVICE)) for each in state["devices"]),
        saved_setups={
            name: {title: remembered_options(GAMES[name], each) for title, each in saved.items()}
            for name, saved in evening.saved_setups.items()
            if name in GAMES
        },
        night_setup=evening.night_setup
        and evening.night_setup
        | {"options": remembered_options(DEFAULT_GAME, evening.night_setup["options"])},
        game=evening.game if evening.game in GAMES else DEFAULT_GAME.name,
        options={
            name: remembered_options(GAMES[name], options)
            for name, options in evening.options.items()
            if name in GAMES
        },
        changed_preferences={
            name: [value, default]
            for name, (value, default) in preferences.items()
            if is_setting(name, value)
        },
    )


def spelt(fields: Facts, spelling: Mapping[str, str]) -> Facts:
    return {stored: fields[field] for stored, field in spelling.items() if field in fields}


def fields_in(facts: Facts, spelling: Mapping[str, str]) -> Facts:
    return {field: facts[stored] for stored, field in spelling.items() if stored in facts}
