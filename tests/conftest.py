import gc
import os
from contextlib import closing
from unittest.mock import patch

import pytest
from flask import Flask
from hypothesis import settings

from companion.table import Table
from companion.table.preferences import Pace
from tests.support.browser import Devices, chromium
from tests.support.server import Served
from tests.support.tables import Clock
from web.templating import CompiledTemplates

IN_REAL_TIME = "test_whole_game.py", "test_gamepads.py", "test_few_taps.py"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # Collecting less often saves a tenth of the suite's time.


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    """One folder of them for every app and server, which would each compile their own."""
    folder = tmp_path_factory.mktemp("templates")
    with patch.object(Flask, "jinja_options", {"bytecode_cache": CompiledTemplates(folder)}):
        yield folder


@pytest.fixture(scope="session")
def kept_sounds(tmp_path_factory):
    return tmp_path_factory.mktemp("sounds")


def pytest_itemcollected(item):
    needs_a_process = {"browser", "serve"} & set(item.fixturenames)
    if needs_a_process or item.path.parent.name in ("end_to_end", "faults"):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Workers take equal stretches of this list. Each stretch begins with its share of the long
    browser tests, those that run in real time first, so that no worker is left with one at the end.
    """
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    in_browser = [item for item in items if "browser" in item.fixturenames]
    others = [item for item in items if "browser" not in item.fixturenames]
    in_browser.sort(key=lambda item: item.path.name not in IN_REAL_TIME)
    items.clear()
    for worker in range(workers):
        start, end = (len(others) * at // workers for at in (worker, worker + 1))
        items += in_browser[worker::workers] + others[start:end]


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
def server_class():
    return Served


@pytest.fixture
def serve(server_class, tmp_path_factory, compiled_templates, kept_sounds):
    """Starts the real server process, with any extra flags."""
    started = []

    def serve(*flags, **settings):
        folder = tmp_path_factory.mktemp("served")
        (folder / "data").mkdir(mode=0o700)
        (folder / "data/templates").symlink_to(compiled_templates)
        (folder / "data/sounds").symlink_to(kept_sounds)
        started.append(server_class(folder, *flags, **settings))
        return started[-1]

    yield serve
    for served in started:
        served.kill()
        assert not [line for line in served.output if "Traceback" in line or "Error at" in line]


@pytest.fixture(scope="session")
def browser():
    """Few pages live long enough to repay the optimising of their scripts."""
    with chromium("--js-flags=--no-maglev --no-turbofan --single-threaded-gc") as browser:
        yield browser


@pytest.fixture
def devices(browser):
    with closing(Devices(browser)) as devices:
        yield devices
    assert not devices.faults


def failed_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    """A whole file may skip too."""
    return failed_if_skipped_in_ci((yield))
