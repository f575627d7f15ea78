"""Steps that several routes take."""

from tests.support.screens import Stop
from tests.support.tables import end_pauses

SEATS = range(1, 11)


def seat_everyone(tour):
    for name in tour.names[len(tour.table.snapshot.evening.players) :]:
        tour.table.lobby.join(name)


def start(tour, **options):
    seat_everyone(tour)
    tour.table.play.start(tour.host, "resistance", {"first_leader": 1, **options})
    end_pauses(tour.table)


def holding(tour, name, token):
    """With the secrets held open."""
    page = tour.phone(name, token).page
    page.locator("[data-hold]").focus()
    page.keyboard.down("Space")
    yield Stop(name, page)
    page.keyboard.up("Space")


def asked(table):
    """The seats that have yet to answer, with their prompts."""
    now = table.snapshot
    prompts = {seat: now.prompt(seat) for seat in SEATS[: len(now.evening.players)]}
    return {seat: prompt for seat, prompt in prompts.items() if prompt and not prompt.answered}
