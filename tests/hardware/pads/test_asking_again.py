import pytest

from companion.script import WrongMoment
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.tables import board


def test_cleared_answers_stay_cleared_after_a_restart(at_prompt, open_table):
    table, _ = at_prompt("vote")
    old = table.snapshot.prompt(2).id
    table.play.answer(Pad(2), old, "reject")
    table.play.ask_again(HOST_PAD)
    new = table.snapshot.prompt(2).id
    table = open_table()
    assert (board(table)["answers_in"], table.snapshot.prompt(2).id) == (0, new)
    with pytest.raises(WrongMoment):
        table.play.answer(Pad(2), old, "reject")
