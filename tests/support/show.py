"""One whole game as the table page shows it, change by change, for pictures and measurements."""

from tests.support.routes.steps import asked, start
from tests.support.snapshots import steps_shown
from tests.support.tables import answer, board, count_answers

SABOTAGED = (2, 3, 5)
ARGUED_OVER = 3
"""This mission takes all five proposals."""


def whole_show(tour):
    """Yields the mission's number and a name after each change, from the deal to the summary."""
    table = tour.table
    start(tour, roles="dealt", votes="open")
    seats = range(1, len(tour.names) + 1)
    spies = [seat for seat in seats if table.snapshot.view(seat)["secrets"]["side"] == "spies"]
    while (now := table.snapshot).in_game:
        public = board(table)
        yield public["mission"], "night" if now.night else point_in_play(public)
        if now.pause:
            table.presenter.end_pause(now.pause.id)
        for seat, prompt in {} if now.pause else asked(table).items():
            answer(table, seat, move(public, seat, prompt, spies))
        count_answers(table)
    yield None, "victory"
    table.unmasking.unmask(tour.host)
    while (now := table.snapshot).pause:
        yield None, steps_shown(now.unmasking)[-1]["event"]
        table.presenter.end_pause(now.pause.id)
    yield None, "summary"


def point_in_play(public):
    showing = public["showing"]
    if not showing:
        return public["asking"]
    return "card_held" if showing.get("held") else showing["event"]


def move(public, seat, prompt, spies):
    sabotage = public["mission"] in SABOTAGED
    match prompt.name:
        case "team":
            from_leader = sorted(prompt.options, key=lambda at: (at - seat) % public["players"])
            loyal = [at for at in from_leader if at not in spies]
            return ([spies[public["mission"] % 2]] * sabotage + loyal)[: prompt.count]
        case "vote" if public["mission"] == ARGUED_OVER and public["rejections"] < 4:
            return "approve" if seat in public["team"][:2] else "reject"
        case "vote":
            return "reject" if seat in spies and seat not in public["team"] else "approve"
        case "card":
            return "fail" if seat in spies else "success"
    return "ready"
