"""From an answer to the last screen, against a bare broadcast; and late answers against early."""

from contextlib import ExitStack
from statistics import median, quantiles

from companion.games import DEFAULT_GAME
from tests.benchmarks.evenings import longest_game, report, serving
from tests.benchmarks.screens import play_in_turn, watching
from tests.benchmarks.voices import conclude

MOST_TIMES_BARE = {"JSON": 1.3, "HTML": 1.7}
MOST_IN_OTHER_GAMES = 2.5
MOST_GROWTH = 1.2
ENDS = 30
"""Answers at each end of the game whose median stands for the first, or the last."""


def main():
    record, met = longest_game(__doc__), []
    with ExitStack() as opened:
        tables = []
        for game, pages in [(None, False), (record, False), (record, True)]:
            served = opened.enter_context(serving(game))
            tokens = served.tokens or [None] * record.setup.players
            tables.append((served, opened.enter_context(watching(served.port, tokens, pages))))
        bare, *others = play_in_turn(record, *tables)
    print(f"Bare: median {median(bare):.2f} ms.")
    for kind, times in zip(("JSON", "HTML"), others, strict=True):
        print(
            f"{kind}: median {median(times):.2f} ms, 95th percentile"
            f" {quantiles(times, n=20)[-1]:.2f}, first {times[0]:.2f}, last {times[-1]:.2f}."
        )
        most = MOST_TIMES_BARE[kind] if record.setup.game is DEFAULT_GAME else MOST_IN_OTHER_GAMES
        met.append(report("  Against bare", median(times) / median(bare), most))
        first, last = (
            median(times[end]) / median(bare[end]) for end in (slice(ENDS), slice(-ENDS, None))
        )
        met.append(report(f"  Last {ENDS} answers against first", last / first, MOST_GROWTH))
    conclude(all(met))


if __name__ == "__main__":
    main()
