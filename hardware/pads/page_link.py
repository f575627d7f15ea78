"""Batches of edges from the table page, put in order and onto the table's clock.

A link lasts while one tab is visible, focused and heard from. Any web thread may call it.
"""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import partial
from math import inf
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert

from companion.messages import msg
from companion.script import Facts, Refused
from companion.table import Table
from companion.table.snapshot import Snapshot
from hardware.pads.buttons import Link
from hardware.pads.gestures import Action
from hardware.pads.page_devices import Away, PageDevices
from hardware.pads.usb.pairs import PAGE, UsbKey

SILENCE = 2.5
"""Seconds without a batch after which the link is lost. The page sends two a second."""
RECALL = 3
"""Seconds after which a press is too old to be taken."""
SAMPLES = 30
MOST_GAMEPADS = 16
MOST_KEYS_DOWN = 100
JUST_BEFORE = 0.1

Name = Annotated[str, Meta(max_length=300)]
Time = Annotated[float, Meta(ge=0, lt=1e12)]
"""In seconds, by the page's clock."""


class Move(StrEnum):
    DOWN = auto()
    UP = auto()
    LOST = auto()


@dataclass(frozen=True)
class Report:
    device: Name = field(repr=False)
    code: int | Name = field(repr=False)
    """A gamepad numbers its buttons, and a keyboard names its keys."""
    move: Move
    at: Time


class Batch(Struct, frozen=True):
    sent: Time
    first: Annotated[int, Meta(ge=0)]
    """How many edges came before these on the same link."""
    edges: list[Report]
    gamepads: list[Name]
    away: Away | None = None
    link: str | None = None


@dataclass
class Tab:
    on_this_machine: bool
    heard_at: float
    id: str = field(default_factory=secrets.token_urlsafe)
    edges: int = 0
    leads: deque[float] = field(default_factory=lambda: deque(maxlen=SAMPLES))
    """How far the table's clock was ahead at each batch. The quickest is nearest the truth."""
    down: dict[UsbKey, float] = field(default_factory=dict, repr=False)
    """With the lead when each went down, so that a press is as long as the page measured it."""
    gamepads: frozenset[str] | None = None


class PageLink:
    def __init__(
        self,
        table: Table,
        devices: PageDevices,
        enqueue: Callable[[float, Action], None],
        reads_usb: Callable[[], bool],
    ) -> None:
        """`reads_usb` tells whether evdev has a device, which a page here would read again."""
        self._table = table
        self._devices = devices
        self._enqueue = enqueue
        self._reads_usb = reads_usb
        self._lock = threading.Lock()
        self._tab: Tab | None = None
        self._recent = [(table.clock(), table.snapshot)]
        """The last few snapshots and when each came. It is replaced, so it needs no lock."""
        table.watch(self._remember)

    @property
    def due(self) -> float:
        tab = self._tab
        return tab.heard_at + SILENCE if tab else inf

    def advance(self, now: float) -> None:
        with self._lock:
            if self.due <= now:
                self._end(Away.SILENT)

    def open(self, on_this_machine: bool) -> Facts:
        """The newest tab takes over from any other."""
        with self._lock:
            self._end(Away.SILENT)
            if on_this_machine and self._reads_usb():
                return self._reply("direct")
            self._tab = tab = Tab(on_this_machine, self._table.clock())
            return self._reply("reading") | {"link": tab.id}

    def receive(self, body: Facts) -> Facts:
        """It only enqueues, so neither the reply nor its timing depends on what was pressed."""
        try:
            batch = convert(body, Batch)
        except (ValidationError, UnicodeError):
            raise Refused(msg("The presses could not be read. Reload the page.")) from None
        gamepads = frozenset(PAGE + name for name in batch.gamepads[:MOST_GAMEPADS])
        with self._lock:
            now = self._table.clock()
            if self.due <= now:
                self._end(Away.SILENT)
            tab = self._tab
            if tab is None or tab.id != batch.link:
                return self._reply("replaced" if tab else "closed")
            if batch.first > tab.edges or (tab.on_this_machine and self._reads_usb()):
                self._end(Away.SILENT)
                return self._reply("closed")
            tab.heard_at = now
            tab.leads.append(now - batch.sent)
            for report in batch.edges[tab.edges - batch.first :]:
                tab.edges += 1
                self._take(tab, report, now)
            if gamepads != tab.gamepads:
                tab.gamepads = gamepads
                self._enqueue(now, partial(self._devices.find, gamepads))
            if batch.away:
                self._end(batch.away)
            return self._reply("reading")

    def _remember(self, now: Snapshot) -> None:
        time = self._table.clock()
        old = sum(since < time - RECALL for since, _ in self._recent)
        self._recent = [*self._recent[max(0, old - 1) :], (time, now)]

    def _reply(self, state: str) -> Facts:
        return {"state": state, "keys": self._devices.keys, "pairing": self._devices.pairing_keys}

    def _take(self, tab: Tab, report: Report, now: float) -> None:
        key = UsbKey(PAGE + report.device, report.code)
        lead = tab.down.pop(key, None)
        if report.move is not Move.DOWN:
            if lead is not None:
                link = Link.LOST if report.move is Move.LOST else Link.RADIO
                self._pass_on(key, False, min(report.at + lead, now), link)
            return
        at = min(report.at + min(tab.leads), now)
        if lead is not None:
            self._pass_on(key, False, at - JUST_BEFORE, Link.LOST)
        if len(tab.down) < MOST_KEYS_DOWN and self._pass_on(key, True, at, Link.RADIO):
            tab.down[key] = min(tab.leads)

    def _pass_on(self, key: UsbKey, down: bool, at: float, link: Link) -> bool:
        """A press belongs to the table as it was at that time, however late it has come."""
        then = next((each for since, each in reversed(self._recent) if since <= at), None)
        if down and (then is None or at < self._table.clock() - RECALL):
            return False
        hear = partial(self._devices.hear, key, down, at, then or self._table.snapshot, link)
        self._enqueue(at, hear)
        return True

    def _end(self, why: Away) -> None:
        tab, self._tab, now = self._tab, None, self._table.clock()
        if tab:
            for key in tab.down:
                self._pass_on(key, False, now, Link.LOST)
            self._enqueue(now, partial(self._devices.lose, why))
