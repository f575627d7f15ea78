"""The gamepads and keys that a table page reads: knowing them again, and telling of trouble."""

from collections.abc import Callable
from enum import StrEnum, auto
from math import inf

from companion.messages import Message, msg
from companion.table import Table
from companion.table.snapshot import Snapshot
from hardware.pads.buttons import Edge, Link
from hardware.pads.gestures import HOLD, Action
from hardware.pads.replies import Replies
from hardware.pads.usb.pairing import Pairing
from hardware.pads.usb.pairs import PAGE_KEYBOARD, Pairs, UsbKey

GRACE = 1.0
"""Seconds for which a trouble must last to be spoken, so that a reload passes in silence."""


class Away(StrEnum):
    UNFOCUSED = auto()
    HIDDEN = auto()
    SILENT = auto()


WHY = {
    Away.UNFOCUSED: msg("The pads are not being read. Click on the table page."),
    Away.HIDDEN: msg("The pads are not being read. Bring the table page to the front."),
    Away.SILENT: msg("The pads are not being read. The table page is closed or out of reach."),
}


class PageDevices:
    """A gamepad is named by its model and its slot, which is all that a browser tells of it."""

    def __init__(
        self,
        table: Table,
        replies: Replies,
        pairs: Pairs,
        pairing: Pairing,
        feed: Callable[[Edge], None],
        on_change: Action,
    ) -> None:
        self._table = table
        self._replies = replies
        self._pairs = pairs
        self._pairing = pairing
        self._feed = feed
        self._on_change = on_change
        self._away: Away | None = Away.SILENT
        self._in_use = any(map(table.snapshot.evening.seats_of, pairs.pads_of(pairs.page_devices)))
        """A table that once had gamepads, and plays on phones tonight, is not told of them."""
        self._known: set[str] = set()
        self._unsure: dict[str, str | None] = {}
        """Gamepads that could be any of several, with the one that each was last asked about."""
        self._pressed_at: dict[UsbKey, float] = {}
        self._told: Message | None = None
        self.due = table.clock() + GRACE

    @property
    def keys(self) -> list[int | str]:
        """The paired ones, which the page keeps from doing anything else."""
        return sorted(
            (key.code for key in self._pairs.buttons if key.device == PAGE_KEYBOARD), key=str
        )

    @property
    def pairing_keys(self) -> bool:
        return PAGE_KEYBOARD in self._pairing.invited

    @property
    def absent(self) -> set[str]:
        return self._pairs.page_devices - self._known - {PAGE_KEYBOARD}

    def claim(self) -> Message | None:
        if not (self._in_use and self._pairs.page_devices and self._allowed):
            return None
        if self._away:
            return WHY[self._away]
        if absent := self.absent:
            pads = self._pairs.pads_on(absent)
            return msg("Not found: {pads}. Plug in the gamepad, and press a button.", pads=pads)
        return None

    def close(self) -> None:
        pass

    def advance(self, now: float) -> None:
        if self._table.snapshot.eyes_closed:
            self.due = now + GRACE
            return
        told, self._told, self.due = self._told, self.claim(), inf
        if self._told != told and self._allowed:
            self._replies.remark(msg("Pads"), self._told or msg("The pads are working again."))

    def find(self, gamepads: frozenset[str]) -> None:
        """The page is reading, and these are all that it has."""
        self._away, self._in_use = None, True
        self._known &= gamepads
        self._unsure = {name: asked for name, asked in self._unsure.items() if name in gamepads}
        arrived = gamepads - self._known - self._unsure.keys()
        for name in sorted(arrived):
            # Identical gamepads that come back one by one may have changed slots.
            together = {twin for twin in self.absent if model(twin) == model(name)} <= arrived
            if together:
                self._known.add(name)
            else:
                self._unsure[name] = None
        self._recognise()

    def lose(self, why: Away) -> None:
        self._away = why
        self._changed()

    def hear(self, key: UsbKey, down: bool, at: float, then: Snapshot, link: Link) -> None:
        if key.device in self._unsure:
            self._ask_which(key, down, at, link)
            return
        on_keyboard = key.device == PAGE_KEYBOARD
        known = on_keyboard or key.device in self._known
        if known and (button := self._pairing.hear(key, down, on_keyboard)):
            self._feed(Edge(button, down, at, then, link))

    @property
    def _allowed(self) -> bool:
        return self._table.snapshot.evening.pad_page is not None

    def _could_be(self, name: str) -> list[str]:
        return sorted(twin for twin in self.absent if model(twin) == model(name))

    def _recognise(self) -> None:
        """Each gamepad that can be only one of those that are paired."""
        try:
            for name in sorted(self._unsure, key=lambda name: name not in self.absent):
                if len(twins := self._could_be(name)) < 2:
                    self._settle(name, twins[0] if twins else name)
        finally:
            self._changed()

    def _settle(self, name: str, paired_as: str) -> None:
        del self._unsure[name]
        self._known.add(name)
        if name != paired_as:
            self._pairs.swap(name, paired_as)

    def _ask_which(self, key: UsbKey, down: bool, at: float, link: Link) -> None:
        """As in the menu, a tap moves on and a hold chooses."""
        if down:
            self._pressed_at[key] = at
            return
        held, name = at - self._pressed_at.pop(key, at) >= HOLD, key.device
        if link is Link.LOST or self._table.snapshot.eyes_closed:
            return
        twins, asked = self._could_be(name), self._unsure[name]
        if held and asked in twins:
            said = msg("That is {pad}.", pad=self._pairs.pads_on([asked]))
            self._settle(name, asked)
            self._replies.remark(msg("Pads"), said)
        elif len(twins) > 1:
            self._unsure[name] = twin = next((t for t in twins if t > (asked or "")), twins[0])
            question = msg(
                "Is this {pads}? If so, hold a button. If not, tap one.",
                pads=self._pairs.pads_on([twin]),
            )
            self._replies.remark(msg("Pads"), question)
        self._recognise()

    def _changed(self) -> None:
        self.due = self._table.clock() + GRACE
        self._on_change()


def model(name: str) -> str:
    return name.rpartition(" #")[0]
