"""Header pins that the kernel has given to a sound board or a bus.

An older kernel lets a pad take them without a word, which silences the board.
"""

from collections.abc import Mapping
from pathlib import Path

from companion.messages import Message, listed, msg

SOUND, SPI = msg("the sound board"), msg("the SPI bus")
I2S_PINS = (18, 19, 20, 21)
BUSES = {
    **dict.fromkeys(["i2s", "i2s_clk_producer", "i2s_clk_consumer"], (SOUND, I2S_PINS)),
    "spi0": (SPI, (7, 8, 9, 10, 11)),
    "spi1": (SPI, (18, 19, 20, 21)),
}
"""By their labels in the device tree."""

Pads = Mapping[int, tuple[int, int]]


def taken_pins(root: Path = Path("/")) -> dict[int, Message]:
    """With what has each."""
    tree = root / "proc/device-tree"
    return {pin: user for bus, (user, pins) in BUSES.items() if is_on(tree, bus) for pin in pins}


def is_on(tree: Path, label: str) -> bool:
    try:
        node = (tree / "__symbols__" / label).read_text().strip("/\0")
        return (tree / node / "status").read_text().startswith("ok")
    except (OSError, ValueError):
        return False


def around(wiring: Pads, taken: Mapping[int, Message]) -> tuple[Pads, Message | None]:
    """The pads that are left, and a sentence on those that are not."""
    lost = {pad: taken[pin] for pad, pins in wiring.items() for pin in pins if pin in taken}
    if not lost:
        return wiring, None
    cost = msg(
        "Wired pads left out, since {users} needs their pins: {pads}.",
        users=listed(dict.fromkeys(lost.values()), "or"),
        pads=listed(pad or msg("the host pad") for pad in lost),
    )
    return {pad: pins for pad, pins in wiring.items() if pad not in lost}, cost
