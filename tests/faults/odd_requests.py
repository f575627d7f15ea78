"""Seeded nonsense for every route: python -m tests.faults.odd_requests [ROUNDS]"""

import json
import random
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from inspect import signature
from operator import attrgetter
from pathlib import Path
from urllib.parse import quote

from werkzeug.test import EnvironBuilder, run_wsgi_app

from companion.narration import Mixer
from companion.table import Table
from companion.table.preferences import SETTINGS, Pace
from companion.table.seating.evening import HOST_PAD
from hardware.bench import Bench
from tests.support.moves import answer_one, play_to_the_end
from tests.support.records import a_few_setups, any_answer
from tests.support.server import CODE
from tests.support.tables import NAMES, Clock, seat
from web.app import create_app
from web.routes import actions

MOMENTS = ["lobby", "game", "debrief"]
ASKERS = ["stranger", "player", "player", "host", "host", "host", "host"]
ODD_JSON = [
    *("null", "true", "0", "-1", "1", "1.0", "1e999", "NaN", "-Infinity", str(2**63), "9" * 4000),
    *('""', '" "', '"\\ud800"', '"a\\udfffb"', '"\\u0000"', '"{0} %s {seat:99} <b>"', '"é😀"'),
    *("[]", "{}", "[[1], [2]]", "[{}, {}]", "[NaN, 1]", '["\\ud800"]', '{"\\ud800": 1}'),
    *("[" * depth + "]" * depth for depth in (30, 400, 950, 1400, 9000)),
    *('{"a":' * 900 + "1" + "}" * 900, json.dumps("A," * 9000), json.dumps([1] * 9000)),
]
ODD_TEXT = ["", "0", "-1", "9" * 30, "9" * 5000, "\0", "\r\n", "é²٣", "../..", "%", ",:,=", "["]
ODD_HEADERS = ["", "\xff\xfe", "9" * 5000, "-1", '"', "[::", "a;q=x,;;=", "bytes=9-1", "*", "a:b:c"]
HEADERS = [
    *("Accept", "Accept-Encoding", "Authorization", "Content-Length", "Content-Type", "Cookie"),
    *("Host", "If-Match", "If-Modified-Since", "If-None-Match", "Origin", "Range"),
]
SOURCE = "".join(file.read_text() for file in Path(actions.__file__).parent.glob("*.py"))
ARGUMENTS = sorted(set(re.findall(r'args\.get\("(\w+)"', SOURCE)))


def actions_of(app):
    table = app.extensions["site"].table
    groups = actions.for_the_host, actions.for_devices, actions.for_anyone_with_the_code
    return {name: action for group in groups for name, action in group(table).items()}


def fields_of(app):
    """Every field that any route reads from a body."""
    readers = [*actions_of(app).values(), *app.view_functions.values(), Bench.set_pin]
    return sorted({"code", "key"}.union(*(signature(each).parameters for each in readers)))


def routes_of(app):
    """Each method and path, with every action spelt out."""
    names = actions_of(app)
    for rule in app.url_map.iter_rules():
        paths = [f"/do/{name}" for name in names] if rule.rule == "/do/<name>" else []
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield from ((method, path) for path in [*paths, rule.rule])


class Pest:
    """Sends what is nearly right, so that it gets past the first check."""

    def __init__(self, table, setup, moment):
        self.table, self.setup, self.moment = table, setup, moment
        self.dice = random.Random(f"{setup.game.name} {moment}")
        self.app = create_app(table, Bench(), mixer=Mixer())
        self.client = self.app.test_client(use_cookies=False)
        self.fields = fields_of(self.app)
        self.lay_table()

    def lay_table(self):
        table, setup = self.table, self.setup
        with table.atomically():
            table.hosting.new_evening(HOST_PAD)
            table.history.delete_all(HOST_PAD)
            self.tokens = seat(table, setup.players)
        if self.moment != "lobby":
            table.play.start(HOST_PAD, setup.game.name, setup.options)
            for _ in range(self.dice.randrange(2 * setup.players)):
                answer_one(table, self.dice)
        if self.moment == "debrief":
            play_to_the_end(table, self.dice)
            table.unmasking.unseal(HOST_PAD, table.snapshot.evening.game_on_table)

    def body(self, path, seat):
        dice, now = self.dice, self.table.snapshot
        prompt, number = now.prompt(seat), now.evening.game_on_table
        right = {"code": CODE, "name": NAMES[seat - 1], "owner": NAMES[2], "to": "Zoe", "on": True}
        right |= {"setting": dice.choice(list(SETTINGS)), "names": "Yan", "down": True, "key": "k"}
        right["game"] = number if re.search("unseal|enter|delete", path) else self.setup.game.name
        right |= {"seats": [1, 2], "seat": seat, "said": None, "look": None}
        if path == "/api/join":
            right |= {"name": "Zoe", "wait": dice.random() < 0.5}
        if prompt:
            right |= {"prompt": prompt.id, "value": any_answer(prompt, dice)}
        fields = {name: json.dumps(value) for name, value in right.items()}
        option = dice.choice([option.name for option in self.setup.game.options] or ["none"])
        fields["options"] = f'{{"{option}": {dice.choice(ODD_JSON)}}}'
        for name in self.fields:
            if dice.random() < (0.25 if name in fields else 0.7):
                fields[name] = dice.choice(ODD_JSON)
        if dice.random() < 0.05:
            return dice.choice([dice.randbytes(9), dice.choice(ODD_JSON)])
        return "{" + ",".join(f'"{name}": {value}' for name, value in fields.items()) + "}"

    def send(self, method, route, asker):
        """The status and the seconds taken."""
        dice, table = self.dice, self.table
        table.clock.advance(61)  # Or wrong codes would soon shut the door on everything.
        seat = 1 if asker == "host" else dice.randint(2, self.setup.players)
        parts = [*ODD_TEXT, str(table.snapshot.evening.game_on_table)]
        path = re.sub("<.*>", lambda _: quote(dice.choice(parts)), route)
        query = {name: dice.choice(ODD_TEXT) for name in ARGUMENTS if dice.random() < 0.5}
        query |= {"code": CODE} if dice.random() < 0.7 else {}
        headers = {"Accept": dice.choice(["text/html", "*/*"]), "Accept-Encoding": "gzip"}
        if asker != "stranger":
            headers["Cookie"] = f"seat={self.tokens[seat - 1]}"
        odd = {}
        if dice.random() < 0.25:
            name = dice.choice(HEADERS).upper().replace("-", "_")
            odd[name if name.startswith("CONTENT") else f"HTTP_{name}"] = dice.choice(ODD_HEADERS)
        body = self.body(route, seat) if method == "POST" else None
        request = EnvironBuilder(path, None, query, method, headers=headers, data=body)
        before, games, began = table.snapshot, table.history.entries(), time.perf_counter()
        chunks, status, _ = run_wsgi_app(self.app, request.get_environ() | odd)
        next(iter(chunks), None)
        getattr(chunks, "close", lambda: None)()
        status, took = int(status[:3]), time.perf_counter() - began
        sent = f"{asker}: {method} {path:.60} {odd!a:.80} {body!a:.300}"
        assert status < 500, sent
        if status >= 400:
            assert (table.snapshot, table.history.entries()) == (before, games), sent
        elif self.is_upset(before):
            self.lay_table()
        return status, took

    def is_upset(self, before):
        """Whether the table has left the moment under test. Its pages must still be drawn."""
        now = self.table.snapshot
        if now is not before:
            for page in ("/", "/table"):
                headers = {"Cookie": f"seat={now.evening.host}"}
                assert self.client.get(f"{page}?code={CODE}", headers=headers).status_code == 200
        return any(
            part(now) != part(before)
            for part in map(
                attrgetter, ("evening.players", "evening.host", "in_game", "paused_by_host")
            )
        ) or bool(now.playing) != bool(before.playing)


def pester(folder, setup, moment, rounds):
    with closing(Table(folder, code=CODE, pace=Pace.INSTANT, clock=Clock(), seed=1)) as table:
        pest = Pest(table, setup, moment)
        return [
            pest.send(method, route, asker)
            for method, route in routes_of(pest.app)
            for asker in ASKERS * rounds
        ]


def one_setup_a_game():
    return list({setup.game.name: setup for setup in reversed(list(a_few_setups()))}.values())


def main(rounds=20):
    answers = []
    for setup in one_setup_a_game():
        for moment in MOMENTS:
            with tempfile.TemporaryDirectory() as folder:
                answers += pester(Path(folder), setup, moment, rounds)
    print(len(answers), "requests:", sorted(Counter(status for status, _ in answers).items()))
    refusals = sorted(took for status, took in answers if status >= 400)
    usual, slowest = refusals[len(refusals) * 99 // 100], refusals[-1]
    print(f"Refusals: 99% within {usual * 1000:.1f} ms, the slowest {slowest * 1000:.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
