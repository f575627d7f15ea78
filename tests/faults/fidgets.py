"""Whole evenings on pads, among players who fiddle with them whenever they have nothing to answer.

Every choice must still be its owner's, and the host's taps must do only what the display said.
"""

import random
from collections import Counter

from companion.table.seating.evening import HOST_PAD, Pad
from hardware.display.slides import slides
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers

SPARE_PAD = 10
CARDS = {"success": (YES, YES), "fail": (NO, NO), "reverse": (YES, NO)}
LABELS = {
    "game": ("Next: start", "Next: rematch"),
    "unsealed": ("Back: unmask",),
    "lesson": ("Back: rules",),
}
"""What the display must have said, for a tap to change each of these. Nothing else may change."""


class Fidgets:
    def __init__(self, table, seed, players):
        self.table, self.dice, self.fingers = table, random.Random(seed), Fingers(table)
        self.pads, self.seen = range(1, players + 1), Counter()

    @property
    def now(self):
        return self.table.snapshot

    @property
    def board(self):
        return self.now.view()["board"]

    def wait(self, seconds):
        self.fingers.wait(seconds)
        self.table.tick()

    def fiddle(self, pad):
        fingers, dice, key = self.fingers, self.dice, self.dice.choice([YES, NO])
        kind = dice.choice(["tap", "tap", "double tap", "hold", "squeeze", "drum"])
        self.seen[kind] += 1
        if kind == "squeeze":
            fingers.squeeze(pad)
        elif kind in ("hold", "drum"):
            fingers.down(pad, key)
            self.wait(dice.uniform(0.2, 4))
            for _ in range(dice.randrange(1, 9) * (kind == "drum")):
                fingers.tap(pad, 1 - key)
            self.wait(dice.uniform(0, 1))
            fingers.up(pad, key)
        else:
            for _ in range(1 + (kind == "double tap")):
                fingers.tap(pad, key)
        self.wait(0.1)

    def idle(self, but=()):
        """Whoever has nothing to answer, and a pad that nobody sits at."""
        for _ in range(self.dice.randrange(3)):
            self.fiddle(
                self.dice.choice([pad for pad in (*self.pads, SPARE_PAD) if pad not in but])
            )

    def host_taps(self, key):
        before, shown = self.state(), slides(self.now)[0].subject
        labels = getattr(shown, "buttons", None) or getattr(shown, "hint", "")
        said = " ".join(map(str, labels)) if isinstance(labels, tuple) else str(labels)
        self.fingers.tap(HOST, key)
        for what, state in self.state().items():
            if state != before[what] and (what == "game" or self.state()["game"] == before["game"]):
                assert any(label in said for label in LABELS.get(what, ())), (what, said)
                self.seen[what] += 1

    def state(self):
        now = self.now
        return {
            "game": now.evening.game_on_table,
            "unsealed": now.past.last_unsealed,
            "lesson": now.lesson is not None,
            "play": (now.playing and now.playing.step, now.draft, now.paused_by_host),
            "seats": now.evening.names,
        }

    def host_fiddles(self):
        """Taps and double taps. Whatever they opened is then closed."""
        for _ in range(self.dice.choice([0, 0, 1, 2])):
            self.host_taps(self.dice.choice([NEXT, BACK]))
        if self.now.overlay:
            self.wait(21)

    def listen(self):
        self.wait(2.1)
        while pause := self.now.pause:
            self.idle()
            self.wait(1)
            if not self.now.night:
                self.host_fiddles()
                assert self.now.pause == pause, "A press cut the narrator short."
            self.table.presenter.end_pause(pause.id)
        self.wait(0.5)

    def choose(self, wanted):
        """As the chooser, with everyone else fiddling between the presses."""
        pad = self.now.draft.chooser
        for _ in self.now.draft.prompt.options:
            self.idle(but=[pad])
            if self.now.draft.cursor in wanted:
                self.fingers.tap(pad, YES)
            self.fingers.tap(pad, NO)
        self.host_fiddles()
        self.idle(but=[pad])
        self.fingers.hold(pad, YES)

    def answer(self, presses):
        """Each may fiddle first, unless that would be the last answer. Nobody does after."""
        order = self.dice.sample([*presses], len(presses))
        for pad in order:
            self.idle(but=presses)
            if pad != order[-1] and self.dice.random() < 0.3:
                self.fiddle(pad)
            for key in presses[pad]:
                self.fingers.tap(pad, key)

    def take_back(self):
        self.fingers.hold(HOST, BACK)
        voters = self.dice.sample(self.pads, len(self.pads) - 1)
        self.idle(but=set(self.pads) - set(voters))
        assert str(self.now.overlay.text) == "Take back the team?"
        for _ in range(self.dice.choice([1, 2])):
            self.fingers.tap(HOST, NEXT)
        assert (self.board["asking"], self.now.overlay) == ("team", None)
        self.seen["undo"] += 1

    def play(self):
        dice, pads = self.dice, self.pads
        spies = dice.sample(pads, self.board["spy_count"])
        while self.now.in_game:
            self.listen()
            asking = self.board["asking"]
            self.seen[asking] += 1
            if asking == "side":
                self.answer({pad: [NO if pad in spies else YES] for pad in pads})
                self.listen()
                assert self.board["asking"] == "team"
            elif asking == "team":
                self.choose(team := dice.sample(pads, self.now.draft.wanted))
                assert self.board["team"] == sorted(team)
            elif asking == "vote" and dice.random() < 0.15:
                self.take_back()
            elif asking == "vote":
                votes = {pad: [NO if dice.random() < 0.25 else YES] for pad in pads}
                self.answer(votes)
                self.listen()
                approved_by = [pad for pad in pads if votes[pad] == [YES]]
                assert self.board["last_vote"]["approved_by"] == approved_by
            elif asking == "card":
                self.go_on_mission(spies)
            elif asking == "assassinate":
                self.choose([guess := dice.choice(self.now.draft.prompt.options)])
                self.listen()
                assert self.board["waiting_for"] == [guess]
            elif asking:
                self.answer({pad: [NO] for pad in self.board["waiting_for"]})

    def go_on_mission(self, spies):
        offered = self.board["mission_cards"]
        cards = {
            pad: self.dice.choice([*offered, "success", "success"]) if pad in spies else "success"
            for pad in self.board["team"]
        }
        self.answer({pad: CARDS[card][: len(offered) - 1] for pad, card in cards.items()})
        self.listen()
        ended = [each for each in self.now.events() if each["event"] == "mission_ended"]
        assert ended[-1]["cards"] == sorted(cards.values())

    def between_games(self):
        """Whoever has left by a slip comes back, and the host empties a seat that is nobody's."""
        self.wait(5)
        for pad in self.pads:
            self.fingers.tap(pad, YES)
        for late in self.now.evening.waiting:
            self.table.lobby.remove(HOST_PAD, late.name)
        self.table.lobby.stand(Pad(SPARE_PAD))
        assert [player.pad for player in self.now.evening.players] == [*self.pads]
        self.wait(5)

    def play_an_evening(self, setups):
        for options in setups:
            self.between_games()
            self.table.play.prepare(HOST_PAD, options=options)
            self.host_taps(NEXT)
            assert self.now.in_game
            self.play()
            self.idle()
            self.wait(5)
            self.host_taps(BACK)
            while pause := self.now.pause:
                self.idle()
                self.wait(5)
                self.host_fiddles()
                assert self.now.pause == pause, "A press ended the unmasking."
                self.table.presenter.end_pause(pause.id)
