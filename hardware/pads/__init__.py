"""Two-button pads. Sources queue edges; one thread turns them into calls on the table."""

import threading
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from companion.messages import Message, msg, sentences
from companion.script import Refused
from companion.table import Table
from companion.table.faults import log_fault
from companion.table.machine.trials import button_test, is_picture_up
from companion.table.seating.evening import HOST_PAD, Pad
from hardware.pads import bluetooth
from hardware.pads.buttons import DEFAULT_WIRING, Button, Edge, Link, Source, Wiring, called, label
from hardware.pads.controller import Controller
from hardware.pads.gestures import Action, Gestures
from hardware.pads.gpio import GpioButtons, find_pin_factory
from hardware.pads.page_devices import PageDevices
from hardware.pads.page_link import PageLink
from hardware.pads.replies import Replies
from hardware.pads.usb.devices import UsbDevices
from hardware.pads.usb.pairing import Pairing
from hardware.pads.usb.pairs import UNREADABLE, Pairs, UsbKey

if TYPE_CHECKING:
    from gpiozero import Factory

__all__ = ["DEFAULT_WIRING", "Pads", "Wiring", "find_pin_factory"]

RETRY = 10
"""Seconds between tries at buttons that could not be claimed."""


class Timed(Protocol):
    @property
    def due(self) -> float: ...

    def advance(self, now: float) -> None: ...


class Pads:
    def __init__(self, table: Table, names: Mapping[int, str] | None = None) -> None:
        """`names` are given to the seats that pads take."""
        self._table = table
        self._replies = Replies(table)
        self._wake = threading.Event()
        self._controller = controller = Controller(
            table, self._replies, names or {}, self._wake.set
        )
        self._gestures = Gestures(
            controller.meaning, controller.call_menu, controller.ask_to_let_go
        )
        self._timed: list[Timed] = [self._gestures, *controller.timed]
        self._sources: list[Source] = []
        self._wired: set[Pad] = set()
        self._queue: deque[tuple[float, Action]] = deque()
        self._retry_at = inf
        self._closed = False
        self._paired: tuple[Pairs, Pairing] | None = None
        self.usb: UsbDevices | None = None

    def connect_gpio(
        self, factory: "Factory", wiring: Wiring = DEFAULT_WIRING, *, assumed: bool = False
    ) -> None:
        """`assumed` pins may have nothing on them: until pressed, such a pad can be paired."""

        def on_edge(button: Button, down: bool) -> None:
            if button.pad not in self._wired:
                self._enqueue(self._table.clock(), lambda: self._wired.add(button.pad))
            self.on_edge(button, down)

        if not assumed:
            self._wired.update(map(Pad, wiring))
        self.connect(GpioButtons(factory, wiring, on_edge))

    def connect_usb(self, data_dir: Path) -> list[str]:
        """The names of the devices found now. Others may be plugged in at any time."""
        try:
            evdev = import_module("evdev")
        except ImportError:
            return []
        table, (pairs, pairing) = self._table, self._pairing(data_dir)

        def on_key(key: UsbKey, down: bool, on_keyboard: bool, link: Link) -> None:
            at, then = table.clock(), table.snapshot

            def hear() -> None:
                if button := pairing.hear(key, down, on_keyboard):
                    self._feed(Edge(button, down, at, then, link))

            self._enqueue(at, hear)

        def on_change(woken: str | None) -> None:
            self._enqueue(table.clock(), self._claim)
            if woken:
                self._enqueue(table.clock(), lambda: self._greet(usb.pads_on([woken])))

        usb = UsbDevices(evdev, pairs, table.clock, on_key, on_change)
        names = usb.names
        self._sources.append(usb)
        self.usb = usb
        self._claim()
        self._wake.set()
        return names

    def connect_page(self, data_dir: Path) -> PageLink:
        """Gamepads and keypads that a table page reads. It may be called while this is running."""
        table, (pairs, pairing) = self._table, self._pairing(data_dir)
        devices = PageDevices(table, self._replies, pairs, pairing, self._feed, self._claim)
        link = PageLink(table, devices, self._enqueue, lambda: bool(self.usb and self.usb.names))
        pairing.absent = lambda: devices.absent
        self._timed += [link, devices]
        self._sources.append(devices)
        self._enqueue(table.clock(), self._claim)
        if pairs.lost and not self.usb:
            self._enqueue(table.clock(), lambda: self._replies.remark(msg("Pairing"), UNREADABLE))
        return link

    def _pairing(self, data_dir: Path) -> tuple[Pairs, Pairing]:
        """One for evdev's devices and a page's alike."""
        if not self._paired:
            pairs = Pairs(data_dir)
            pairing = Pairing(self._table, self._replies, pairs, self._wired)
            self._paired = pairs, pairing
            self._controller.host_menu.pairing = pairing
            self._timed.append(pairing)
            if pairs.buttons:
                self._table.status.offer_pads()
        return self._paired

    def connect(self, source: Source) -> None:
        """Add buttons that report to `on_edge`. The host is told of any that are missing."""
        self._sources.append(source)
        self._table.status.offer_pads()
        self._claim()
        self._wake.set()

    def on_edge(self, button: Button, down: bool) -> None:
        edge = Edge(button, down, self._table.clock(), self._table.snapshot)
        self._enqueue(edge.at, lambda: self._feed(edge))

    def run(self) -> None:
        """Serve the pads until `close`. This wants a thread of its own."""
        reader = None
        while not self._closed:
            if self.usb and not reader:
                reader = threading.Thread(target=self.usb.run, name="usb", daemon=True)
                reader.start()
                if bluetooth.has_radio():
                    pairing = partial(bluetooth.keep_pairing, self._table)
                    threading.Thread(target=pairing, name="bluetooth", daemon=True).start()
            due = min(self._retry_at, *(timed.due for timed in self._timed))
            self._wake.wait(None if due == inf else due - self._table.clock())
            self._wake.clear()
            self.catch_up()

    def catch_up(self) -> None:
        """Act on every queued edge and all that has fallen due, in the order of their times."""
        now = self._table.clock()
        while self._queue:
            at, act = self._queue.popleft()
            self._advance(at)
            with self._surviving():
                act()
        self._advance(now)
        self._save_presses()
        with self._surviving():
            self._controller.menu.close_if_overtaken()
            if self._retry_at <= now:
                self._claim()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        for source in self._sources:
            source.close()

    def _enqueue(self, at: float, act: Action) -> None:
        self._queue.append((at, act))
        self._wake.set()

    def _feed(self, edge: Edge) -> None:
        pad, key = edge.button.pad, edge.button.key
        if edge.down and is_picture_up(edge.then):
            self._table.trials.stop_testing()
            return
        if button_test(edge.then):
            name = msg("{pad:capital}: {button}", pad=called(pad), button=label(pad, key))
            self._table.trials.hear((pad.number, key.value), edge.down, name)
            # A release goes on, since its press may have come before the test.
            if edge.down:
                return
        if pad in (HOST_PAD, self._controller.menu.pad):
            self._save_presses()
        self._gestures.feed(edge)

    def _save_presses(self) -> None:
        """Before anything that could overtake them, such as a pause or an undo."""
        with self._surviving():
            self._controller.answers.save_pressed()

    def _advance(self, now: float) -> None:
        for timed in self._timed:
            while timed.due <= now:
                self._save_presses()
                with self._surviving():
                    timed.advance(now)

    def _greet(self, pads: Message | None) -> None:
        if pads and not self._table.snapshot.eyes_closed:
            self._replies.speak(msg("Awake again: {pads}. Press once more.", pads=pads))

    def _claim(self) -> None:
        self._retry_at = self._table.clock() + RETRY
        troubles = [trouble for source in self._sources if (trouble := source.claim())]
        self._table.status.report("pads", sentences(*troubles) if troubles else None)
        if not troubles:
            self._retry_at = inf

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A refusal is spoken and shown, a fault is logged, and the next press works as ever."""
        try:
            try:
                yield
            except Refused as refusal:
                self._replies.remark(msg("Not now"), refusal.message)
        except Exception as error:
            log_fault("Reading the pads", error)
