import os
from contextlib import closing

import pytest
from hypothesis import settings

from companion.table import Table
from companion.table.preferences import Pace
from tests.support.browser import Devices, chromium
from tests.support.server import Served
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


@pytest.fixture
def serve(tmp_path_factory):
    """Starts the real server process, with any extra flags."""
    started = []

    def serve(*flags, **settings):
        started.append(Served(tmp_path_factory.mktemp("served"), *flags, **settings))
        return started[-1]

    yield serve
    for served in started:
        served.kill()
        assert not [line for line in served.output if "Traceback" in line or "Error at" in line]


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def devices(browser):
    with closing(Devices(browser)) as devices:
        yield devices
    assert not devices.faults


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a test that skips has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
