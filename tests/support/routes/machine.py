"""The machine's page, and what the lobby says of the network."""

from pathlib import Path
from unittest.mock import Mock

from companion.appliance.doctor.running import examine
from companion.appliance.wifi import news_of
from companion.messages import msg
from companion.narration.playback.line_player import TROUBLES
from companion.settings import default_values, parse
from companion.settings.editing import PAGE_KEYS
from companion.table.machine.controls import Machine
from companion.table.machine.installation import SettingsShown
from companion.table.machine.state import Hotspot
from tests.support.routes.steps import seat_everyone
from tests.support.screens import Stop
from tests.support.server import CODE
from web.layouts.alerts import machine_page

OTHERS = ["http://192.168.100.200:8000", "http://172.22.196.101:8000", "http://10.2.0.2:8000"]
OPEN_ALL = "all => all.forEach((at) => { at.removeAttribute('name'); at.open = true; })"


def machine(tour):
    table, address = tour.table, tour.table.snapshot.machine.address
    seat_everyone(tour)
    table.status.set_address(address, others=OTHERS)
    yield tour.tv("other-addresses")
    page = tour.phone("addresses", tour.host).page
    page.locator("[data-key=addresses] summary").click()
    yield Stop("addresses", page)
    hotspot = Hotspot(*tour.typed("Safehouse", "a long password"), small=True)
    table.status.set_address(address, hotspot)
    yield from tour.both("small-hotspot")

    table.status.set_address(address)
    table.status.report("speaker", TROUBLES["output"])
    (card,) = tour.typed("USB Audio Device, USB Audio; Direct hardware device")
    values = {key: default_values()[key] for key in PAGE_KEYS} | {"hotspot_always": False}
    values |= {"kind": "st7789", "card": card, "hotspot_name": hotspot.name}
    shown = SettingsShown(
        values, [card], parse('display.kind = "st7789"').pads_left_out, edited=True
    )
    table.machine.fitted = Machine(
        lambda: examine(table.snapshot, Path(), {}, has_display=True),
        Mock(),
        Mock(owner_code=lambda: "ABCD"),
        Mock(shown=lambda: shown, untold=lambda: None),
        wired=tuple(range(11)),
    )
    tour.typed("CE0", "CE1", "0x3C", "0x3D", "/dev/fb0", "/dev/fb1")
    table.machine.tell_of_network(
        news_of("not joined", *tour.typed("Wilhelmina Wommersby Guests 5GHz"))
    )
    stop = tour.visit("machine", f"/machine?code={CODE}", machine_page)
    yield stop
    page = stop.page
    page.locator("[data-field=owner]").fill("ABCD")
    page.keyboard.press("Enter")
    page.locator("#display").wait_for()
    page.locator("details").evaluate_all(OPEN_ALL)
    yield Stop("machine-settings", page)
    page.locator("[data-do=test-buttons] button").press("Enter")
    page.locator(".lamp").first.wait_for()
    table.trials.hear((10, 1), True, msg("Button test"))
    page.locator(".lamp.down").wait_for()
    yield Stop("button-test", page)
