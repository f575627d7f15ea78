"""A table that does not know the date takes it from its pages, or asks."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from companion.table.seating.requests import COUNTDOWN
from tests.support.browser import enter
from tests.support.screens import serving
from tests.support.server import CODE, HOST, eventually
from tests.support.tables import NAMES, seat, win_as_spies
from web.app import create_app

FRIDAY = 1_800_000_000
SHORT = {"width": 375, "height": 553}


@pytest.fixture
def table(open_table):
    """It has played a game and restarted, and has never known the date."""
    before = open_table(code=CODE, calendar=lambda: None)
    before.play.start(seat(before)[0], "resistance", {"roles": "dealt"})
    win_as_spies(before)
    return open_table(code=CODE, calendar=lambda: None)


@contextmanager
def opened(table, devices, path):
    with serving(create_app(table, hosts=[HOST])) as port:
        page = devices.open(SimpleNamespace(port=port), "about:blank", SHORT)
        page.add_init_script(f"Date.now = () => {FRIDAY}000")
        page.goto(f"{path}?code={CODE}")
        yield page
        table.close()


@pytest.mark.parametrize("path", ["/", "/table", "/history", "/night"])
def test_every_page_tells_the_table_its_date(table, devices, path):
    with opened(table, devices, path):
        assert eventually(table.evenings.date, "the date") == FRIDAY


@pytest.mark.parametrize("page", ["phone", "table", "away", "night", "machine"])
def test_no_date_is_taken_without_the_code(table, client, page):
    assert client.get(f"/live/{page}?code=ZZZZZ&time={FRIDAY}000").status_code == 403
    assert table.evenings.date() is None


@pytest.mark.parametrize(
    ("choice", "evenings", "seated"),
    [("Same evening", 0, 5), ("New evening, same seats", 1, 5), ("New evening, empty seats", 1, 0)],
)
def test_anyone_with_the_code_says_whether_it_is_the_same_evening(
    table, devices, choice, evenings, seated
):
    number = table.snapshot.evening.number
    with opened(table, devices, "/") as page:
        banner = page.locator("#alerts")
        expect(banner).to_contain_text("Is this still the same evening?")
        assert banner.bounding_box()["height"] < SHORT["height"] / 5
        enter(page, choice)
        if evenings:
            enter(page, "Yes")
        if not seated:
            expect(banner).to_contain_text("You have asked for a new evening.")
            table.clock.advance(COUNTDOWN)
            table.tick()
        expect(banner).to_be_empty()
        now = table.snapshot
        assert (now.evening.number - number, list(now.evening.names)) == (evenings, NAMES[:seated])
        assert bool(now.past.standings.tonight) == (not evenings)
