import random
import time
from contextlib import closing
from itertools import cycle

import pytest

from companion.table import Table
from companion.table.preferences import Pace
from tests.support.moves import begin, play_on, views
from tests.support.records import a_few_setups, label
from tests.support.tables import Clock, end_pauses
from web.app import create_app

YEAR = 365 * 24 * 3600


@pytest.mark.parametrize("setup", list(a_few_setups())[1::3], ids=label)
@pytest.mark.parametrize("years", [-55, 30])
def test_a_wall_clock_that_jumps_ends_no_pause_and_keeps_the_history_in_order(
    tmp_path, monkeypatch, setup, years
):
    today, dice = time.time(), random.Random(1)
    wall, jumps = [today], cycle([today + years * YEAR, today])
    monkeypatch.setattr(time, "time", lambda: wall[0])
    with closing(Table(tmp_path, pace=Pace.QUICK, clock=Clock())) as table:
        host = begin(table, setup)
        while table.snapshot.in_game:
            pause, before, wall[0] = table.snapshot.pause, views(table), next(jumps)
            table.tick()
            assert (table.snapshot.pause, views(table)) == (pause, before)
            if pause or table.snapshot.playing.closing:
                end_pauses(table)
            else:
                play_on(table, dice, 1)
        wall[0] = today + years * YEAR
        table.play.start(host)
        end_pauses(table)
        before = views(table)
    with closing(Table(tmp_path, pace=Pace.INSTANT)) as table:
        assert views(table) == before
        table.hosting.end_game(host)
        assert [entry.number for entry in table.history.entries()] == [2, 1]
        client = create_app(table).test_client()
        assert client.get(f"/history?code={table.snapshot.evening.code}").status_code == 200
