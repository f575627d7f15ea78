"""The Resistance, plain and with every module."""

from companion.games.resistance.modules.characters.cards import Character
from companion.messages import msg, verbatim
from tests.support.routes.steps import SEATS, asked, holding, start
from tests.support.screens import Stop
from tests.support.tables import (
    NAMES,
    answer,
    answer_all,
    board,
    count_answers,
    end_pauses,
    play_until,
    propose,
)

EVERY_VARIANT = {
    "targeting": True,
    "plots": True,
    "inquisitor": True,
    "characters": [character.value for character in Character],
}


def go_on_to(table, event):
    while (board(table)["showing"] or {}).get("event") != event:
        table.presenter.end_pause(table.snapshot.pause.id)


def first_round(tour):
    table = tour.table
    start(tour, roles="dealt", votes="open")
    yield from tour.both("ready")
    yield from holding(tour, "role", tour.host)
    answer_all(table, "ready")
    yield from tour.both("night")
    script = ((msg("Everyone, close your eyes."), 2), (msg("Everyone else, close your eyes."), 5))
    table.presenter.hand_over_script(table.snapshot.pause.id, script)
    yield from tour.both("night-script")
    end_pauses(table)
    table.drafts.choose(tour.host, table.snapshot.prompt(1).id, [1, 2])
    yield from tour.both("team")
    yield tour.phone("team-watched", tour.token(2))
    propose(table)
    end_pauses(table)
    answer(table, 2, "reject")
    table.presenter.caption(msg("Vote on the team"))
    yield from tour.both("vote")
    yield tour.phone("vote-cast", tour.token(2))
    table.presenter.caption(None)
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
    table.presenter.caption(verbatim(*tour.typed("One card to go.")))
    yield from tour.both("cards-turning")
    table.presenter.caption(None)
    go_on_to(table, "mission_ended")
    yield from tour.both("mission-failed")
    end_pauses(table)
    yield from tour.both("spies-win")
    table.play.start(tour.host)
    play_until(table)
    yield from tour.both("resistance-wins")


def seat_ten(tour):
    """The routes below count on the deal and the draws of a full table."""
    for name in [*tour.names, *tour.typed(*NAMES[len(tour.names) :])]:
        tour.table.lobby.join(name)


def missions_played(table):
    return sum(map(bool, board(table)["results"]))


def crowding_move(table, prompt, spies):
    """Save the plot cards for a fifth mission, spread out, and give the first spy most looks."""
    now, played = board(table), missions_played(table)
    if prompt.name == "team":
        return sorted(prompt.options, key=lambda seat: seat not in spies)[: prompt.count]
    if prompt.name == "card":
        return "fail" if played in (1, 2) else "success"
    if prompt.name == "was_commander":
        return "no"
    if now["window"]:
        enough = prompt.name == "no_confidence" and now["rejections"]
        return "play" if played == 4 and not enough else "pass"
    holders = [held["seat"] for held in now["plots"]]
    if prompt.name == "take_from":
        return max(prompt.options, key=holders.count)
    if prompt.name == "give_plot" and now["drawn"][0] not in ("overheard", "open_up"):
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
            yield "open_card" if now["asking"] == "card" and now["waiting_for"] else now["asking"]
            for seat, prompt in asked(table).items():
                answer(table, seat, crowding_move(table, prompt, spies))
            count_answers(table)


def variants(tour):
    table = tour.table
    seat_ten(tour)
    table.play.prepare(tour.host, "resistance", {"roles": "dealt", **EVERY_VARIANT})
    for fold in ("more", "variants"):
        tour.phone("variants", tour.host).page.locator(f"[data-key$={fold}] > summary").click()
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
            yield tour.phone(moment, tour.token(board(table)["waiting_for"][0]))
    number = table.snapshot.playing.setup.number
    yield tour.visit("debrief-sealed", f"/history/{number}")
    table.unmasking.unseal(tour.host, number)
    yield tour.visit("enter-roles", f"/history/{number}")
    characters = ["false_commander", "deep_cover", "blind_spy", None, "commander", "body_guard"]
    seats = {role: at for at, role in enumerate(characters, 1) if role}
    table.unmasking.mark(tour.host, spies, seats)
    yield tour.tv("debrief")
    stop = tour.visit("debrief", f"/history/{number}")
    stop.page.locator(".story > summary").click()
    stop.page.locator(".review > summary").click()
    yield stop
    yield tour.visit("own-card", "/card")
    yield tour.visit("past-games", "/history")
