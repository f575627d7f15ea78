"""The Resistance on the table page alone: the lesson, the fullest evidence and the unmasking."""

from tests.support.routes.resistance import EVERY_VARIANT, missions_played, moments, seat_ten
from tests.support.routes.steps import start
from tests.support.snapshots import steps_shown
from tests.support.tables import answer, answer_all, board, end_pauses, play_until


def steps_of(tour, told):
    """The table page at each step of a presentation, skipping those that look like the next."""
    table = tour.table
    while table.snapshot.pause:
        if name := told(table.snapshot):
            yield tour.tv(name)
        table.presenter.end_pause(table.snapshot.pause.id)


def unmasking_step(now):
    shown = steps_shown(now.unmasking)
    kind = shown[-1]["event"]
    if kind == "seat_turned":
        last = sum(step["event"] == kind for step in shown) == now.playing.setup.players
        return last and "all-turned"
    return kind


def lesson(tour):
    seat_ten(tour)
    tour.table.narration.teach(tour.host)
    yield from steps_of(tour, lambda now: f"lesson-{steps_shown(now.lesson)[-1]['topic']}")


def longest_game(tour):
    """Twenty-five proposals, with a timer running; then spies from the box, and a slip."""
    table = tour.table
    seat_ten(tour)
    table.narration.tune(tour.host, "discussion_minutes", 5)
    start(tour, roles="box", votes="open")
    play_until(table, "team")
    yield tour.tv("no-evidence")
    for proposal in range(1, 26):
        if proposal in (15, 25):
            yield tour.tv(f"choosing-{proposal}")
        leader = board(table)["leader"]
        answer(table, leader, list(range(1, table.snapshot.prompt(leader).count + 1)))
        end_pauses(table)
        answer(table, proposal % 10 + 1, "reject" if proposal % 5 == 0 else "approve")
        if proposal in (14, 25):
            yield tour.tv(f"voting-{proposal}")
        answer_all(table, "reject" if proposal % 5 else "approve")
        end_pauses(table)
        if board(table)["asking"] == "card":
            answer(table, 1, "fail" if missions_played(table) % 2 == 0 else "success")
            answer_all(table, "success")
            end_pauses(table)
    yield tour.tv("unmarked")
    table.unmasking.mark(tour.host, [2, 3, 4, 5])
    table.unmasking.unmask(tour.host)
    names = {"secret_told": "slip", "turning_point": "sabotage"}
    yield from steps_of(tour, lambda now: names.get(unmasking_step(now)))
    yield tour.tv("plain-summary")


def unmasking(tour):
    table = tour.table
    seat_ten(tour)
    start(tour, roles="dealt", **EVERY_VARIANT)
    spies = [s for s in range(1, 11) if table.snapshot.view(s)["secrets"]["side"] == "spies"]
    for moment in moments(table, spies):
        if moment == "shot_fired":
            yield tour.tv(moment)
    end_pauses(table)
    yield tour.tv("victory")
    table.unmasking.unmask(tour.host)
    yield from steps_of(tour, unmasking_step)
    yield tour.tv("summary")
