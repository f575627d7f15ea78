"""Screens that belong to no one game."""

from companion.narration.playback.line_player import TROUBLES
from companion.table.state.snapshot import Hotspot
from tests.support.routes.steps import seat_everyone, start
from tests.support.screens import Stop
from tests.support.tables import answer, board, end_pauses, play_until, propose


def getting_in(tour):
    table = tour.table
    yield tour.address("door", "/")
    yield tour.address("code-wanted", "/table")
    stop = tour.phone("join")
    yield stop
    stop.page.locator("main [name=name]").fill(" ")
    stop.page.locator("main .primary").press("Enter")
    stop.page.locator("#problem:not(:empty)").wait_for()
    yield Stop("refused", stop.page)
    stop.page.reload()
    yield from tour.sheet("everyone-here", "together")
    yield from tour.sheet("night-only", "night")
    table.lobby.join(tour.names[0])
    yield from tour.both("too-few")
    table.status.set_address(
        table.snapshot.address, Hotspot(*tour.typed("Safehouse", "a long password"))
    )
    yield tour.tv("hotspot")
    table.status.set_address(table.snapshot.address)
    seat_everyone(tour)
    yield from tour.both("lobby")
    yield tour.phone("guest-lobby", tour.token(2))
    yield from tour.sheet("host-menu", "menu", tour.host)
    yield from tour.sheet("guest-menu", "menu", tour.token(2))
    yield from tour.sheet("rules", "rules", tour.host)
    table.lobby.call_roll(tour.host)
    table.lobby.answer_roll(tour.token(2), tour.names[1])
    yield from tour.both("roll-call")


def trouble(tour):
    table = tour.table
    start(tour, votes="tokens")
    play_until(table, "team")
    for _ in range(4):
        propose(table)
        end_pauses(table)
        if board(table)["leader"] == 1:
            yield from tour.both("tally")
        answer(table, board(table)["leader"], 1)
        end_pauses(table)
    yield tour.tv("fifth-team")
    yield tour.phone("latecomer")
    yield from tour.sheet("which-seat", "menu")
    table.status.report("speaker", TROUBLES["output"])
    for stop in tour.sheet("host-menu-in-game", "menu", tour.host):
        yield stop
        stop.page.locator('dialog [data-post="/do/end-game"]').click()
        yield Stop("sure", stop.page)
        stop.page.keyboard.press("Escape")
    table.requests.claim(table.devices.admit(), tour.names[2])
    table.requests.take_over(tour.token(2))
    yield from tour.both("alerts")
    table.requests.object_to_takeover(tour.host)
    table.hosting.set_paused(tour.host, True)
    yield from tour.both("paused")


def one_device(tour):
    tour.table.lobby.join_together(tour.names)
    start(tour, roles="dealt")
    yield tour.phone("pass-to", tour.host)
    play_until(tour.table, "vote")
    yield tour.phone("pass-to-vote", tour.host)
    tour.table.devices.uncover(tour.host, tour.names[0])
    yield tour.phone("passed-vote", tour.host)
