"""Whole evenings at a clumsy table, on pads, phones and a shared screen, with default settings.

Whatever slips are made, the history must agree with the ledger of what each person meant.
"""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import count

from companion.table.seating.evening import HOST_PAD
from tests.faults.ledger import Game, scores
from tests.support.machine import WEEK
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers
from tests.support.server import CODE
from web.app import create_app

CLUB = [
    "Ann",
    "Ben",
    "Cleo",
    "D'Arcy",
    "Eva",
    "N'Golo",
    "Gita",
    "O'Neil",
    "Iris",
    "Jon",
    "Zoë",
    "Мира",
]
SPIES = {5: 2, 6: 2, 7: 3}
SLIPS = {
    "wrong tap": 0.15,
    "last-moment change": 0.4,
    "slipped card": 0.15,
    "wrong side": 0.15,
    "no check-in": 0.3,
    "not unmasked": 0.5,
    "wrong name": 0.25,
    "curly apostrophe": 0.6,
    "hand-over": 0.02,
    "sitting out": 0.5,
    "pause": 0.15,
    "kill": 0.06,
    "lost reply": 0.15,
    "late request": 0.15,
    "offline": 0.6,
    "clock jump": 0.02,
}
"""How likely each is, at each chance."""
CHOICES = {
    "side": ("resistance", "spies"),
    "vote": ("approve", "reject"),
    "card": ("success", "fail"),
}


@dataclass
class Guest:
    name: str
    called: str
    """What their seat is called."""
    pad: int | None = None
    token: str | None = None


class Club:
    def __init__(self, machine, seed, slips=SLIPS):
        self.machine, self.dice, self.slips = machine, random.Random(seed), slips
        self.made = Counter()
        self.games, self.guests, self.benched, self.undated = [], [], [], []
        self.evening, self.serials, self.busy, self.sent = 0, count(1), set(), {}
        self.connect()

    def slip(self, kind):
        if made := self.dice.random() < self.slips.get(kind, 0):
            self.made[kind] += 1
        return made

    # The machine.

    @property
    def now(self):
        return self.table.snapshot

    @property
    def board(self):
        return self.now.view()["board"]

    def connect(self):
        self.table = self.machine.table
        self.fingers = Fingers(self.table)
        self.client = create_app(self.table).test_client(use_cookies=False)

    def restart(self, after):
        self.fingers.pads.close()
        self.machine.restart(after, online=not self.slip("offline"))
        self.undated = []
        self.connect()
        self.phones_connect()
        if self.now.asking_if_same_evening:
            if self.now.night:
                self.listen()
            self.wait(1)
            self.fingers.tap(HOST, BACK if after == WEEK else NEXT)

    def phones_connect(self):
        for token in {guest.token for guest in self.guests} - {None}:
            self.machine.phone_connects(token)
        self.wait(0)

    def wait(self, seconds):
        self.fingers.wait(seconds)
        self.table.tick()
        if self.machine.knows_the_date:
            while self.undated:
                self.undated.pop().dated = True

    def listen(self):
        """Until the time to change an answer has passed, and the narrator has finished."""
        self.wait(2.1)
        while pause := self.now.pause:
            self.wait(1)
            self.table.presenter.end_pause(pause.id)
        self.wait(0.5)

    def mishap(self):
        if self.slip("pause"):
            self.table.hosting.set_paused(HOST_PAD, True)
            self.wait(60)
            if self.slip("kill"):
                self.restart(30)
            self.table.hosting.set_paused(HOST_PAD, False)
        elif self.slip("kill"):
            self.restart(30)
        elif not self.machine.online and self.slip("clock jump"):
            self.machine.online = True
            self.wait(0)

    def request(self, path, token=None, body=None):
        headers = {"Cookie": f"seat={token}"} if token else {}
        if body is None:
            return self.client.get(path if token else f"{path}?code={CODE}", headers=headers)
        return self.client.post(f"{path}?code={CODE}", json=body, headers=headers)

    def post(self, path, token=None, /, **body):
        response = self.request(path, token, body)
        assert response.status_code < 300, response.json
        return response.json

    # Seats and names.

    def absent(self):
        """Somebody whose name nobody has used tonight."""
        self.busy.add(name := self.dice.choice(sorted(set(CLUB) - self.busy)))
        return name

    def typed(self, name):
        """A name that is in the scores may come back as another phone spells it."""
        known = "'" in name and name in scores(g for g in self.games if g.evening < self.evening)
        return name.replace("'", "\u2019") if known and self.slip("curly apostrophe") else name

    def take_seats(self):
        self.table.hosting.new_evening(HOST_PAD)
        self.busy, self.guests, shared = set(), [], None
        kinds = self.dice.choice([["pad"], *[["pad", "phone", "shared"]] * 3])
        for number in range(1, self.dice.choice([5, 5, 6, 7]) + 1):
            guest, kind = Guest(self.absent(), ""), kinds[(number - 1) % len(kinds)]
            wrong = kind != "pad" and len(self.busy) < 6 and self.slip("wrong name")
            guest.called = self.absent() if wrong else self.typed(guest.name)
            if kind == "pad":
                guest.pad, guest.called = number, f"Pad {number}"
                self.wait(0.5)
                self.fingers.tap(number, YES)
            elif kind == "shared" and shared:
                guest.token = shared
                self.post("/do/add-seat", shared, name=guest.called)
            else:
                guest.token = self.post("/api/join", code=CODE, name=guest.called)["token"]
                shared = guest.token if kind == "shared" else shared
            self.guests.append(guest)
        self.phones_connect()

    def put_name_right(self, guest):
        if guest.called.replace("\u2019", "'") == guest.name:
            return
        name = self.typed(guest.name)
        if guest.pad:
            self.table.lobby.seat_regular(HOST_PAD, guest.called, name)
        else:
            self.post("/api/rename", guest.token, seat=self.guests.index(guest) + 1, name=name)
        guest.called = name

    def hand_over(self, game):
        seat, name = self.dice.randrange(len(self.guests)) + 1, self.absent()
        self.put_name_right(leaving := self.guests[seat - 1])
        arriving = Guest(name, self.typed(name), token=self.table.devices.admit())
        self.table.latecomers.deal_in_next(arriving.token, arriving.called)
        self.table.latecomers.hand_seat(HOST_PAD, leaving.called, arriving.called)
        self.guests[seat - 1], game.names[seat - 1] = arriving, name
        game.suspects.pop(seat, None)
        game.earlier.setdefault(seat, []).append(leaving.name)
        self.phones_connect()

    def sit_one_out(self):
        for guest in self.guests:
            self.put_name_right(guest)
        guest = self.dice.choice(self.guests)
        if guest.pad:
            self.fingers.hold(guest.pad, YES)
        else:
            self.post("/do/sit-out", guest.token, name=guest.called)
        return guest

    def change_chairs(self):
        """As the table says. A pad stays with its chair."""
        here = {guest.called: guest for guest in (*self.guests, *self.benched)}
        for player in self.now.evening.everyone:
            here[player.name].pad = player.pad
        self.guests = [here.pop(name) for name in self.now.evening.names]
        self.benched = list(here.values())

    # Answers.

    def give(self, seat, value):
        """On that seat's own device."""
        guest, options = self.guests[seat - 1], CHOICES.get(self.board["asking"], [value])
        if guest.pad and isinstance(value, list):
            self.pick_team(guest.pad, value)
        elif guest.pad:
            self.fingers.tap(guest.pad, options.index(value))
        else:
            self.post("/do/uncover", guest.token, name=guest.called)
            prompt = self.request("/api/view", guest.token).json["prompt"]
            body = {"prompt": prompt["id"], "value": value, "serial": next(self.serials)}
            self.post("/api/answer", guest.token, **body)
            self.sent[seat].append(body)
        self.wait(0.1)

    def pick_team(self, pad, team):
        for _ in self.guests:
            if self.now.draft.cursor in team:
                self.fingers.tap(pad, YES)
            self.fingers.tap(pad, NO)
        self.fingers.hold(pad, YES)

    def resend(self):
        """What the network delivers again or late changes nothing, and is told what counted."""
        for seat, bodies in self.sent.items():
            token = self.guests[seat - 1].token
            if bodies[1:] and self.slip("late request"):
                assert self.request("/api/answer", token, bodies[0]).status_code == 409
            if bodies and self.slip("lost reply"):
                reply = self.request("/api/answer", token, bodies[-1])
                counted = reply.status_code == 204 or reply.json.get("counted")
                assert counted in (True, bodies[-1]["serial"]), "receipts"

    def answer(self, meant):
        """In any order. Returns what each meant in the end."""
        self.sent = {seat: [] for seat in meant}
        options, order = CHOICES.get(self.board["asking"]), self.dice.sample([*meant], len(meant))

        def other(seat):
            return options[1 - options.index(meant[seat])]

        for seat in order:
            self.mishap()
            self.wait(0.4)
            if options and self.slip("wrong tap"):
                self.give(seat, other(seat))
            self.give(seat, meant[seat])
        if options == CHOICES["vote"] and self.slip("last-moment change"):
            seat = self.dice.choice(order)
            meant[seat] = other(seat)
            self.give(seat, meant[seat])
        if options:
            self.resend()
            self.mishap()
        self.listen()
        self.resend()
        return meant

    # Games and evenings.

    def start(self):
        host, spare = self.now.evening.host, len(self.now.evening.everyone) > min(SPIES)
        checks_in = not self.slip("no check-in")
        if not checks_in or "no check-in" in self.made:
            self.table.play.prepare(HOST_PAD, options={"check_in": checks_in})
        self.wait(4)
        out = [self.sit_one_out()] if spare and self.slip("sitting out") else []
        self.wait(4)
        date = self.machine.date
        if host:
            self.post("/do/start", host)
        else:
            self.fingers.tap(HOST, NEXT)
        self.change_chairs()
        assert self.benched == out, "the bench"
        seats = range(1, len(self.guests) + 1)
        spies = set(self.dice.sample(seats, SPIES[len(seats)]))
        self.games.append(Game(self.evening, date, False, [g.name for g in self.guests], spies))
        self.undated.append(self.games[-1])
        self.listen()
        return self.games[-1], checks_in

    def play(self):
        (game, checks_in), dice = self.start(), self.dice
        seats = range(1, len(self.guests) + 1)
        while not game.winner:
            if len(self.busy) < len(CLUB) and self.slip("hand-over"):
                self.hand_over(game)
            if dice.random() < 0.1:
                self.put_name_right(dice.choice(self.guests))
            self.change_suspects(game, dice.choice(seats))
            match self.board["asking"]:
                case "ready":
                    self.answer(dict.fromkeys(seats, "ready"))
                case "side":
                    muddled = {dice.choice(seats)} if self.slip("wrong side") else set()
                    sides = {seat: CHOICES["side"][seat in game.spies ^ muddled] for seat in seats}
                    self.answer(sides)
                case "team":
                    size = self.board["team_sizes"][len(game.fails)]
                    self.answer({self.board["leader"]: dice.sample(seats, size)})
                case "vote":
                    meant = {seat: CHOICES["vote"][dice.random() < 0.3] for seat in seats}
                    game.vote(self.answer(meant).values())
                case "card":
                    self.go_on_mission(game, checks_in)
                case other:
                    raise AssertionError(f"The game should go on, but asks {other}.")
            game.check_play(self.now.events())
        self.end(game, checks_in)

    def change_suspects(self, game, seat):
        if token := self.guests[seat - 1].token:
            marked = self.dice.sample(range(1, len(self.guests) + 1), 2)
            self.post("/api/suspects", token, seats=marked, seat=seat)
            game.suspects[seat] = set(marked) - {seat}

    def go_on_mission(self, game, checks_in):
        """Without a check-in nobody can know that a Fail was a slip, and so it stands."""
        team = self.board["team"]
        meant = {s: CHOICES["card"][s in game.spies and self.dice.random() < 0.6] for s in team}
        slipped = {s: "fail" for s in team if s not in game.spies and self.slip("slipped card")}
        played = self.answer(meant | slipped)
        game.mission((meant if checks_in else played).values())

    def end(self, game, checks_in):
        assert self.now.view()["outcome"]["winner"] == game.winner, "winner"
        if not checks_in:
            self.mark_spies(game)
        if self.slip("kill"):
            self.restart(30)
        if not self.slip("not unmasked"):
            self.table.unmasking.unmask(HOST_PAD)
            self.listen()

    def mark_spies(self, game):
        if host := self.now.evening.host:
            self.post("/api/roles", host, spies=sorted(game.spies))
        else:
            self.table.unmasking.mark(HOST_PAD, sorted(game.spies))
        self.listen()

    def play_an_evening(self, games):
        """A week after the last, sometimes in the same seats."""
        self.evening += 1
        self.restart(WEEK)
        self.busy = {guest.name for guest in self.guests}
        if not self.guests or self.dice.random() < 0.6:
            self.take_seats()
        for _ in range(games):
            self.play()
        for guest in self.guests:
            self.put_name_right(guest)
        self.table.hosting.end_game(HOST_PAD)
        self.change_chairs()
        self.check_history()

    def check_history(self):
        exported = self.request("/api/history").json["games"][::-1]
        assert len(exported) == len(self.games), "games"
        players = self.request("/api/scores").json["players"]
        assert {p["name"]: (p["played"], p["won"]) for p in players} == scores(self.games), "scores"
        tonight = self.table.history.scores(tonight=True).players
        games = [game for game in self.games if game.evening == self.evening]
        assert {p.name: (p.played, p.won) for p in tonight} == scores(games), "tonight"
        for game, found in zip(self.games, exported, strict=True):
            game.check_export(found)

    def check_sides(self):
        """Every game is opened, and must still agree."""
        for number, game in enumerate(self.games, 1):
            self.table.unmasking.unseal(HOST_PAD, number)
            _, record = self.table.history.look_up(number)
            assert set(self.now.game.debrief.tell(record).spies) == game.spies, "sides"
            assert record.suspects == game.suspects, "suspects"
        self.check_history()
