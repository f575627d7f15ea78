"""Ten votes at once, on a card that takes 200 ms to sync: how long the last waits."""

import os
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from companion.cli import main as companion
from tests.benchmarks.evenings import longest_game, report, serving
from tests.benchmarks.screens import watching
from tests.benchmarks.voices import conclude
from tests.support.catalogue import ROOT

SYNC = 0.2
MOST_SECONDS = 0.6
ROUNDS = 10


class SlowConnection(sqlite3.Connection):
    def commit(self):
        time.sleep(SYNC if self.in_transaction else 0)
        super().commit()


def serve_slowly():
    fsync = os.fsync
    os.fsync = lambda file: time.sleep(SYNC) or fsync(file)
    sqlite3.connect = partial(sqlite3.connect, factory=SlowConnection)
    companion()


def main():
    record, waits = longest_game(__doc__), []
    command, env = (sys.executable, "-m", __spec__.name), os.environ | {"PYTHONPATH": str(ROOT)}
    moves = list(record.moves())
    with (
        serving(record, command=command, env=env) as served,
        watching(served.port, served.tokens) as screens,
        ThreadPoolExecutor(record.setup.players) as phones,
    ):

        def answer(token, prompt, value):
            served.post("/api/answer", {"prompt": prompt, "value": value}, token)

        while len(waits) < ROUNDS:
            board = served.board()
            due, moves = moves[: board["answers_due"]], moves[board["answers_due"] :]
            tokens = [served.tokens[seat - 1] for seat, _ in due]
            prompts = [served.view(token)["prompt"]["id"] for token in tokens]
            began = time.perf_counter()
            list(phones.map(answer, tokens, prompts, (value for _, value in due)))
            if board["asking"] == "vote":
                waits.append(time.perf_counter() - began)
            screens.settle()
    print(f"Median of {ROUNDS} votes: {median(waits):.2f} s.")
    conclude(report("The longest wait", max(waits), MOST_SECONDS, "s"))


if __name__ == "__main__":
    serve_slowly() if "serve" in sys.argv else main()
