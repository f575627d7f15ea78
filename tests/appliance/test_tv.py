"""A TV that is plugged into a running machine, and unplugged again."""

import pytest
import zxingcpp

from tests.appliance import radios
from tests.appliance.machine import BOOT
from tests.appliance.table import Table

pytestmark = pytest.mark.xdist_group("restarts")

CURIOUS_PAGE = f"""
<body onload="fetch('/loaded')">
<iframe src="/another-page"></iframe><img src="http://{radios.HOTSPOT_ADDRESS}:9000/another-machine">
"""


@pytest.fixture(scope="module")
def table(booted):
    with booted("tv", tv=False) as machine:
        yield Table.of(machine)


def browsers(machine):
    return machine.attempt("pgrep 'cage|chromium'")[1].split()


def join_link_on_screen(table):
    codes = zxingcpp.read_barcodes(table.machine.screenshot("tv"))
    return any(
        each.text == f"http://{radios.HOTSPOT_ADDRESS}:8080/J/{table.code}" for each in codes
    )


def has_left_the_lobby(machine):
    """The hotspot's QR code has gone, and the screen is not blank."""
    screen = machine.screenshot("game")
    has_hotspot = any(each.text.startswith("WIFI:") for each in zxingcpp.read_barcodes(screen))
    return not has_hotspot and sum(screen.convert("L").histogram()[200:]) > 5000


def test_with_no_tv_there_is_no_browser(table):
    table.machine.until(lambda: radios.hotspot_is_up(table.machine), "the hotspot", radios.CHANGE)
    assert not browsers(table.machine)


def test_a_tv_that_is_plugged_in_shows_the_table_page_and_follows_it(table):
    machine = table.machine
    machine.ask("plug_tv", True)
    machine.until(lambda: join_link_on_screen(table), "the table page", BOOT, every=5)
    empty = machine.screenshot("empty")
    width, height = empty.size
    corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)]
    assert all(max(empty.getpixel(corner)) < 80 for corner in corners), "It is not full screen."
    assert not has_left_the_lobby(machine)
    table.join(["Ann", "Ben", "Cy", "Di", "Ed"])
    table.start(roles="dealt", night=False)
    table.play_to_the_vote_on([1, 2])
    machine.until(lambda: has_left_the_lobby(machine), "the game on the screen", BOOT, every=5)


def test_no_keyboard_mouse_or_pad_reaches_the_browser(table):
    machine = table.machine
    assert machine.shell("ls /dev/input/event*")
    opened = machine.shell(
        f"for p in {' '.join(browsers(machine))}; do ls -l /proc/$p/fd || :; done"
    )
    assert "/dev/dri/card" in opened
    assert "/dev/input" not in opened


def test_the_browser_stops_when_the_tv_is_unplugged(table):
    table.machine.ask("plug_tv", False)
    table.machine.until(lambda: not browsers(table.machine), "the browser to stop")


def test_the_browser_opens_no_other_page_and_reaches_no_other_address(table):
    machine = table.machine
    (machine.folder / "shared/table.html").write_text(CURIOUS_PAGE)
    machine.shell("""
        systemd-run --unit=pages python3 -u -m http.server --directory /mnt 9000
        echo http://127.0.0.1:9000/table.html >/run/resistance-companion/table-page
    """)
    machine.ask("plug_tv", True)
    asked = "journalctl --output=cat --unit=pages"
    machine.until(lambda: "/loaded" in machine.shell(asked), "the page to load", BOOT, every=5)
    assert "/another" not in machine.shell(asked)
