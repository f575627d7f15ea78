"""The routes of the tour in screens.py. Each starts at an empty table."""

from companion.table.snapshot import Hotspot
from tests.support.browser import pick
from tests.support.screens import Stop
from tests.support.tables import answer, answer_all, board, end_pauses, play_until, propose


def seat_everyone(tour):
    for name in tour.names[len(tour.table.snapshot.evening.players) :]:
        tour.table.lobby.join(name)


def start(tour, **options):
    seat_everyone(tour)
    tour.table.play.start(tour.host, "resistance", {"first_leader": 1, **options})
    end_pauses(tour.table)


def go_on_to(table, event):
    while (board(table)["showing"] or {}).get("event") != event:
        table.stage.end_pause(table.snapshot.pause.id)


def getting_in(tour):
    table = tour.table
    yield tour.address("door", "/")
    yield tour.address("code-wanted", "/table")
    yield tour.phone("join")
    yield from tour.sheet("everyone-here", "together")
    table.lobby.join(tour.names[0])
    yield from tour.both("too-few")
    table.stage.set_address(table.snapshot.address, Hotspot("Resistance", "a long password"))
    yield tour.tv("hotspot")
    table.stage.set_address(table.snapshot.address)
    seat_everyone(tour)
    yield from tour.both("lobby")
    yield tour.phone("guest-lobby", tour.token(2))
    yield from tour.sheet("host-menu", "menu", tour.host)
    yield from tour.sheet("guest-menu", "menu", tour.token(2))
    yield from tour.sheet("rules", "rules", tour.host)
    table.lobby.call_roll(tour.host)
    table.lobby.answer_roll(tour.token(2), tour.names[1])
    yield from tour.both("roll-call")


def first_round(tour):
    table = tour.table
    start(tour, roles="dealt", votes="open")
    yield from tour.both("ready")
    page = tour.phone("role", tour.host).page
    page.locator("[data-hold]").focus()
    page.keyboard.down("Space")
    yield Stop("role", page)
    page.keyboard.up("Space")
    answer_all(table, "ready")
    yield from tour.both("night")
    script = (("Everyone, close your eyes.", 2), ("Spies, open your eyes.", 5))
    table.stage.hand_over_script(table.snapshot.pause.id, script)
    yield from tour.both("night-script")
    end_pauses(table)
    table.choosing.choose(tour.host, table.snapshot.prompt(1).id, [1, 2])
    yield from tour.both("team")
    yield tour.phone("team-watched", tour.token(2))
    propose(table)
    end_pauses(table)
    answer(table, 2, "reject")
    table.stage.caption("Vote on this team.")
    pick(tour.phone("vote", tour.host).page, "Approve")
    yield from tour.both("vote")
    yield tour.phone("vote-cast", tour.token(2))
    table.stage.caption("")
    answer_all(table, "approve")
    yield from tour.both("votes-in")
    go_on_to(table, "vote_counted")
    yield from tour.both("approved")
    end_pauses(table)
    yield from tour.both("card")
    answer_all(table, "success")
    end_pauses(table)
    yield from tour.sheet("history", "history", tour.host)


def last_round(tour):
    table = tour.table
    start(tour, roles="box")
    for card in ("success", "fail", "fail", "success"):
        play_until(table, "card")
        answer_all(table, card)
    play_until(table, "vote")
    yield from tour.both("largest-team")
    play_until(table, "card")
    answer(table, 1, "fail")
    answer_all(table, "success")
    go_on_to(table, "cards_turned")
    while len((pile := board(table)["showing"])["cards"]) < pile["pile"] - 1:
        table.stage.end_pause(table.snapshot.pause.id)
    table.stage.caption("One card to go.")
    yield from tour.both("cards-turning")
    table.stage.caption("")
    go_on_to(table, "mission_ended")
    yield from tour.both("mission-failed")
    end_pauses(table)
    yield from tour.both("spies-win")
    table.play.start(tour.host)
    play_until(table)
    yield from tour.both("resistance-wins")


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
    table.stage.report("speaker", "The speaker is not working. Read the captions aloud.")
    for stop in tour.sheet("host-menu-in-game", "menu", tour.host):
        yield stop
        stop.page.get_by_role("button", name="End the game").click()
        yield Stop("sure", stop.page)
        stop.page.keyboard.press("Escape")
    table.devices.claim(table.devices.admit(), tour.names[2])
    table.hosting.take_over(tour.token(2))
    yield from tour.both("alerts")
    table.hosting.object_to_takeover(tour.host)
    table.hosting.hold(tour.host, True)
    yield from tour.both("paused")


def one_device(tour):
    tour.table.lobby.join_together(tour.names)
    start(tour, roles="dealt")
    yield tour.phone("pass-to", tour.host)
    play_until(tour.table, "vote")
    # A stream that opens covers the screen, so this comes after the page has settled.
    yield tour.phone("pass-to-vote", tour.host)
    tour.table.devices.uncover(tour.host, tour.names[0])
    yield tour.phone("passed-vote", tour.host)


ROUTES = [getting_in, first_round, last_round, trouble, one_device]
