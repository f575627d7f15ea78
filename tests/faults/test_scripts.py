import random
from dataclasses import replace

import pytest
from msgspec import structs

from companion.games import GAMES
from companion.match.referee import ScriptFailed
from tests.support.moves import begin, next_move, play_on, views
from tests.support.records import a_few_setups, label

pytestmark = pytest.mark.parametrize("setup", list(a_few_setups())[1::3], ids=label)


def fail(*_):
    raise ValueError("the ace is in seat 2")


@pytest.fixture
def broken(setup, monkeypatch):
    """While this list is not empty, the game's script raises whenever it is resumed."""
    broken = []

    def fragile(script):
        reply = None
        while not broken:
            try:
                reply = yield script.send(reply)
            except StopIteration as end:
                return end.value
        return fail()

    def set_up(players, options):
        board, script = setup.game.set_up(players, options)
        return board, fragile(script)

    monkeypatch.setitem(GAMES, setup.game.name, replace(setup.game, set_up=set_up))
    return broken


def test_a_script_that_raises_in_play_and_on_replay_loses_nothing(
    table, open_table, setup, broken, caplog
):
    host, dice = begin(table, setup), random.Random(1)
    while not table.snapshot.playing.undoable:
        play_on(table, dice, 1)
    broken.append(True)
    before = views(table)
    with pytest.raises(ScriptFailed):
        table.play.undo(host)
    with pytest.raises(ScriptFailed):
        table.play.answer(*next_move(table, dice))
    assert views(table) == before
    broken.clear()
    play_on(table, dice, 1)
    broken.append(True)
    with pytest.raises(ScriptFailed):
        play_on(table, dice)
    broken.clear()
    play_on(table, dice)
    after = views(table)
    assert views(open_table()) == after
    assert "ValueError" in caplog.text
    assert "ace is" not in caplog.text


def test_a_script_that_raises_at_a_restart_opens_the_lobby(table, open_table, setup, broken):
    begin(table, setup)
    broken.append(True)
    table = open_table()
    assert (table.snapshot.playing, len(table.history.entries())) == (None, 1)
    assert "could not be resumed" in str(table.snapshot.notice)


@pytest.mark.parametrize("hook", ["winners", "tell"])
def test_a_debrief_that_raises_stops_neither_the_ending_nor_a_restart(
    table, open_table, setup, monkeypatch, hook
):
    host = begin(table, setup)
    play_on(table, random.Random(1))
    table.unmasking.unseal(host, 1)
    debrief = structs.replace(setup.game.debrief, **{hook: fail})
    monkeypatch.setitem(GAMES, setup.game.name, replace(setup.game, debrief=debrief))
    table = open_table()
    table.play.start(host)
    play_on(table, random.Random(1))
    assert [bool(entry.outcome) for entry in table.history.entries()] == [True, True]
