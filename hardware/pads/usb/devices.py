"""Finding input devices through evdev, knowing them again, and reading their keys."""

import select
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf
from pathlib import Path
from time import time
from typing import Any

from msgspec import Struct

from companion.messages import Message, msg, sentences
from companion.table.faults import log_fault
from companion.table.writer import Clock
from hardware.pads.buttons import Link
from hardware.pads.usb.pairs import UNREADABLE, Pairs, UsbKey

RESCAN = 2
"""Seconds between looks for new devices. A look opens only those not seen before."""
RESCAN_FOR_SLEEPERS = 0.3
WAKING = 1.0
"""Seconds after a wireless device returns in which a press is the one that woke it."""
BUS_BLUETOOTH = 5
WIRELESS = "Bluetooth "
"""Begins such a device's identity."""
MADE_BY_THE_KERNEL = 1
"""The value of the report that ends a packet, as when it releases the keys of a lost device."""

OnKey = Callable[[UsbKey, bool, bool, Link], None]
"""Takes a key, whether it is down, and whether its device may be a keyboard. It only enqueues."""
OnChange = Callable[[str | None], None]
"""A device has come or gone. Takes the identity of a wireless one that has woken."""


class Plugged(Struct):
    device: Any
    identity: str
    """Its model, and the socket in which it was paired."""
    keyboard: bool
    awake_at: float
    """An earlier press is the one that woke it. Minus infinity if it was not asleep."""
    grabbed: bool = False
    down: set[int] = set()


class UsbDevices:
    """A keyboard is left alone unless it is paired, or is plugged in while this is running."""

    def __init__(
        self, evdev: Any, pairs: Pairs, clock: Clock, on_key: OnKey, on_change: OnChange
    ) -> None:
        self._evdev = evdev
        self._pairs = pairs
        self._clock = clock
        self._on_key = on_key
        self._on_change = on_change
        self._plugged: dict[str, Plugged] = {}
        self._passed_over: set[tuple[str, int]] = set()
        self._lock = threading.Lock()
        self._closed = False
        self._scan_at = -inf
        self._scan(at_start=True)

    @property
    def names(self) -> list[str]:
        return [plugged.device.name for plugged in list(self._plugged.values())]

    def claim(self) -> Message | None:
        if self._pairs.lost:
            return UNREADABLE
        with self._lock:
            here = {plugged.identity for plugged in self._plugged.values()}
        gone = self._pairs.devices - here
        asleep = self.pads_on(each for each in gone if each.startswith(WIRELESS))
        unplugged = self.pads_on(each for each in gone if not each.startswith(WIRELESS))
        if not gone:
            return None
        return sentences(
            unplugged and msg("Plug in the USB cable of {pads}.", pads=unplugged),
            asleep and msg("Asleep or out of range: {pads}. A press wakes a pad.", pads=asleep),
        )

    def pads_on(self, identities: Iterable[str]) -> Message | None:
        devices = set(identities)
        return self._pairs.pads_on(devices) if self._pairs.pads_of(devices) else None

    def run(self) -> None:
        while not self._closed:
            try:
                self.poll(self._rescan)
            except Exception as error:
                log_fault("Reading the USB pads", error)
                threading.Event().wait(RESCAN)

    @property
    def _rescan(self) -> float:
        absent = self._pairs.devices - {each.identity for each in list(self._plugged.values())}
        return RESCAN_FOR_SLEEPERS if any(each.startswith(WIRELESS) for each in absent) else RESCAN

    def poll(self, timeout: float) -> None:
        with self._lock:
            if self._scan_at <= self._clock() and not self._closed:
                self._scan()
            paths = {plugged.device.fd: path for path, plugged in self._plugged.items()}
        waiting = select.poll()
        for fd in paths:
            waiting.register(fd, select.POLLIN)
        ready = waiting.poll(timeout * 1000)
        with self._lock:
            if not self._closed:
                for fd, _ in ready:
                    self._read(paths[fd])
                self._grab_paired()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._plugged:
                with suppress(OSError):
                    self._plugged.popitem()[1].device.close()

    def _scan(self, at_start: bool = False) -> None:
        self._scan_at = self._clock() + self._rescan
        found, passed_over = {}, set()
        for path in sorted(set(self._evdev.list_devices()) - set(self._plugged)):
            with suppress(OSError):
                passed_over.add(node := (path, Path(path).stat().st_ctime_ns))
                if node not in self._passed_over:
                    found[path] = self._evdev.InputDevice(path)
        self._passed_over = {node for node in passed_over if node in self._passed_over}
        # Those in their own sockets go first, so that a twin which has moved takes what is left.
        for path in sorted(found, key=lambda path: place(found[path]) not in self._pairs.devices):
            with suppress(OSError):
                if self._adopt(path, found[path], at_start):
                    woken = self._plugged[path].awake_at > -inf
                    self._on_change(self._plugged[path].identity if woken else None)
                else:
                    self._passed_over |= {node for node in passed_over if node[0] == path}
                    found[path].close()

    def _adopt(self, path: str, device: Any, at_start: bool) -> bool:
        codes = self._evdev.ecodes
        keys = set(device.capabilities().get(codes.EV_KEY, ()))
        pointer = keys & {codes.BTN_MOUSE, codes.BTN_TOUCH}
        playful = keys & {codes.BTN_JOYSTICK, codes.BTN_GAMEPAD, codes.BTN_TRIGGER_HAPPY}
        if device.info.bustype not in (codes.BUS_USB, BUS_BLUETOOTH) or len(keys) < 2:
            return False
        if pointer and not playful and codes.KEY_A not in keys:
            return False
        keyboard = codes.KEY_A in keys or not (playful or codes.KEY_KP1 in keys)
        identity = self._identify(device)
        if keyboard and identity not in self._pairs.devices and at_start:
            return False
        woken = identity.startswith(WIRELESS) and identity in self._pairs.devices and not at_start
        awake_at = self._clock() + WAKING if woken else -inf
        self._plugged[path] = Plugged(device, identity, keyboard, awake_at)
        return True

    def _identify(self, device: Any) -> str:
        taken = {plugged.identity for plugged in self._plugged.values()}
        absent = sorted(self._pairs.devices - taken)
        identity = place(device)
        if identity not in absent:
            identity = next((old for old in absent if old.startswith(model(device))), identity)
        while identity in taken:
            identity += "+"
        return identity

    def _grab_paired(self) -> None:
        """So that a keypad's presses are not also typed into a console."""
        paired = self._pairs.devices
        for plugged in self._plugged.values():
            if plugged.grabbed != (plugged.identity in paired):
                plugged.grabbed = not plugged.grabbed
                with suppress(OSError):
                    (plugged.device.grab if plugged.grabbed else plugged.device.ungrab)()

    def _read(self, path: str) -> None:
        plugged, codes = self._plugged[path], self._evdev.ecodes
        try:
            events = list(plugged.device.read())
            for at, event in enumerate(events):
                if event.type == codes.EV_KEY and event.value in (0, 1):  # 2 is auto-repeat.
                    if event.value and self._time_of(event) < plugged.awake_at:
                        continue
                    ends = (later.value for later in events[at:] if later.type == codes.EV_SYN)
                    lost = not event.value and next(ends, 0) == MADE_BY_THE_KERNEL
                    self._report(plugged, event.code, bool(event.value), lost)
                elif (event.type, event.code) == (codes.EV_SYN, codes.SYN_DROPPED):
                    for code in plugged.down - set(plugged.device.active_keys()):
                        self._report(plugged, code, False, lost=True)
        except BlockingIOError:
            pass
        except OSError:
            for code in list(plugged.down):
                self._report(plugged, code, False, lost=True)
            del self._plugged[path]
            self._scan_at = min(self._scan_at, self._clock() + self._rescan)
            self._on_change(None)
            with suppress(OSError):
                plugged.device.close()

    def _time_of(self, event: Any) -> float:
        """When it happened, by the table's clock. The kernel stamps it with the time of day."""
        return self._clock() - (time() - float(event.timestamp()))

    def _report(self, plugged: Plugged, code: int, down: bool, lost: bool) -> None:
        link = Link.RADIO if plugged.identity.startswith(WIRELESS) else Link.WIRE
        (plugged.down.add if down else plugged.down.discard)(code)
        self._on_key(
            UsbKey(plugged.identity, code), down, plugged.keyboard, Link.LOST if lost else link
        )


def model(device: Any) -> str:
    """All that stays the same from one socket to another."""
    interface = device.phys.rpartition("/")[2]
    info = device.info
    kind = WIRELESS if info.bustype == BUS_BLUETOOTH else ""
    return f"{kind}{info.vendor:04x}:{info.product:04x} {device.name} {device.uniq} {interface} at "


def place(device: Any) -> str:
    return f"{model(device)}{device.phys}"
