"""Specter Ops, and its boards."""

from companion.games.specter_ops.boards import COLD_HARBOUR, template
from companion.table.play.custom_boards import name_of
from tests.support.routes.steps import asked
from tests.support.screens import Stop
from tests.support.tables import answer, end_pauses


def zoomed_out(stop):
    """A map that is zoomed in runs off the screen on purpose."""
    stop.page.locator(".pad[data-ui-zoomed]").wait_for()
    stop.page.locator('[data-zoom="-1"]').evaluate("at => { for (let n = 8; n--; ) at.click(); }")
    return stop


def one_round(stop):
    """Every round shows until the replay's script has loaded."""
    stop.page.locator("section[data-ui-when=now]").wait_for()
    return stop


def specter_ops(tour):
    table = tour.table

    def move(seat, *values):
        for value in values:
            answer(table, seat, value)
            end_pauses(table)

    for name in tour.names[:5]:
        table.lobby.join(name)
    tour.typed(name_of(COLD_HARBOUR), template().name)
    yield tour.visit("boards", "/boards")
    yield tour.visit("board-editor", "/boards/edit")
    table.play.start(tour.host, "specter_ops", {"agent": 1})
    end_pauses(table)
    for seat, hunter in enumerate(("puppet", "beast", "prophet"), 2):
        move(seat, hunter)
    move(1, "blue_jay")
    yield zoomed_out(tour.phone("specter-equipment", tour.host))
    move(1, ["smoke_grenade", "flash_bang", "stealth_field"], "gun", "pass", "pass")
    stop = zoomed_out(tour.phone("specter-move", tour.host))
    yield stop
    stop.page.locator(".orders button").press("Enter")
    yield Stop("specter-stay", stop.page)
    move(1, "N5", "pass")
    yield zoomed_out(tour.phone("specter-hunt", tour.token(2)))
    yield tour.tv("specter-hunt")
    move(2, "puppet:walk:K16", "pass", "pass")
    move(5, "gun:wait", "reveal", ["flash_bang", "smoke_grenade"])
    move(3, "beast:wait")
    move(4, "prophet:wait")
    move(1, "pass", "N5", "pass")
    move(5, "pass", "J19", "pass")
    yield zoomed_out(tour.phone("specter-on-foot", tour.token(2)))
    yield tour.tv("specter-traitor")
    while table.snapshot.in_game:
        seat, prompt = next(iter(asked(table).items()))
        # The agent waits on the road, and the hunters drive up to him.
        wishes = ("pass", "N5", "puppet:drive:M9", "beast:walk:N9", "attack:agent")
        move(seat, next((w for w in reversed(wishes) if w in prompt.options), prompt.options[0]))
    number = table.snapshot.playing.setup.number
    table.unmasking.unseal(tour.host, number)
    yield one_round(tour.tv("specter-debrief"))
    yield one_round(tour.visit("specter-debrief", f"/history/{number}"))
