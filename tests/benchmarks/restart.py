"""Opening a table late in a long game, after many undos and after none."""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from companion.script import to_json
from companion.table import Table
from companion.table.preferences import Pace
from tests.benchmarks.evenings import lay, longest_game, report
from tests.support.tables import answer

UNDOS = 50
ROUNDS = 5


def lay_with_undos(folder, record, undos):
    """The last prompt that can be taken back is answered and undone that many times."""
    referee = record.finish()
    while referee.scene.outcome or not referee.undoable:
        referee.retract(len(referee.steps) - 1)
    host, *_ = lay(folder, record, len(referee.steps) - 1)
    with closing(Table(folder, pace=Pace.INSTANT)) as table:
        for _ in range(undos):
            table.play.undo(host)
            for seat, value in referee._settled[-1].answers.items():
                answer(table, seat, to_json(value))


def opening_time(folder):
    began = time.perf_counter()
    with closing(Table(folder, pace=Pace.INSTANT)) as table:
        assert table.snapshot.in_game
        return time.perf_counter() - began


def main():
    record = longest_game(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        folders = {undos: Path(scratch, str(undos)) for undos in (0, UNDOS)}
        for undos, folder in folders.items():
            lay_with_undos(folder, record, undos)
        rounds = [[opening_time(folder) for folder in folders.values()] for _ in range(ROUNDS)]
    plain, undone = map(statistics.median, zip(*rounds, strict=True))
    print(f"{plain * 1000:.0f} ms with no undo, {undone * 1000:.0f} ms with {UNDOS}.")
    return report(f"A restart after {UNDOS} undos, against none", undone / plain, 1.2)


if __name__ == "__main__":
    sys.exit(not main())
