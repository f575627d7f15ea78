"""Stray presses and guests' taps, among players who otherwise play on, at the real paces.

Nothing is lost without the host's word, and the table never waits for nobody.
"""

import random
import re
from dataclasses import dataclass

from companion.script import Refused
from companion.table.seating.evening import HOST_PAD, Pad
from tests.faults.odd_requests import actions_of
from tests.support.moves import moves_due
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers
from tests.support.records import any_answer
from tests.support.server import CODE
from tests.support.tables import NAMES
from web.app import create_app

BOARD_NAME = "Ours"
SPARE_PAD = 9


@dataclass(frozen=True)
class Holdings:
    """All that a stray action might destroy."""

    result: object
    games: int
    scores: list
    seats_in_play: tuple
    settled: int
    boards: dict


class Monkey:
    def __init__(self, open_table, game, options, pads, seed):
        self.dice, self.game, self.options = random.Random(seed), game, options
        self._open_table, self.pads = open_table, range(1, pads + 1)
        self.restart()
        self.host = self.table.lobby.join(NAMES[0])[1]
        for name in NAMES[1 : 5 - pads]:
            self.table.lobby.join(name)
        for pad in self.pads:
            self.table.lobby.sit(Pad(pad))

    def restart(self):
        self.table = self._open_table()
        self.fingers = Fingers(self.table)
        self.client = create_app(self.table).test_client(use_cookies=False)

    def holdings(self):
        now, history = self.table.snapshot, self.table.history
        return Holdings(
            result=now.view()["outcome"] if not now.in_game else None,
            games=len(history.entries(count=100)),
            scores=sorted((each.played, each.won) for each in history.scores(False).players),
            seats_in_play=tuple(p.actor for p in now.evening.players) if now.in_game else (),
            settled=len(now.events()),
            boards=now.evening.custom_boards,
        )

    def run(self, moves):
        """Returns how many results stood on the table while strays went on."""
        results = set()
        for _ in range(moves):
            before = self.holdings()
            stray = self.dice.choice(
                [*[self.press] * 3, *[self.tap] * 4, self.offer, self.power_cut]
            )
            what = stray()
            self.object()
            self.check_nothing_lost(before, self.holdings(), what)
            results |= {self.table.snapshot.playing.setup.number} if before.result else set()
            self.check_no_dead_end(what)
            self.play_on()
        return len(results)

    # What goes astray.

    def press(self):
        pad, key = self.dice.choice([*self.pads, SPARE_PAD]), self.dice.choice([YES, NO])
        self.fingers.tap(pad, key)
        return f"pad {pad} tapped {key}"

    def tap(self):
        """Any button of any page, by a guest, a latecomer or a stranger."""
        dice, evening = self.dice, self.table.snapshot.evening
        guests = [each.token for each in evening.players if each.token not in (None, self.host)]
        token, name = dice.choice([*guests, None]), dice.choice([*evening.names, "Late"])
        path = dice.choice(
            [f"/do/{action}" for action in actions_of(self.client.application)]
            + ["/api/join", "/api/games", "/api/undo", "/api/evening"]
            + ["/api/unmask", "/do/remove", "/api/roles"]
        )
        body = {"code": CODE, "name": name, "names": "Late", "to": f"{name[:8]}x", "on": True}
        body |= {"game": dice.choice([1, "specter_ops"]), "seat": 1, "claim": 1, "pad": SPARE_PAD}
        body |= {"spies": dice.sample(range(1, 6), 2)}
        body |= {"name": BOARD_NAME} if "board" in path else {}
        headers = {"Cookie": f"seat={token}"} if token else {}
        status = self.client.post(f"{path}?code={CODE}", json=body, headers=headers).status_code
        assert status < 500, path
        return f"{'a guest' if token else 'a stranger'} posted {path}"

    def offer(self):
        """The host thinks of undoing, others press, and Next is then meant for something else."""
        if self.table.snapshot.in_game and self.pads:
            self.fingers.hold(HOST, BACK)
            self.press()
            if not self.table.snapshot.overlay and self.table.snapshot.in_game:
                self.fingers.tap(HOST, NEXT)
            elif self.table.snapshot.in_game:
                self.fingers.tap(HOST, BACK)
        return "an offer to undo"

    def power_cut(self):
        if self.dice.random() < 0.15:
            self.restart()
        return "the power failed"

    # What people mean to do.

    def object(self):
        if self.table.snapshot.seating.takeover:
            assert self.table.snapshot.notice, "A takeover that nobody is told of."
            self.table.requests.object_to_takeover(self.host)

    def play_on(self):
        table, dice = self.table, self.dice
        self.fingers.wait(dice.choice([0.4, 0.4, 2]))
        table.tick()
        now = table.snapshot
        if now.seating.restored and dice.random() < 0.2:
            table.hosting.carry_on()
        if not now.in_game:
            if not now.playing or dice.random() < 0.04:
                self.move_on()
            return
        for _ in range(6):
            if pause := table.snapshot.pause:
                table.presenter.end_pause(pause.id)
            elif due := moves_due(table):
                self.answer(*dice.choice(due))

    def answer(self, actor, prompt):
        if isinstance(actor, Pad) and prompt.name == "vote":
            self.fingers.wait(0.4)
            self.fingers.tap(actor.number, YES)
            if self.table.snapshot.playing.closing and self.dice.random() < 0.3:
                self.move_the_last_voter(actor)
        else:
            value = "approve" if prompt.name == "vote" else any_answer(prompt, self.dice)
            self.table.play.answer(actor, prompt.id, value)

    def move_the_last_voter(self, pad):
        name = self.table.snapshot.evening.player(self.table.snapshot.evening.seats_of(pad)[0]).name
        self.table.devices.move_to_pad(HOST_PAD, name, 10)
        self.fingers.wait(2)
        self.check_no_dead_end("a seat moved while its answer was held back")
        self.table.devices.move_to_pad(HOST_PAD, name, pad.number)

    def move_on(self):
        """The host opens the debrief, sets the table for five, and starts."""
        table = self.table
        if table.snapshot.playing:
            table.unmasking.unmask(self.host)
        for player in table.snapshot.evening.players[::-1]:
            spare = player.pad == SPARE_PAD
            if player.token != self.host and (spare or len(table.snapshot.evening.players) > 5):
                table.lobby.remove(self.host, player.name)
        while len(table.snapshot.evening.players) < 5:
            try:
                table.lobby.join(self.dice.choice(NAMES))
            except Refused:
                continue
        table.play.start(self.host, self.game, self.options)

    # The checks.

    def check_nothing_lost(self, before, after, what):
        assert after.boards == before.boards, f"A board was lost when {what}."
        assert after.games >= before.games, f"A game was lost when {what}."
        if before.result:
            assert after.result == before.result, f"The result was lost when {what}."
            assert after.scores == before.scores, f"The scores changed when {what}."
        if before.seats_in_play:
            assert after.settled >= before.settled, f"Play was undone when {what}."
            kept = after.seats_in_play == before.seats_in_play
            assert kept or after.result, f"A seat was lost when {what}."

    def check_no_dead_end(self, what):
        due, now = self.table.tick(), self.table.snapshot
        if not now.in_game:
            return
        page = re.sub(r"<[^>]+>", " ", self.client.get(f"/table?code={CODE}").text)
        board = now.view()["board"]
        everyone = f"{board['answers_due']} of {board['answers_due']} in"
        if now.pause or now.playing.closing:
            assert due is not None, f"Nothing is timed after {what}."
            assert due <= (300 if now.pause else 3), f"The table hangs after {what}."
        else:
            assert moves_due(self.table), f"Nobody is asked after {what}."
            assert everyone not in page, f"The screens say that all are in after {what}."
            named = any(page.count(now.names[seat - 1]) > 1 for seat in board["waiting_for"])
            counted = f"{board['answers_in']} of {board['answers_due']} in" in page
            assert named or counted or not board["waiting_for"], f"Nobody is named after {what}."
