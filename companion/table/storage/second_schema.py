"""The migration to people and evenings, from the names and times that 0.1.0 and 0.2.0 stored."""

import json
import sqlite3
from collections.abc import Iterable
from itertools import count

from companion.script import Facts
from companion.table.seating.names import free_emblem, name_key
from companion.table.storage.packing import packed

TABLES = """
    ALTER TABLE seats RENAME TO old_seats;
    ALTER TABLE people RENAME TO old_people;
    DROP INDEX seats_by_person;

    -- Only the evening that is going on has a state.
    CREATE TABLE evenings (id INTEGER PRIMARY KEY, state TEXT);
    CREATE TABLE people (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, spoken TEXT, emblem INTEGER
    );
    -- The person is null once removed, and `won` until the game counts in the scores.
    CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        person INTEGER REFERENCES people ON DELETE SET NULL,
        won INTEGER,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_person ON seats (person, game, won);
    -- Whoever left a seat in mid-game, in the order that they left.
    CREATE TABLE handovers (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE
    );
    -- `look` is null for a character, and `said` for a claim that is taken back.
    CREATE TABLE claims (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        look INTEGER,
        said TEXT,
        events_before INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    -- A seat's marks have an empty `watcher`, and a watcher's have seat 0.
    CREATE TABLE suspects (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        watcher TEXT NOT NULL,
        suspect INTEGER NOT NULL,
        PRIMARY KEY (game, seat, watcher, suspect)
    ) WITHOUT ROWID;
    -- False while `started` is only what a clock that nobody had set said.
    ALTER TABLE games ADD COLUMN dated INTEGER NOT NULL DEFAULT 1;
    -- The names that an earlier release listed, where they are not those of its people.
    ALTER TABLE games ADD COLUMN former_names TEXT;
    CREATE INDEX games_by_outcome ON games (outcome);
    -- Until now, a leader gave out the cards in the order that they were drawn.
    UPDATE games SET options = json_set(options, '$.plots_as_drawn', json('true'))
        WHERE game = 'resistance';
"""
OLD_TABLES = "results totals old_seats old_people option_defaults evening evening_state"
LONGEST_BREAK = 8 * 3600
"""Seconds between two games of what those releases showed as one night."""


def move_rows(sql: sqlite3.Connection) -> None:
    state = old_evening(sql)
    here = [*state.get("players", ()), *state.get("waiting", ())]
    rosters = old_rosters(sql)
    spelling = told_apart([*rosters.values(), [player["name"] for player in here]])
    emblems = {name_key(name): each[0] for name, each in state.pop("emblems", {}).items()}
    add_people(sql, rosters, spelling, emblems)
    number = add_evenings(sql, state.get("number", 1))
    for player in here:
        player["name"] = spelling.get(player["name"], player["name"])
    if state:
        state["number"] = number
        seat_again(sql, state, emblems)
        journal_held_vote(sql, state)
        sql.execute("REPLACE INTO evenings VALUES (?, ?)", [number, packed(state)])
    for table in OLD_TABLES.split():
        sql.execute(f"DROP TABLE {table}")


def old_evening(sql: sqlite3.Connection) -> Facts:
    """0.2.0 stored it whole, and again as 0.1.0 did. A return to 0.1.0 left the second newer."""
    whole, part = (
        json.loads(next(sql.execute(f"SELECT state FROM {table}"), ["{}"])[0])
        for table in ("evening_state", "evening")
    )
    state: Facts = whole | part
    if not state:
        return {}
    options = whole.get("options", {})
    for game, chosen in part.get("options", {}).items():
        options[game] = options.get(game, {}) | chosen
    saved = state.get("saved_setups", {}).get("resistance", {})
    for chosen in (*options.values(), *saved.values()):
        chosen.pop("first_leader", None)
        # Off was the default, which every table stored. They now get the new default.
        if not chosen.get("check_in", True):
            del chosen["check_in"]
    names, tokens = (
        {each[key] for each in state[field]}
        for field, key in (("players", "name"), ("devices", "token"))
    )
    state["waiting"] = [
        late
        for late in state.get("waiting", ())
        if late["name"] not in names and late["token"] in {None, *tokens}
    ]
    state["custom_boards"] = state.pop("shelf", {})
    state["changed_preferences"] = whole.get("tunings", {}) | state.pop("tunings", {})
    state.pop("version", None)
    return state | {"options": options}


def old_rosters(sql: sqlite3.Connection) -> dict[int, list[str]]:
    """For each game, oldest first, the names that its scores stand under."""
    games = sql.execute("SELECT id, names FROM games ORDER BY id")
    rosters = {game: json.loads(names) for game, names in games}
    for game, seat, name in sql.execute(
        "SELECT game, seat, name FROM old_seats JOIN old_people ON id = person"
    ):
        if game in rosters:
            rosters[game][seat - 1] = name
    return rosters


def told_apart(rosters: Iterable[list[str]]) -> dict[str, str]:
    """New spellings for names that now look alike, though they sat at one table."""
    spelling: dict[str, str] = {}
    numbers = count(2)
    for roster in rosters:
        seen: set[str] = set()
        for name in roster:
            if name_key(spelling.get(name, name)) in seen:
                spelling[name] = f"{name} ({next(numbers)})"
            seen.add(name_key(spelling.get(name, name)))
    return spelling


def add_people(
    sql: sqlite3.Connection, rosters: dict[int, list[str]], spelling: dict[str, str], emblems: Facts
) -> None:
    """Each under their latest spelling, with every result that they had."""

    def key(name: str) -> str:
        return name_key(spelling.get(name, name))

    latest = {key(name): spelling.get(name, name) for names in rosters.values() for name in names}
    ids = {each: person for person, each in enumerate(latest, 1)}
    sql.executemany(
        "INSERT INTO people VALUES (?, ?, NULL, ?)",
        [(ids[each], name, emblems.get(each)) for each, name in latest.items()],
    )
    results = sql.execute("SELECT game, name, won FROM results WHERE kind = 'player'")
    won = {(game, key(name)): result for game, name, result in results}
    for game, names in rosters.items():
        keys = list(map(key, names))
        sql.executemany(
            "INSERT INTO seats VALUES (?, ?, ?, ?)",
            [(game, seat, ids[each], won.get((game, each))) for seat, each in enumerate(keys, 1)],
        )
        sql.execute(
            "UPDATE games SET former_names = names, names = :now WHERE id = :id AND names != :now",
            {"id": game, "now": packed([latest[each] for each in keys])},
        )


def add_evenings(sql: sqlite3.Connection, current: int) -> int:
    """A long break now begins an evening of its own. Returns the current one's new number."""
    breaks, before = 0, (0, 0)
    games = sql.execute("SELECT id, evening, started FROM games ORDER BY id").fetchall()
    for game, evening, started in games:
        breaks += evening == before[0] and started - before[1] > LONGEST_BREAK
        before = evening, started
        sql.execute("UPDATE games SET evening = ? WHERE id = ?", [evening + breaks, game])
    sql.execute("INSERT INTO evenings SELECT DISTINCT evening, NULL FROM games")
    return current + breaks


def seat_again(sql: sqlite3.Connection, state: Facts, emblems: Facts) -> None:
    """Those at the table get their emblems, and this evening's games under their names."""
    (state["last_played"],) = sql.execute(
        "SELECT max(started) FROM games WHERE evening = ?", [state["number"]]
    ).fetchone()
    people = {name_key(name): id_ for id_, name in sql.execute("SELECT id, name FROM people")}
    taken: list[int] = []
    for player in (*state["players"], *state["waiting"]):
        key = name_key(player["name"])
        player["emblem"] = emblems.get(key)
        if player["emblem"] in (None, *taken):
            player["emblem"] = free_emblem(player["name"], [*taken, *emblems.values()])
        taken.append(player["emblem"])
        sql.execute(
            "UPDATE people SET spoken = ?, emblem = ? WHERE id = ?",
            [player["spoken"], taken[-1], people.get(key)],
        )
    for player in state["players"]:
        (player["first_game"],) = sql.execute(
            "SELECT min(id) FROM seats JOIN games ON id = seats.game"
            " WHERE person = ? AND evening = ?",
            [people.get(name_key(player["name"])), state["number"]],
        ).fetchone()


def journal_held_vote(sql: sqlite3.Connection, state: Facts) -> None:
    """0.2.0 kept the last vote with the evening for as long as it could be changed."""
    if held := state.get("pending", {}).pop("held", None):
        seat, _, vote, _ = held
        sql.execute(
            "INSERT INTO steps (game, number, move, request, seat, value, chance, kept, told)"
            " SELECT game, number + 1, 'hold', 'vote', ?, ?, '{}',"
            " kept + json_array_length(told), '[]'"
            " FROM steps WHERE game = ? ORDER BY number DESC LIMIT 1",
            [seat, packed(vote), state["game_on_table"]],
        )
