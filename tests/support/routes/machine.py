"""The machine's page, and what the lobby says of the network."""

from pathlib import Path
from unittest.mock import Mock

from companion.appliance.doctor.running import examine
from companion.appliance.wifi import news_of
from companion.narration.playback.line_player import TROUBLES
from companion.table.machine.controls import Machine
from companion.table.machine.state import Hotspot
from tests.support.routes.steps import seat_everyone
from tests.support.screens import Stop
from tests.support.server import CODE
from web.layouts.alerts import machine_page

OTHERS = ["http://192.168.100.200:8000", "http://172.22.196.101:8000", "http://10.2.0.2:8000"]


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
    table.machine.fitted = Machine(
        lambda: examine(table.snapshot, Path(), {}, has_display=True), Mock(), Mock()
    )
    table.machine.tell_of_network(
        news_of("not joined", *tour.typed("Wilhelmina Wommersby Guests 5GHz"))
    )
    stop = tour.visit("machine", f"/machine?code={CODE}", machine_page)
    yield stop
    stop.page.locator("details").evaluate_all("all => all.forEach((at) => at.open = true)")
    yield Stop("machine-network", stop.page)
