"""Kills the server at random moments, with answers in flight: `python -m tests.faults.kills [N]`.

Every answer has a serial of its own, so the journal can be audited against what was acknowledged.
"""

import http.client
import json
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from companion.script import to_json
from companion.table.storage.database import FILE_NAME
from tests.support.forked import Forked
from tests.support.records import any_answer, every_setup, label
from tests.support.server import eventually

CUT_OFF = (OSError, http.client.HTTPException)
LONGEST_LIFE = 0.15


def is_kept_as(sent, kept):
    """A list may be put in order, and a space to move to becomes the path there."""
    if not isinstance(kept, list):
        return kept == sent
    return sorted(kept) == sorted(sent) if isinstance(sent, list) else kept[-1:] in ([], [sent])


class Ordeal:
    def __init__(self, served, setup, tally):
        self.served, self.setup, self.tally = served, setup, tally
        self.serials, self.sent, self.unsure, self.acknowledged = count(), {}, {}, set()
        self.unacknowledged = set()
        """Saved just before a kill. The retry is refused if that answer closed its prompt."""
        self.options = to_json(setup.options)
        served.start_game(setup.players, setup.game.name, **self.options)

    def send(self, token, body):
        self.sent[body["serial"]] = self.unsure[body["serial"]] = token, body
        status, content = self.served.request("POST", "/api/answer", body, token)
        assert status in (204, 409, 422), (status, content)
        del self.unsure[body["serial"]]
        if status == 204:
            self.acknowledged.add(body["serial"])

    def play(self, token, dice):
        """Answer from a fresh view until the server dies, with the odd change of mind and undo."""
        served, host = self.served, token == self.served.tokens[0]
        with suppress(*CUT_OFF):
            while True:
                view = served.view(token)
                prompt = view["prompt"]
                if host and view["outcome"]:
                    body = {"game": self.setup.game.name, "options": self.options}
                    served.post("/api/games", body, token)
                    self.tally["games finished"] += 1
                elif host and prompt and dice.random() < 0.02:
                    served.request("POST", "/api/undo", {"step": view["step"]}, token)
                elif prompt and (not prompt["answered"] or dice.random() < 0.1):
                    value = any_answer(SimpleNamespace(**prompt), dice)
                    serial = next(self.serials)
                    self.send(token, {"prompt": prompt["id"], "value": value, "serial": serial})
                else:
                    time.sleep(0.01)

    def kill_once(self, dice):
        with ThreadPoolExecutor(self.setup.players) as pool:
            tokens = self.served.tokens
            seats = [pool.submit(self.play, t, random.Random(dice.random())) for t in tokens]
            try:
                time.sleep(dice.uniform(0, LONGEST_LIFE))
                eventually(lambda: self.unsure or any(s.done() for s in seats), "an answer")
            finally:
                self.served.kill()
        for seat in seats:
            seat.result()
        self.served.start()
        saved = self.audit() & set(self.unsure)
        self.unacknowledged |= saved
        self.tally.update({"kills": 1, "answers cut off": len(self.unsure)})
        self.tally["of which saved"] += len(saved)
        for token, body in list(self.unsure.values()):
            self.send(token, body)
        self.audit()

    def audit(self):
        address = f"{(self.served.folder / 'data' / FILE_NAME).as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as sql:
            rows = sql.execute("SELECT serial, value FROM steps WHERE serial NOT NULL").fetchall()
        saved = {serial for serial, _ in rows}
        assert len(saved) == len(rows), "an answer was counted twice"
        taken = self.acknowledged | self.unacknowledged
        assert taken <= saved, "an answer that was taken is lost"
        assert saved <= taken | set(self.unsure), "a refused answer was counted"
        for serial, value in rows:
            sent, kept = self.sent[serial][1]["value"], json.loads(value)
            assert is_kept_as(sent, kept), "an answer was changed"
        answered = {self.sent[serial][1]["prompt"] for serial in saved}
        for view in map(self.served.view, self.served.tokens):
            assert view["game"] == self.setup.game.name, "the game did not resume"
            if prompt := view["prompt"]:
                assert prompt["answered"] or prompt["id"] not in answered, "an answer is forgotten"
        return saved


def kill_often(setup, kills, folder, tally):
    served, dice = Forked(folder), random.Random(label(setup))
    try:
        ordeal = Ordeal(served, setup, tally)
        for _ in range(kills):
            ordeal.kill_once(dice)
    finally:
        served.kill()
    log = "\n".join(served.output)
    assert not [word for word in ("Traceback", "Error at", "damaged") if word in log], log
    tally.update({"setups": 1, "answers acknowledged": len(ordeal.acknowledged)})


if __name__ == "__main__":
    wanted, setups, tally = int([*sys.argv, 500][1]), list(every_setup()), Counter()
    for at, setup in enumerate(setups[:wanted]):
        with tempfile.TemporaryDirectory() as folder:
            kill_often(setup, len(range(at, wanted, len(setups))), Path(folder), tally)
        print(label(setup), dict(tally), flush=True)
    print("No acknowledged answer was lost, and none counted twice.")
