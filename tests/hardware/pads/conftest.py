from contextlib import closing

import pytest

from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.pads import Fingers, Hub
from tests.support.tables import play_until


@pytest.fixture
def fingers(table):
    fingers = Fingers(table)
    yield fingers
    fingers.pads.close()


@pytest.fixture
def at_prompt(open_table):
    """Five pads, led by the first, at a prompt that has been open for a while."""
    opened = []

    def at_prompt(prompt, pace=Pace.QUICK, since=1):
        table = open_table(pace, seed=1)
        for number in range(1, 6):
            table.lobby.sit(Pad(number))
        table.play.start(HOST_PAD, options={"first_leader": 1})
        play_until(table, prompt)
        opened.append(fingers := Fingers(table))
        fingers.wait(since)
        fingers.heard.clear()
        return table, fingers

    yield at_prompt
    for fingers in opened:
        fingers.pads.close()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with closing(Hub(tmp_path, monkeypatch)) as hub:
        yield hub
