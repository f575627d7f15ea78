"""Data that an earlier or a later release has written to."""

import json
import random
import sqlite3
from contextlib import closing
from dataclasses import fields, replace

import pytest

from companion.games import GAMES
from companion.messages import msg
from companion.script import Switch
from companion.table.state.evening import Device, Evening, Player
from companion.table.state.preferences import SETTINGS
from companion.table.storage import stored_evening, upgrades
from companion.table.storage.database import FILE_NAME
from tests.releases.keep import KEPT
from tests.support.moves import play_on, views
from tests.support.tables import seat
from web.app import create_app

RELEASED = json.loads((KEPT / "0.1.0" / "resistance.json").read_text())["evening"]


@pytest.fixture
def sql(tmp_path):
    def sql(statement, *values):
        with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as outside, outside:
            return outside.execute(statement, values).fetchall()

    return sql


@pytest.fixture
def host(table):
    """Game 1 is over, and game 2 under way."""
    host, dice = seat(table)[0], random.Random(1)
    table.play.start(host, "resistance", {"roles": "dealt", "characters": ["commander"]})
    play_on(table, dice)
    table.play.start(host)
    play_on(table, dice, 9)
    return host


def stored(sql, table):
    return json.loads(sql(f"SELECT state FROM {table}")[0][0])


def rewrite(sql, table, change):
    change(state := stored(sql, table))
    sql(f"UPDATE {table} SET state = ?", json.dumps(state))


def page(table, path):
    response = create_app(table).test_client().get(f"{path}?code={table.snapshot.evening.code}")
    assert response.status_code == 200
    return response


def add_option(patch, name, on=False):
    game, fog = GAMES[name], Switch("fog", msg("Fog"), msg("Fog"), on=on)

    def without_fog(function):
        def call(*args):
            *rest, options = args
            return function(*rest, {key: v for key, v in options.items() if key != "fog"})

        return call

    readers = ("set_up", "check", "needs_screens", "glossary")
    changes = {reader: without_fog(getattr(game, reader)) for reader in readers}
    patch.setitem(GAMES, name, replace(game, options=(*game.options, fog), **changes))


def later_keys(state):
    state["weather"] = "wet"
    state["players"][1]["identity"] = "b-1"
    state["devices"][1]["language"] = "de"
    state["options"]["resistance"] |= {"fog": True, "votes": "shouted"}
    state["options"]["resistance"]["characters"] = ["commander", "hunter"]
    state["options"]["chess"] = {"clock": 5}
    state["tunings"] |= {"music": [True, False], "pace": ["glacial", "dramatic"]}
    state["game"] = "chess"


def test_unknown_keys_are_ignored_and_kept(table, host, open_table, sql):
    before = views(table)
    table.close()
    rewrite(sql, "evening", later_keys)
    expected = stored(sql, "evening")
    table = open_table()
    assert (views(table), table.snapshot.troubles) == (before, {})
    assert len(table.history.entries()) == 1
    table.hosting.end_game(host)
    page(table, "/")
    page(table, "/table")
    table.play.start(host)
    options = table.snapshot.playing.setup.options
    assert (options["votes"], options["characters"]) == ("anonymous", ("commander",))
    ours = {"game_on_table": 3, "version": 0, "pending": {}, "reseated": False}
    ours |= {"waiting": [], "saved_setups": {}, "lesson_first": False, "night_setup": {}}
    ours |= {"emblems": table.snapshot.evening.emblems}
    newer = ("defector", "defectors_meet", "sergeant", "trapper", "blind_reverser", "hunter")
    expected["options"]["resistance"] |= dict.fromkeys(newer, False) | {"assassin": "any"}
    assert stored(sql, "evening_state") == expected | ours


def test_the_row_that_the_first_release_reads_holds_nothing_newer(table, host, open_table, sql):
    table.close()
    rewrite(sql, "evening", later_keys)
    open_table().hosting.end_game(host)
    row = stored(sql, "evening")
    assert row.keys() == RELEASED.keys()
    for name in ("players", "devices"):
        assert all(each.keys() == RELEASED[name][0].keys() for each in row[name])
    assert (row["game"], list(row["options"]), row["tunings"]) == ("resistance", ["resistance"], {})
    assert row["options"]["resistance"].keys() == RELEASED["options"]["resistance"].keys() - {
        "votes",
        "characters",
    }
    assert sql("PRAGMA user_version") == [(1,)]


def test_what_the_first_release_changed_joins_the_newer_keys(table, host, open_table, sql):
    def roll_back(state):
        state["players"].reverse()
        state["options"]["resistance"]["votes"] = "open"

    table.close()
    rewrite(sql, "evening", later_keys)
    open_table().hosting.end_game(host)
    rewrite(sql, "evening", roll_back)
    open_table().narration.respell(host, "Ben", "Benn")
    state = stored(sql, "evening_state")
    assert [player.get("identity") for player in state["players"]] == [None] * 3 + ["b-1", None]
    assert (state["players"][3]["spoken"], state["weather"]) == ("Benn", "wet")
    assert {"fog": True, "votes": "open"}.items() <= state["options"]["resistance"].items()


def test_a_player_s_unknown_keys_follow_a_new_name_and_leave_with_them(table, sql):
    host = seat(table)[0]
    rewrite(sql, "evening", lambda state: state["players"][1].update(identity="b-1"))
    table.lobby.rename(host, "Ben", "Benedict")
    assert stored(sql, "evening_state")["players"][1]["identity"] == "b-1"
    table.hosting.new_evening(host)
    table.lobby.join("Benedict")
    assert "b-1" not in str(stored(sql, "evening_state"))


@pytest.mark.parametrize(
    ("kind", "spelling"),
    [
        (Evening, stored_evening.EVENING),
        (Player, stored_evening.PLAYER),
        (Device, stored_evening.DEVICE),
    ],
)
def test_every_field_has_a_stored_name(kind, spelling):
    assert sorted(spelling.values()) == sorted(field.name for field in fields(kind))


def test_every_preference_has_a_stored_name():
    assert sorted(stored_evening.PREFERENCES.values()) == sorted(SETTINGS)


def test_an_evening_is_upgraded_on_reading_and_once(table, host, open_table, monkeypatch):
    def upgrade(state):
        return state | {"number": state["number"] + 10}

    monkeypatch.setattr(upgrades, "EVENING_UPGRADES", [upgrade])
    table = open_table()
    assert table.snapshot.evening.number == 11
    table.hosting.end_game(host)
    assert open_table().snapshot.evening.number == 11


def test_a_game_is_upgraded_on_reading(table, host, open_table, sql, monkeypatch):
    before = views(table), list(table.history.export())
    sql("UPDATE games SET version = 0, options = replace(options, 'roles', 'parts')")
    sql("UPDATE steps SET told = replace(told, 'game_began', 'opened')")
    upgrade = upgrades.GameUpgrade(
        lambda options: {key.replace("parts", "roles"): v for key, v in options.items()},
        lambda event: event | {"event": event["event"].replace("opened", "game_began")},
    )
    monkeypatch.setitem(upgrades.GAME_UPGRADES, ("resistance", 0), upgrade)
    table = open_table()
    assert (views(table), list(table.history.export())) == before


def test_games_that_lack_a_newer_option_resume_and_show(table, host, open_table, sql):
    before = views(table)
    table.unmasking.unseal(host, 1)
    debrief = page(table, "/history/1").text
    sql("UPDATE games SET options = json_remove(options, '$.avalon_names', '$.plots')")
    sql(
        "UPDATE steps SET told = replace(told, ?, '') WHERE told LIKE '%game_began%'",
        '"plots":false,',
    )
    assert not sql("SELECT 1 FROM steps WHERE told LIKE '%\"plots\":false%'")
    table = open_table()
    assert views(table) == before
    assert page(table, "/history/1").text == debrief


@pytest.mark.parametrize("default", [False, True])
@pytest.mark.parametrize("changed", [False, True])
def test_a_game_with_an_unknown_option_resumes_only_if_that_was_at_its_default(
    table, open_table, monkeypatch, default, changed
):
    host = seat(table)[0]
    with monkeypatch.context() as later:
        add_option(later, "exploit", on=default)
        table.play.start(host, "exploit", {"fog": default ^ changed})
        play_on(table, random.Random(1), 6)
    table = open_table()
    assert table.snapshot.in_game is not changed
    assert len(table.history.entries()) == changed
    page(table, "/table")


def test_unknown_games_and_events_are_exported_and_spare_the_history(table, host, open_table, sql):
    table.hosting.end_game(host)
    sql("UPDATE games SET game = 'chess' WHERE id = 2")
    told = [{"to": "everyone", "event": {"event": name}} for name in ("castled", "shot_fired")]
    sql("UPDATE steps SET kept = 0, told = ?", json.dumps(told))
    table = open_table()
    assert "/history/1?" in page(table, "/history").text
    games = page(table, "/api/history").json["games"]
    assert [game["game"] for game in games] == ["chess", "resistance"]
    assert all(game["events"][0] == {"event": "castled"} for game in games)


@pytest.mark.parametrize("game", GAMES)
def test_the_export_has_the_public_events_as_the_api_gave_them(table, game):
    options = {"inquisitor": True, "characters": ["commander"]} if game == "resistance" else {}
    table.play.start(seat(table)[0], game, options)
    play_on(table, random.Random(1))
    assert next(table.history.export())["events"] == table.snapshot.events()
