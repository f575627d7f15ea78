"""The end of a game on a phone: the marking, the unmasking and the evidence left behind."""

from tests.support.routes.steps import start
from tests.support.tables import answer, answer_all, board, end_pauses, play_until, propose


def phone_ending(tour):
    table = tour.table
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
    yield tour.phone("mark-the-spies", tour.host)
    yield tour.phone("host-is-marking", tour.token(2))
    table.unmasking.mark(tour.host, list(range(2, 2 + board(table)["spy_count"])))
    yield tour.phone("marked", tour.host)
    table.unmasking.unmask(tour.host)
    for _ in range(4):
        table.presenter.end_pause(table.snapshot.pause.id)
    yield tour.phone("seats-turning", tour.host)
    end_pauses(table)
    yield tour.phone("unmasked", tour.host)
