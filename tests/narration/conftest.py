import logging

import pytest

from companion.table.preferences import Pace
from tests.support.room import Room


@pytest.fixture
def open_room(open_table, caplog):
    caplog.set_level(logging.INFO, "companion.narrator")

    def open_room(pace=Pace.DRAMATIC, speaker=True):
        return Room(open_table(pace, seed=1), caplog, speaker)

    return open_room


@pytest.fixture
def room(open_room):
    return open_room()
