"""The narrator asks for each pad's buttons in turn, and they are pressed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf

from companion.messages import Message, msg, sentences
from companion.table import Table
from companion.table.cues import Overlay
from companion.table.machine.trials import button_test
from companion.table.seating.evening import HOST_PAD, MOST_SEATS, Pad
from hardware.pads.buttons import Button, Edge, Key, called, label
from hardware.pads.gestures import SQUEEZE, Meaning
from hardware.pads.menu import Command, Item, confirmed
from hardware.pads.replies import Replies
from hardware.pads.usb.pairs import Pairs, UsbKey

PATIENCE = 30
"""Seconds without a press after which pairing ends, keeping the pads paired so far."""
EVERY_PAD = tuple(Pad(number) for number in range(MOST_SEATS + 1))


class Pairing:
    def __init__(self, table: Table, replies: Replies, pairs: Pairs, wired: set[Pad]) -> None:
        self._table = table
        self._replies = replies
        self._pairs = pairs
        self._wired = wired
        self._waiting: list[Pad] = []
        self._yes: dict[str, UsbKey] = {}
        """Each device's first press. A neighbour's stray one must not become half of the pad."""
        self._squeezed: set[UsbKey] = set()
        self.invited: set[str] = set()
        """The keyboards whose keys may be paired just now."""
        self.absent: Callable[[], set[str]] = set
        """Gamepads that a page cannot find. Their pads may be paired again, on others."""
        self._held: dict[UsbKey, Button] = {}
        self._invite_at = self._finish_at = inf

    @property
    def due(self) -> float:
        return min(self._invite_at, self._finish_at)

    def menu_items(self) -> Iterator[Item]:
        if self._free:
            yield Command(msg("New pads"), partial(self._begin, self._free))
        for pad in EVERY_PAD:
            yield Command(msg("{title:capital}", title=called(pad)), partial(self._begin, [pad]))
        if not self._table.snapshot.in_game:
            title, yes = msg("Pair them all afresh"), msg("Yes, pair them all afresh")
            yield confirmed(title, yes, msg("Each is forgotten."), self._afresh)

    def hear(self, key: UsbKey, down: bool, on_keyboard: bool) -> Button | None:
        """The button that this key is to be played as, unless it was for pairing or nothing."""
        stranger = not self._pairs.knows(key)
        if on_keyboard and stranger and key.device not in self.invited:
            self._hear_keyboard(key, down)
        elif down:
            button = self._pairs.buttons.get(key)
            if button and button.pad not in self._waiting:
                self._held[key] = button
                return button
            if self._waiting:
                self._learn(key)
            elif stranger and not button_test(self._table.snapshot):
                self._offer()
        # A key comes up as the button that it went down as, however it has been paired since.
        return None if down else self._held.pop(key, None)

    def meaning(self, edge: Edge) -> Meaning | None:
        """Of a press on a working pad while pairing is under way."""
        pad = edge.button.pad
        if not self._waiting or edge.then.night:
            return None
        if pad == HOST_PAD:
            return Meaning(self._move_on if edge.button.key is Key.NEXT else self._finish)
        if edge.then.in_game:
            return None
        return Meaning(lambda: self._ask(msg("That is {pad}.", pad=called(pad))))

    def advance(self, now: float) -> None:
        if self._invite_at <= now:
            self._invite_at = inf
            keyboards = {key.device for key in self._squeezed}
            self._squeezed.clear()
            if self._waiting:
                self._ask()
            else:
                self._offer()
            self.invited = keyboards if self._waiting else set()
        elif self._finish_at <= now:
            self._finish()

    @property
    def _free(self) -> list[Pad]:
        return [pad for pad in EVERY_PAD if pad not in self._working]

    @property
    def _working(self) -> set[Pad]:
        return self._wired | (self._pairs.pads - self._pairs.pads_of(self.absent()))

    def _hear_keyboard(self, key: UsbKey, down: bool) -> None:
        """Typing is never taken for pairing: it takes two keys, held."""
        (self._squeezed.add if down else self._squeezed.discard)(key)
        self._invite_at = self._table.clock() + SQUEEZE if len(self._squeezed) == 2 else inf

    def _offer(self) -> None:
        now = self._table.snapshot
        # In mid-game the menu is the way in, unless there is no pad to open it with.
        if self._free and not now.night and (not now.in_game or not self._working):
            self._begin(self._free)

    def _afresh(self) -> None:
        self._pairs.forget()
        self._begin(self._free)

    def _begin(self, pads: Iterable[Pad]) -> None:
        self._waiting, self._yes = list(pads), {}
        if self._waiting:
            self._ask(msg("Pairing. On a working host pad, Next skips one and Back finishes."))

    def _learn(self, key: UsbKey) -> None:
        if (yes := self._yes.setdefault(key.device, key)) == key:
            self._ask()
            return
        try:
            self._pairs.pair(self._waiting[0], yes, key)
        finally:
            self._table.status.offer_pads()
            self._move_on()

    def _move_on(self) -> None:
        self._waiting, self._yes = self._waiting[1:], {}
        if self._waiting:
            self._ask()
        else:
            self._finish()

    def _ask(self, preamble: Message | None = None) -> None:
        pad = self._waiting[0]
        self._finish_at = self._table.clock() + PATIENCE
        button = label(pad, Key.NO if self._yes else Key.YES)
        if pad == HOST_PAD:
            request = msg("Host, press {button}.", button=button)
            hint = msg("Choose any button for it.")
        else:
            request = msg("Pad {number}, press {button}.", number=pad.number, button=button)
            hint = msg("Next: skip. Back: done.")
        overlay = Overlay(msg("Pairing"), request, hint, deadline=self._finish_at)
        self._replies.ask(sentences(preamble, request), overlay)

    def _finish(self) -> None:
        self._waiting, self._yes, self._finish_at = [], {}, inf
        self.invited.clear()
        now = self._table.snapshot
        if not now.night:
            advice = None if now.in_game else msg("Press Yes to take a seat.")
            self._replies.remark(msg("Pairing"), sentences(msg("Pairing is over."), advice))
