import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.script import Refused
from companion.table import Table
from companion.table.faults import NotSaved
from companion.table.preferences import Pace
from companion.table.storage import recovery
from companion.table.storage.copying import beside, size
from companion.table.storage.database import FILE_NAME
from companion.table.storage.salvage import salvage
from companion.table.storage.schema import VERSION
from tests.faults.pages import PAGE, pages_of, zero
from tests.support.moves import begin, play_on, views
from tests.support.records import a_few_setups
from tests.support.server import CODE
from web.app import create_app

SETUP = next(a_few_setups())


@pytest.fixture
def journal(table, tmp_path):
    """Game 1 is over, and game 2 under way."""
    host, dice = begin(table, SETUP), random.Random(1)
    play_on(table, dice)
    table.play.start(host)
    play_on(table, dice, 7)
    return tmp_path / "data" / FILE_NAME


def spoiling(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def running(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as sql:
            sql.executescript(statement)

    return run


def kept(path):
    """The log's index is left out: it holds no data, and any reader rebuilds it."""
    return [file.read_bytes() if size(file) else b"" for file in (path, beside(path, "-wal"))]


DAMAGE = {
    "header": spoiling(lambda old: b"x" * 100 + old[100:]),
    "middle": spoiling(lambda old: old[: 4 * PAGE] + b"x" * 3 * PAGE + old[7 * PAGE :]),
    "half": spoiling(lambda old: old[: len(old) // 2]),
    "last bytes": spoiling(lambda old: old[:-9]),
    "evening": running("UPDATE evenings SET state = '{'"),
    "evening's shape": running("UPDATE evenings SET state = '[]'"),
    "evening's text": running("UPDATE evenings SET state = CAST(x'ff' AS TEXT)"),
    "old game": running("UPDATE games SET names = '[' WHERE id = 1"),
    "step": running("UPDATE steps SET told = '[' WHERE game = 2"),
    "table": running("DROP TABLE evenings"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_journal_is_repaired_and_kept_and_the_table_is_told(
    table, journal, open_table, kind
):
    table.close()
    DAMAGE[kind](journal)
    before, earlier, heard = kept(journal), journal.with_stem("damaged-1"), []
    earlier.write_text("earlier")
    table = open_table()
    table.listen(lambda cue: heard.extend(cue.events))
    assert (kept(journal.with_stem("damaged-2")), earlier.read_text()) == (before, "earlier")
    assert "damaged" in str(table.snapshot.notice)
    assert heard[-1].text == table.snapshot.notice
    if host := table.snapshot.evening.host:
        table.hosting.new_evening(host)
    begin(table, SETUP)
    table = open_table()
    assert (table.snapshot.in_game, table.snapshot.machine.troubles) == (True, {})


@pytest.mark.parametrize("left", [b"", b"x" * PAGE])
def test_the_log_of_a_killed_table_is_set_aside_too(journal, tmp_path, left):
    copy = shutil.copytree(journal.parent, tmp_path / "killed") / FILE_NAME
    copy.write_bytes(left)
    recovery.mark(copy)
    before = kept(copy)
    Table(copy.parent).close()
    assert before[1]
    assert kept(copy.with_stem("damaged-1")) == before


def numbers(table):
    return [entry.number for entry in table.history.entries()]


@pytest.mark.parametrize("kind", ["header", "table"])
def test_damage_to_no_game_costs_none(table, journal, open_table, kind):
    before = list(table.history.export())
    table.close()
    DAMAGE[kind](journal)
    table = open_table()
    assert list(table.history.export())[-1:] == before
    assert "2 games are saved. No game was lost." in str(table.snapshot.machine.troubles["journal"])


def test_answers_that_only_the_log_holds_are_salvaged(table, journal, tmp_path):
    old = journal.read_bytes()
    play_on(table, random.Random(2), 3)
    copy = shutil.copytree(journal.parent, tmp_path / "killed") / FILE_NAME
    copy.write_bytes(old)
    with closing(sqlite3.connect(f"file:{copy}?mode=ro", uri=True)) as sql:
        assert sql.execute("SELECT count(*) FROM games").fetchall() == [(2,)]
    salvage(copy, tmp_path / FILE_NAME)
    with closing(Table(tmp_path, pace=Pace.INSTANT)) as salvaged:
        assert views(salvaged) == views(table)


def test_the_number_of_a_lost_game_or_a_deleted_one_is_not_given_again(table, journal, open_table):
    host = table.snapshot.evening.host
    table.hosting.end_game(host)
    table.history.delete(host, 2)
    table.close()
    zero(journal, next(n for n, held in pages_of(journal).items() if held[0] == "sqlite_sequence"))
    table = open_table()
    table.play.start(host)
    assert table.snapshot.evening.game_on_table > 2


@pytest.fixture
def long_history(monkeypatch):
    monkeypatch.setattr(recovery, "SMALL", 0)


def test_damage_that_is_met_while_serving_is_repaired_and_the_game_goes_on(
    table, journal, open_table, long_history
):
    before = views(table)
    DAMAGE["old game"](journal)
    table = open_table()
    assert not table.snapshot.machine.troubles
    with pytest.raises(NotSaved, match="being repaired"):
        table.history.entries()
    table.tick()
    assert (views(table), numbers(table)) == (before, [])
    assert str(table.snapshot.machine.troubles["journal"]) == (
        "The saved games were damaged, and have been repaired. 1 game is saved."
        " Games lost, by number: 1. The damaged journal is kept as damaged-1.sqlite3."
    )
    play_on(table, random.Random(1))
    table = open_table()
    assert (numbers(table), table.snapshot.machine.troubles) == ([2], {})


def test_a_long_history_starts_and_plays_on_whichever_table_is_damaged(
    table, journal, tmp_path, long_history
):
    before = views(table)
    table.close()
    for page, (name, games) in pages_of(journal).items():
        if 2 in games or name == "evenings":
            continue
        folder = shutil.copytree(journal.parent, tmp_path / f"{name}-{page}")
        zero(folder / FILE_NAME, page)
        with closing(Table(folder, pace=Pace.INSTANT, clock=table.clock)) as started:
            assert views(started) == before, name
            try:
                play_on(started, random.Random(1))
            except NotSaved:
                started.tick()
                play_on(started, random.Random(1))
            assert started.snapshot.view()["outcome"], name


def test_a_repair_that_loses_the_game_in_play_opens_the_lobby(table, journal):
    running("UPDATE games SET names = '[' WHERE id = 2")(journal)
    with pytest.raises(NotSaved, match="being repaired"):
        table.history.look_up(2)
    table.tick()
    assert (table.snapshot.playing, numbers(table)) == (None, [1])
    table.play.start(table.snapshot.evening.host)
    assert table.snapshot.evening.game_on_table == 3


def test_an_export_that_meets_damage_is_an_error_and_the_next_one_is_whole(
    table, journal, open_table, long_history
):
    host = table.snapshot.evening.host
    play_on(table, random.Random(1))
    table.play.start(host)
    table.close()
    running("UPDATE steps SET told = '[' WHERE game = 1 AND number = 3")(journal)
    table = open_table()
    client, address = create_app(table).test_client(), f"/api/history?code={CODE}"
    assert client.get(address).status_code == 503
    table.tick()
    assert [game["number"] for game in client.get(address).json["games"]] == [2]
    assert table.snapshot.in_game


def test_a_restart_repairs_damage_that_was_met(table, journal, open_table, long_history):
    DAMAGE["old game"](journal)
    with pytest.raises(NotSaved):
        table.history.entries()
    assert "Games lost, by number: 1." in str(open_table().snapshot.machine.troubles["journal"])


def test_a_newer_release_s_log_is_left_untouched(journal, tmp_path):
    running(f"PRAGMA user_version = {VERSION + 1}")(journal)
    copy = shutil.copytree(journal.parent, tmp_path / "killed") / FILE_NAME
    before = kept(copy)
    with pytest.raises(Refused, match="newer release"):
        Table(copy.parent)
    assert before[1]
    assert kept(copy) == before


def test_a_journal_in_use_is_left_untouched(journal):
    before = kept(journal)
    with pytest.raises(Refused, match="Another companion"):
        Table(journal.parent)
    assert kept(journal) == before
