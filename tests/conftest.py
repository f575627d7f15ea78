import pytest
from hypothesis import settings

from companion.table import Table
from companion.table.snapshot import Pace
from tests.support.tables import Clock

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_table(tmp_path, clock):
    """Opens a table on this test's data folder. Opening it again is a restart."""
    opened = []

    def open_table(pace=Pace.INSTANT, **settings):
        if opened:
            opened.pop().close()
        opened.append(Table(tmp_path / "data", pace=pace, clock=clock, **settings))
        return opened[0]

    yield open_table
    for table in opened:
        table.close()


@pytest.fixture
def table(open_table):
    return open_table(code="BCDFG", seed=1)
