"""From starting the process to the table page of a resumed game, against a bare Flask start."""

import time
from statistics import median

from tests.benchmarks.evenings import longest_game, report, serving
from tests.benchmarks.voices import conclude

MOST_TIMES_BARE = 2.3
ROUNDS = 9


def main():
    record = longest_game(__doc__)
    with (
        serving() as bare,
        serving(record, "--audio", "auto", answered=len(record.moves()) - 1) as served,
    ):
        baseline, ours = in_turn(restart, [bare, served], ROUNDS)
        assert served.board()["asking"], "The game was not resumed."
    print(f"Median of {ROUNDS}: bare {baseline:.0f} ms, companion {ours:.0f} ms.")
    conclude(report("Against bare", ours / baseline, MOST_TIMES_BARE))


def in_turn(measure, servers, rounds):
    """Each one's median, in milliseconds."""
    seconds = [[measure(served) for served in servers] for _ in range(rounds)]
    return [median(own) * 1000 for own in zip(*seconds, strict=True)]


def restart(served):
    served.kill()
    began = time.perf_counter()
    served.start()
    served.get("/table")
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
