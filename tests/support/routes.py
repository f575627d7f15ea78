"""The routes of the tour in screens.py. Each starts at an empty table."""

from companion.games.exploit.pieces import ROLES_OF
from companion.games.resistance.pieces import Character
from companion.table.state.snapshot import Hotspot
from tests.support.browser import pick
from tests.support.screens import Stop
from tests.support.tables import NAMES, answer, answer_all, board, end_pauses, play_until, propose

SEATS = range(1, 11)
EVERY_VARIANT = {
    "targeting": True,
    "plots": True,
    "inquisitor": True,
    "characters": [character.value for character in Character],
}


def seat_everyone(tour):
    for name in tour.names[len(tour.table.snapshot.evening.players) :]:
        tour.table.lobby.join(name)


def start(tour, **options):
    seat_everyone(tour)
    tour.table.play.start(tour.host, "resistance", {"first_leader": 1, **options})
    end_pauses(tour.table)


def go_on_to(table, event):
    while (board(table)["showing"] or {}).get("event") != event:
        table.presenter.end_pause(table.snapshot.pause.id)


def holding(tour, name, token):
    """With the secrets held open."""
    page = tour.phone(name, token).page
    page.locator("[data-hold]").focus()
    page.keyboard.down("Space")
    yield Stop(name, page)
    page.keyboard.up("Space")


def getting_in(tour):
    table = tour.table
    yield tour.address("door", "/")
    yield tour.address("code-wanted", "/table")
    yield tour.phone("join")
    yield from tour.sheet("everyone-here", "together")
    table.lobby.join(tour.names[0])
    yield from tour.both("too-few")
    table.status.set_address(table.snapshot.address, Hotspot("Resistance", "a long password"))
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


def first_round(tour):
    table = tour.table
    start(tour, roles="dealt", votes="open")
    yield from tour.both("ready")
    yield from holding(tour, "role", tour.host)
    answer_all(table, "ready")
    yield from tour.both("night")
    script = (("Everyone, close your eyes.", 2), ("Spies, open your eyes.", 5))
    table.presenter.hand_over_script(table.snapshot.pause.id, script)
    yield from tour.both("night-script")
    end_pauses(table)
    table.drafts.choose(tour.host, table.snapshot.prompt(1).id, [1, 2])
    yield from tour.both("team")
    yield tour.phone("team-watched", tour.token(2))
    propose(table)
    end_pauses(table)
    answer(table, 2, "reject")
    table.presenter.caption("Vote on this team.")
    pick(tour.phone("vote", tour.host).page, "Approve")
    yield from tour.both("vote")
    yield tour.phone("vote-cast", tour.token(2))
    table.presenter.caption("")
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
        table.presenter.end_pause(table.snapshot.pause.id)
    table.presenter.caption("One card to go.")
    yield from tour.both("cards-turning")
    table.presenter.caption("")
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
    table.status.report("speaker", "The speaker is not working. Read the captions aloud.")
    for stop in tour.sheet("host-menu-in-game", "menu", tour.host):
        yield stop
        stop.page.get_by_role("button", name="End the game").click()
        yield Stop("sure", stop.page)
        stop.page.keyboard.press("Escape")
    table.devices.claim(table.devices.admit(), tour.names[2])
    table.hosting.take_over(tour.token(2))
    yield from tour.both("alerts")
    table.hosting.object_to_takeover(tour.host)
    table.hosting.set_paused(tour.host, True)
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


def seat_ten(tour):
    """The routes below count on the deal and the draws of a full table."""
    for name in [*tour.names, *NAMES[len(tour.names) :]]:
        tour.table.lobby.join(name)


def missions_played(table):
    return sum(map(bool, board(table)["results"]))


def asked(table):
    """The seats that have yet to answer, with their prompts."""
    now = table.snapshot
    prompts = {seat: now.prompt(seat) for seat in SEATS[: len(now.evening.players)]}
    return {seat: prompt for seat, prompt in prompts.items() if prompt and not prompt.answered}


def crowding_move(table, prompt, spies):
    """Save the plot cards for a fifth mission, spread out, and give the first spy most looks."""
    now, played = board(table), missions_played(table)
    if prompt.name == "team":
        return sorted(prompt.options, key=lambda seat: seat not in spies)[: prompt.count]
    if prompt.name == "card":
        return "fail" if played in (1, 2) else "success"
    if now["window"]:
        enough = prompt.name == "no_confidence" and now["rejections"]
        return "play" if played == 4 and not enough else "pass"
    holders = [held["seat"] for held in now["plots"]]
    if prompt.name == "take_from":
        return max(prompt.options, key=holders.count)
    if prompt.name == "give_plot" and now["resolving"] not in ("overheard", "open_up"):
        # The first holder gets a second card, so that there is a choice of one to take.
        if len(holders) == 1 and holders[0] in prompt.options:
            return holders[0]
        return min(prompt.options, key=holders.count)
    return spies[0] if prompt.of_seats and spies[0] in prompt.options else prompt.options[0]


def moments(table, spies):
    """Play to the end, yielding the name of each event shown and each prompt opened."""
    while table.snapshot.in_game:
        now = board(table)
        if pause := table.snapshot.pause:
            yield now["showing"] and now["showing"]["event"]
            table.presenter.end_pause(pause.id)
        else:
            yield "open_card" if now["in_spotlight"] else now["asking"]
            for seat, prompt in asked(table).items():
                answer(table, seat, crowding_move(table, prompt, spies))


def variants(tour):
    table = tour.table
    seat_ten(tour)
    table.play.prepare(tour.host, "resistance", {"roles": "dealt", **EVERY_VARIANT})
    tour.phone("variants", tour.host).page.locator("main summary", has_text="Variants").click()
    yield from tour.both("variants")
    start(tour, roles="dealt", **EVERY_VARIANT)
    now = table.snapshot
    dealt = {seat: now.view(now.viewer(tour.token(seat)))["secrets"] for seat in SEATS}
    spies = [seat for seat in SEATS if dealt[seat]["side"] == "spies"]
    spies.sort(key=lambda seat: dealt[seat]["character"] != "false_commander")
    # Each layout once, after so many missions: the later, the more cards are held.
    for_the_phone = {"mission": 0, "give_plot": 0, "take_plot": 0, "look": 0}
    for_the_phone |= {"no_confidence": 3, "assassinate": 5}
    for_the_tv = {"plot_offered": 3, "give_plot": 4, "plot_taken": 0, "team": 4}
    for_the_tv |= {"vote_counted": 3, "no_confidence": 4, "open_card": 4}
    for_the_tv |= {"cards_turned": 4, "assassinate": 5}
    for moment in moments(table, spies):
        played, seats = missions_played(table), list(asked(table))
        if moment in for_the_phone and played >= for_the_phone[moment]:
            del for_the_phone[moment]
            yield tour.phone(f"plots-{moment}", tour.token(seats[0]))
        if moment in for_the_tv and played >= for_the_tv[moment]:
            del for_the_tv[moment]
            yield tour.tv(f"plots-{moment}")
        if moment == "vote" and played == 4 and len(seats) > 2 and not board(table)["rejections"]:
            yield from tour.both("after-opinions", tour.token(seats[0]))
            page = tour.phone("plots-held", tour.host).page
            page.locator("#tracks summary").click()
            yield Stop("plots-held", page)
            page.locator("#tracks summary").click()
        if moment == "shot_fired":
            yield from holding(tour, "dossier", tour.token(spies[0]))
            yield from tour.sheet("plot-history", "history", tour.host)
    assert not (missed := for_the_phone | for_the_tv), f"The game never came to {list(missed)}."


def debrief(tour):
    table, spies = tour.table, [1, 2, 3, 4]
    seat_ten(tour)
    start(tour, check_in=True, **EVERY_VARIANT)
    answer_all(table, "resistance")
    end_pauses(table)
    yield from tour.both("misdeal")
    for seat in spies:
        answer(table, seat, "spies")
    answer_all(table, "resistance")
    for moment in moments(table, spies):
        if moment == "card" and missions_played(table) == 1:
            answer(table, spies[-1], "success")
        if moment == "was_commander":
            yield tour.phone(moment, tour.token(board(table)["named"]))
    number = table.snapshot.playing.setup.number
    yield tour.visit("debrief-sealed", f"/history/{number}")
    table.history.unseal(tour.host, number)
    yield tour.visit("enter-roles", f"/history/{number}")
    roles = ["false_commander", "deep_cover", "blind_spy", "spies", "commander", "body_guard"]
    roles += ["resistance"] * 4
    table.history.enter(tour.host, number, {str(at): role for at, role in enumerate(roles, 1)})
    yield tour.tv("debrief")
    stop = tour.visit("debrief", f"/history/{number}")
    stop.page.locator(".deduction summary").nth(1).click()
    yield stop
    yield tour.visit("past-games", "/history")


def identity_of(tour, seat):
    now = tour.table.snapshot
    return now.view(now.viewer(tour.token(seat)))["secrets"]["identity"]


def exploit(tour):
    table = tour.table

    def move(*values):
        for value in values:
            answer_all(table, value)
            end_pauses(table)

    for name in tour.names[:8]:
        table.lobby.join(name)
    pirates = ["Quartermaster Morgan", "Bosun", "Cook", "Gunner", "Lookout", "Navigator"]
    options = {"first_player": 1, "identity_names": [*pirates, "Surgeon", "Rigger", "Stowaway"]}
    table.play.prepare(tour.host, "exploit", options)
    stop = tour.phone("exploit-lobby", tour.host)
    stop.page.locator("main details").evaluate_all("all => all.forEach((at) => at.open = true)")
    yield stop
    table.play.start(tour.host, "exploit", options)
    end_pauses(table)
    move("ready")
    yield tour.phone("exploit-action", tour.host)
    move("scour", "believe", "draw", "done")
    # Seat 1 goes on to see the card of everyone who bluffs.
    for seat in (2, 3, 4):
        move("spy" if "spy" not in ROLES_OF[identity_of(tour, seat)] else "assassinate", 8)
        if seat == 4:
            yield from tour.both("exploit-challenge")
        answer(table, 1, "liar")
        move("believe")
    for stop in holding(tour, "exploit-notebook", tour.host):
        yield stop
        assert stop.page.locator("#dossier").bounding_box()["y"] >= 0, "Its top is cut off."
    for seat in (5, 6, 7, 8):
        move("accuse", 1)
        if seat == 8:
            yield from tour.both("exploit-guess", tour.token(seat))
        move(identity_of(tour, seat))
    yield from tour.both("exploit-winner")
    number = table.snapshot.playing.setup.number
    table.history.unseal(tour.host, number)
    yield tour.tv("exploit-debrief")
    yield tour.visit("exploit-debrief", f"/history/{number}")


def zoomed_out(stop):
    """A map that is zoomed in runs off the screen on purpose."""
    stop.page.locator(".pad[data-ui-zoomed]").wait_for()
    stop.page.get_by_label("Zoom out").evaluate("at => { for (let n = 8; n--; ) at.click(); }")
    return stop


def specter_ops(tour):
    table = tour.table

    def move(seat, *values):
        for value in values:
            answer(table, seat, value)
            end_pauses(table)

    for name in tour.names[:5]:
        table.lobby.join(name)
    yield tour.visit("boards", "/boards")
    yield tour.visit("board-editor", "/boards/edit")
    table.play.start(tour.host, "specter_ops", {"agent": 1})
    end_pauses(table)
    for seat, hunter in enumerate(("puppet", "beast", "prophet"), 2):
        move(seat, hunter)
    move(1, "blue_jay")
    yield zoomed_out(tour.phone("specter-equipment", tour.host))
    move(1, ["smoke_grenade", "flash_bang", "stealth_field"], "gun", "pass", "pass")
    yield zoomed_out(tour.phone("specter-move", tour.host))
    move(1, "N5", "pass")
    yield zoomed_out(tour.phone("specter-hunt", tour.token(2)))
    yield tour.tv("specter-hunt")
    while table.snapshot.in_game:
        seat, prompt = next(iter(asked(table).items()))
        # The agent waits on the road, and the hunters drive up to him.
        wishes = ("pass", "N5", "puppet:drive:M9", "beast:walk:N9", "attack:agent")
        move(seat, next((w for w in reversed(wishes) if w in prompt.options), prompt.options[0]))
    number = table.snapshot.playing.setup.number
    table.history.unseal(tour.host, number)
    yield tour.tv("specter-debrief")
    yield tour.visit("specter-debrief", f"/history/{number}")


ROUTES = [
    getting_in,
    first_round,
    last_round,
    trouble,
    one_device,
    variants,
    debrief,
    exploit,
    specter_ops,
]
