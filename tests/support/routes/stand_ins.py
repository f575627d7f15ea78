"""A small table with stand-ins: the offer, their reasons, and a seat that is handed to one."""

from tests.support.screens import Stop
from tests.support.stand_ins import asking, play_on, stand_in_leads


def stand_ins(tour):
    table = tour.table
    for name in tour.names[:3]:
        table.lobby.join(name)
    yield tour.phone("offer", tour.host)
    table.stand_ins.choose(tour.host, 2)
    tour.typed("Radar", "Tango", "Domino")
    page = tour.phone("seated", tour.host).page
    page.locator("[data-key=stand-ins] summary").click()
    yield Stop("seated", page)
    yield tour.tv("seated")
    table.play.start_next(tour.host, {"votes": "open", "first_leader": 1})
    play_on(table, stand_in_leads)
    play_on(table, asking("vote"))
    yield from tour.both("reason")
    yield from tour.sheet("someone-leaves", "menu", tour.host)
