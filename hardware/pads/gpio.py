"""Buttons wired between a pin and ground. gpiozero is loaded only where there are pins."""

import threading
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.messages import Message, listed, msg
from companion.table.faults import log_fault
from companion.table.seating.evening import Pad
from hardware.pads.buttons import Button, Key, OnEdge, Wiring, called

if TYPE_CHECKING:
    from gpiozero import DigitalInputDevice, Factory

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm")
SHORTEST_PULSE = 0.005
"""Seconds. lgpio drops any shorter, such as a spike on a long cable, by the kernel's own times."""


class GpioButtons:
    def __init__(self, factory: "Factory", wiring: Wiring, on_edge: OnEdge) -> None:
        self._factory = factory
        self._on_edge = on_edge
        self._unclaimed = {
            Button(Pad(number), key): pin
            for number, pins in wiring.items()
            for key, pin in zip(Key, pins, strict=True)
        }
        self._devices: list[DigitalInputDevice] = []
        self._lock = threading.Lock()

    def claim(self) -> Message | None:
        with self._lock:
            for button, pin in list(self._unclaimed.items()):
                if self._watch(button, pin):
                    del self._unclaimed[button]
            if not self._unclaimed:
                return None
            missing = listed(
                msg("GPIO {pin} ({pad})", pin=pin, pad=called(button.pad))
                for button, pin in self._unclaimed.items()
            )
            return msg(
                "Cannot use {pins}: check the pin numbers, and that nothing else has them.",
                pins=missing,
            )

    def close(self) -> None:
        with self._lock:
            self._unclaimed.clear()
            while self._devices:
                self._devices.pop().close()

    def _watch(self, button: Button, pin: int) -> bool:
        try:
            device = button_input(pin, self._factory)
        except Exception:  # Each pin library raises errors of its own.
            return False
        device.when_activated = lambda: self._on_edge(button, True)
        device.when_deactivated = lambda: self._on_edge(button, False)
        self._devices.append(device)
        return True


def button_input(pin: int, factory: "Factory") -> "DigitalInputDevice":
    """Not gpiozero's Button, which would start a thread for every pin."""
    from gpiozero import DigitalInputDevice

    return DigitalInputDevice(pin, pull_up=True, bounce_time=SHORTEST_PULSE, pin_factory=factory)


def find_pin_factory(root: Path = Path("/")) -> "Factory | None":
    """The pins of the Pi that this runs on. On any other machine None, and not a word."""
    if not is_pi(root):
        return None
    try:
        # Not imported sooner: lgpio writes a file in the working directory as it loads.
        chip = header_chip(import_module("lgpio"), root)
        return import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)
    except Exception as error:
        log_fault("Opening the pins, which takes python3-lgpio and the gpio group", error)
        return None


def is_pi(root: Path) -> bool:
    try:
        return (root / "proc/device-tree/model").read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False


def header_chip(lgpio: Any, root: Path) -> int:
    """The number of the chip behind the 40-pin header. On a Pi 5 it varies with the kernel."""
    paths = (root / "dev").glob("gpiochip[0-9]*")
    for chip in sorted(int(path.name.removeprefix("gpiochip")) for path in paths):
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label.startswith(HEADER_LABELS):
            return chip
    raise LookupError
