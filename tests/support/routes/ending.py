"""The end of a game on a phone: sides, the unmasking and the evidence left behind."""

from tests.support.routes.steps import start
from tests.support.tables import answer, answer_all, board, end_pauses, play_until, propose


def phone_ending(tour):
    table, seats = tour.table, range(1, len(tour.names) + 1)
    start(tour, votes="open")
    play_until(table, "team")
    for _ in range(3):
        propose(table)
        end_pauses(table)
        answer(table, 2, "approve")
        answer_all(table, "reject")
        end_pauses(table)
    yield tour.phone("arguing", tour.host)
    play_until(table, "card")
    answer(table, 2, "fail")
    play_until(table)
    yield from tour.sheet("evidence", "history", tour.host)
    table.unmasking.unmask(tour.host)
    yield tour.phone("which-side", tour.host)
    yield tour.phone("side-known", tour.token(2))
    for seat in seats:
        table.unmasking.give_side(tour.host, seat, "spies")
    yield tour.phone("sides-queried", tour.host)
    spies = range(2, 2 + board(table)["spy_count"])
    for seat in seats:
        table.unmasking.give_side(tour.host, seat, "spies" if seat in spies else "resistance")
    for _ in range(4):
        table.presenter.end_pause(table.snapshot.pause.id)
    yield tour.phone("seats-turning", tour.host)
    end_pauses(table)
    yield tour.phone("unmasked", tour.host)
