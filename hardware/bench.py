"""Stand-ins for the wires, so that the real pad and display code can be tried on any machine."""

import threading

from gpiozero.pins.mock import MockFactory

from companion.messages import msg
from companion.script import Refused
from hardware.display import SimulatedPanel
from hardware.pads import DEFAULT_WIRING


class Bench:
    def __init__(self) -> None:
        self.wiring = DEFAULT_WIRING
        self.pins = MockFactory()
        self.panel = SimulatedPanel()
        self._lock = threading.Lock()
        self._down: set[int] = set()

    def set_pin(self, pin: int, down: bool) -> None:
        if not any(pin in pair for pair in self.wiring.values()):
            raise Refused(msg("No button is wired to that pin."))
        with self._lock:
            if down:
                self.pins.pin(pin).drive_low()
                self._down.add(pin)
            else:
                self.pins.pin(pin).drive_high()
                self._down.discard(pin)

    def is_down(self, pin: int) -> bool:
        return pin in self._down

    def png(self) -> bytes:
        return self.panel.png()
