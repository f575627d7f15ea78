"""Screens that belong to no one game."""

from companion.narration.playback.line_player import TROUBLES
from companion.table.machine.state import Audio, Hotspot
from companion.table.play.night_only import Numbers
from tests.support.routes.steps import seat_everyone, start
from tests.support.screens import Stop
from tests.support.server import CODE
from tests.support.tables import (
    answer,
    board,
    end_pauses,
    play_until,
    propose,
    reject_five_teams,
    win_as_spies,
)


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
    table.lobby.join(tour.names[0])
    yield from tour.both("too-few")
    table.status.set_address(
        table.snapshot.machine.address, Hotspot(*tour.typed("Safehouse", "a long password"))
    )
    yield tour.tv("hotspot")
    table.status.set_address(table.snapshot.machine.address)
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
    stop = tour.phone("latecomer")
    yield stop
    yield from tour.sheet("which-seat", "menu")
    stop.page.locator("main summary").click()
    yield Stop("deal-me-in", stop.page)
    late = table.devices.admit()
    table.latecomers.deal_in_next(late, *tour.typed("Zebediah Winterbourn"))
    yield tour.phone("dealt-in-next", late)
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
    tour.table.lobby.join_several(tour.names)
    start(tour, roles="dealt")
    yield tour.phone("pass-to", tour.host)
    play_until(tour.table, "vote")
    yield tour.phone("pass-to-vote", tour.host)
    tour.table.devices.uncover(tour.host, tour.names[0])
    yield tour.phone("passed-vote", tour.host)
    tour.table.hosting.end_game(tour.host)
    start(tour, roles="dealt", votes="open")
    play_until(tour.table, "vote")
    answer(tour.table, 1, "approve")
    yield tour.phone("open-vote-together", tour.host)
    yield from tour.sheet("who-has-the-screen", "holders", tour.host)
    tour.table.narration.teach(tour.host)
    yield tour.phone("practice", tour.host)


def just_the_night(tour):
    table, stranger = tour.table, tour.table.devices.admit()
    table.status.set_audio(Audio.WANTED)
    table.night.choose(
        stranger, {"characters": ["commander", "body_guard", "deep_cover"]}, Numbers(7)
    )
    yield tour.address("night-set-up", f"/night?code={CODE}")
    table.night.begin(stranger)
    table.night.hold(stranger, True)
    yield tour.address("night-paused", f"/night?code={CODE}")


def regulars(tour):
    table = tour.table
    for _ in range(2):
        start(tour, roles="dealt")
        win_as_spies(table)
    table.hosting.end_game(tour.host)
    table.setups.save(tour.host, *tour.typed("Thursdays at Morgans"))
    yield from tour.both("standings")
    yield tour.visit("standings-page", f"/history?code={CODE}")
    table.hosting.new_evening(tour.host)
    yield tour.phone("front-door-regulars")
    table.lobby.join(tour.names[0])
    yield tour.phone("guest-regulars")


def full_bench(tour):
    table = tour.table
    seat_everyone(tour)
    names = tour.typed(*(f"Konstantina Wemberg{letter}" for letter in "ABCDEFGHIJ"))
    first, *_ = (table.latecomers.join_or_wait(name)[1] for name in names[:-1])
    table.latecomers.add_name(tour.host, names[-1])
    yield from tour.both("bench-lobby")
    start(tour, roles="dealt", votes="open", inquisitor=True)
    play_until(table, "vote")
    yield tour.phone("on-the-bench", first)
    yield tour.tv("bench-in-game")
    reject_five_teams(table)
    yield from tour.both("bench-sealed")
    table.unmasking.unmask(tour.host)
    end_pauses(table)
    yield from tour.both("bench-unmasked")
    table.latecomers.put_in(tour.host, tour.names[3])
    table.latecomers.sit_out(first, names[0])
    for stop in tour.sheet("bench-menu", "menu", tour.host):
        stop.page.locator("#bench").evaluate("at => at.scrollIntoView()")
        yield stop
    yield from tour.sheet("bench-guest-menu", "menu", first)
    table.hosting.end_game(tour.host)
    yield from tour.both("bench-swaps")
    table.play.prepare(tour.host, "specter_ops")
    tour.typed(table.snapshot.next_setup.options["board"].splitlines()[0])
    yield tour.tv("bench-of-fifteen")


def small_group(tour):
    for name in tour.names[:4]:
        tour.table.lobby.join(name)
    yield from tour.both("small-group")
    yield tour.phone("small-group-guest", tour.token(2))
