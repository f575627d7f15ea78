import os
from functools import partial

import pytest

from companion.table.preferences import Pace
from tests.faults.clumsy import SLIPS, Club
from tests.support.machine import Machine
from tests.support.server import CODE

SEEDS = int(os.environ.get("CLUMSY_SEEDS", 2))


@pytest.mark.parametrize("pace", [Pace.QUICK, Pace.DRAMATIC])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_history_agrees_with_what_everyone_meant(
    open_table, clock, monkeypatch, caplog, seed, pace
):
    machine = Machine(partial(open_table, pace, code=CODE, seed=seed), clock, monkeypatch)
    club = Club(machine, f"{pace} {seed}")
    while club.evening < 3 or (club.made.keys() < SLIPS.keys() and club.evening < 20):
        club.play_an_evening(games=2)
    club.check_sides()
    assert (club.made.keys(), caplog.messages) == (SLIPS.keys(), [])
