"""The wiring test."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue

from gpiozero import Factory
from msgspec import Struct, field

from companion.messages import listed
from companion.table.machine.findings import Finding, broken, working
from hardware.pads import Wiring
from hardware.pads.gpio import button_input

PATIENCE = 15.0
"""Seconds that each button is waited for."""
SETTLE = 0.15
"""Seconds of quiet that end a press."""


class Board(Struct):
    names: Mapping[int, str]
    """Each pin's button."""
    edges: SimpleQueue[tuple[int, bool]] = field(default_factory=SimpleQueue)
    busy: list[int] = []
    stuck: list[int] = []

    def faults(self) -> Iterator[Finding]:
        if self.busy:
            yield broken(
                f"Cannot use {listed(self.names[pin] for pin in self.busy)}.",
                "Something else has the pin: stop it, switch SPI off, or list fewer under wired.",
            )
        if self.stuck:
            yield broken(
                f"Held down: {listed(self.names[pin] for pin in self.stuck)}.",
                "Free the button, and wire it by the contacts that are open at rest.",
            )

    def next_press(self, patience: float) -> set[int]:
        """The pins that go down together, once they have been let go and stopped bouncing."""
        pressed: set[int] = set()
        released = False
        with suppress(Empty):
            while True:
                pin, down = self.edges.get(timeout=min(SETTLE, patience) if released else patience)
                if down:
                    pressed.add(pin)
                released = not down and pin in pressed
        return pressed


@contextmanager
def watching(factory: Factory, wiring: Wiring) -> Iterator[Board]:
    board = Board(
        {
            pin: f"{key} on {f'pad {pad}' if pad else 'the host pad'} (GPIO {pin})"
            for pad, pins in wiring.items()
            for key, pin in zip(("Yes", "No"), pins, strict=True)
        }
    )

    def report(pin: int, down: bool) -> None:
        board.edges.put((pin, down))

    with ExitStack() as claimed:
        for pin in board.names:
            try:
                device = button_input(pin, factory)
            except Exception:  # Each pin library raises errors of its own.
                board.busy.append(pin)
                continue
            claimed.callback(device.close)
            device.when_activated = partial(report, pin, True)
            device.when_deactivated = partial(report, pin, False)
            if device.is_active:
                board.stuck.append(pin)
        yield board


def check_idle_pins(factory: Factory, wiring: Wiring) -> Finding:
    with watching(factory, wiring) as board:
        well = working(f"{len(board.names)} pins are free. To try each: companion doctor --buttons")
        return next(board.faults(), well)


def try_buttons(
    factory: Factory, wiring: Wiring, ask: Callable[[str], object], patience: float = PATIENCE
) -> Iterator[Finding]:
    """Ask for one button after another, which also shows up crossed wires."""
    with watching(factory, wiring) as board:
        yield from board.faults()
        for pin, name in board.names.items():
            if pin in board.busy or pin in board.stuck:
                continue
            ask(f"Press {name}.")
            pressed = board.next_press(patience)
            others = [board.names[other] for other in sorted(pressed - {pin})]
            if not pressed:
                yield broken(f"Nothing came from {name}.", "Check its wires to the pin and ground.")
            elif pin not in pressed:
                remedy = "Move the wire, or change the pins under [pads]."
                yield broken(f"That was {listed(others)}, not {name}.", remedy)
            elif others:
                yield broken(f"{name} also pressed {listed(others)}.", "Part their wires.")
            else:
                yield working(f"{name} works.")
