"""What thousands of finished games add to a start, an answer and the first history page."""

import time
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.evenings import longest_game, report, serving
from tests.benchmarks.screens import play_in_turn, watching
from tests.benchmarks.start import in_turn, restart
from tests.benchmarks.voices import conclude
from web.routes.history import PAGE_LENGTH

MANY = 5000
MOST_GROWTH = 1.2


def main():
    record = longest_game(__doc__)
    with ExitStack() as opened:
        none, pageful, many = (
            opened.enter_context(serving(record, finished=count))
            for count in (0, PAGE_LENGTH, MANY)
        )
        starts = in_turn(restart, [none, many], rounds=7)
        empty, full, long = in_turn(history_page, [none, pageful, many], rounds=200)
        tables = [(s, opened.enter_context(watching(s.port, s.tokens))) for s in (none, many)]
        answers = map(median, play_in_turn(record, *tables))
    met = [
        report(f"{figure}, from {short:.2f} to {longer:.2f} ms", longer / short, MOST_GROWTH)
        for figure, (short, longer) in {
            "Start": starts,
            "Answer": answers,
            "History page": (empty, long),
            f"History page, against {PAGE_LENGTH} games": (full, long),
        }.items()
    ]
    conclude(all(met))


def history_page(served):
    began = time.perf_counter()
    served.get("/history")
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
