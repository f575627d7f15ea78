import random

import pytest

from companion.games import GAMES
from companion.match.run import Run
from tests.support.moves import play_on, views
from tests.support.tables import seat


@pytest.fixture
def restart(open_table, monkeypatch):
    """Returns the new table, and how many times its script was resumed."""

    def restart():
        resumed, resume = [], Run.resume
        with monkeypatch.context() as patch:
            patch.setattr(Run, "resume", lambda *args: resumed.append(1) or resume(*args))
            return open_table(), len(resumed)

    return restart


def test_undos_add_nothing_to_a_restart(table, restart):
    host, dice = seat(table)[0], random.Random(1)
    table.play.start(host, "resistance")
    play_on(table, dice, 25)
    table.play.undo(host)
    table, plain = restart()
    step = table.snapshot.playing.step
    for _ in range(10):
        while table.snapshot.playing.step == step:
            play_on(table, dice, 1)
        table.play.undo(host)
        step = table.snapshot.playing.step
    before = views(table)
    table, cost = restart()
    assert (views(table), cost) == (before, plain)


@pytest.mark.parametrize("game", GAMES)
def test_a_restart_after_any_mix_of_undos_has_the_same_prompts(table, open_table, game):
    host, dice = seat(table)[0], random.Random(1)
    table.play.start(host, game)
    for _ in range(25):
        play_on(table, dice, dice.randrange(9))
        if table.snapshot.in_game and dice.random() < 0.3:
            table.play.ask_again(host)
        for _ in range(dice.randrange(3)):
            if table.snapshot.playing.undoable:
                table.play.undo(host)
        before = views(table), table.snapshot.playing.undoable
        table = open_table()
        assert (views(table), table.snapshot.playing.undoable) == before
