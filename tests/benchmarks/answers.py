"""From an answer to the last screen, against a bare broadcast; and late answers against early."""

from contextlib import ExitStack
from statistics import median, quantiles

from companion.games import DEFAULT_GAME
from tests.benchmarks.evenings import longest_game, report, serving
from tests.benchmarks.screens import play_in_turn, watching
from tests.benchmarks.voices import conclude

MOST_TIMES_BARE = {"JSON": 1.5, "HTML": 2.3}
MOST_IN_OTHER_GAMES = {"JSON": 2.5, "HTML": 3}
MOST_FOR_THE_LAST = 2
"""Times the median answer."""
MOST_BYTES_A_VOTE = 1000
VOTES = "approve", "reject"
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
            if pages:
                served.get("/")
            tables.append((served, opened.enter_context(watching(served.port, tokens, pages))))
        bare, *others = play_in_turn(record, *tables)
    print(f"Bare: median {median(bare):.2f} ms.")
    for kind, times in zip(("JSON", "HTML"), others, strict=True):
        print(
            f"{kind}: median {median(times):.2f} ms, 95th percentile"
            f" {quantiles(times, n=20)[-1]:.2f}, first {times[0]:.2f}, last {times[-1]:.2f}."
        )
        most = (MOST_TIMES_BARE if record.setup.game is DEFAULT_GAME else MOST_IN_OTHER_GAMES)[kind]
        met.append(report("  Against bare", median(times) / median(bare), most))
        first, last = (
            median(times[end]) / median(bare[end]) for end in (slice(ENDS), slice(-ENDS, None))
        )
        met.append(report(f"  Last {ENDS} answers against first", last / first, MOST_GROWTH))
        met.append(report("  The last answer", times[-1] / median(times), MOST_FOR_THE_LAST))
    if record.setup.game is DEFAULT_GAME:
        sizes = for_each_vote(record, tables[-1][1].pushed)
        figure = f"To the table page for a vote: median {median(sizes):.0f} bytes; the most"
        met.append(report(figure, max(sizes), MOST_BYTES_A_VOTE, "bytes"))
    conclude(all(met))


def for_each_vote(record, pushed):
    """Leaving out the vote that closes a ballot, which brings a new scene."""
    votes = [value in VOTES for _, value in record.moves()]
    return [size for size, *both in zip(pushed, votes, votes[1:], strict=False) if all(both)]


if __name__ == "__main__":
    main()
