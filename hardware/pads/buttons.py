"""Buttons: the pins that they are wired to, and what any kind of pad reports of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol, TypeAlias

from msgspec import Struct

from companion.messages import Message, msg, msg_in
from companion.table.seating.evening import Pad
from companion.table.snapshot import Snapshot

Wiring: TypeAlias = Mapping[int, tuple[int, int]]
"""For each pad's number, the BCM pins of its Yes and its No. Pad 0 is the host pad."""

DEFAULT_WIRING: Wiring = {
    0: (4, 17),
    1: (27, 22),
    2: (23, 24),
    3: (5, 6),
    4: (12, 13),
    5: (16, 26),
    6: (25, 11),
    7: (10, 9),
    8: (8, 7),
    9: (18, 19),
    10: (20, 21),
}


class Key(Enum):
    YES = 0
    NO = 1
    NEXT = YES
    BACK = NO


class Button(Struct, frozen=True):
    pad: Pad
    key: Key


class Link(Enum):
    """The kind of connection that a press or release came over."""

    WIRE = auto()
    RADIO = auto()
    """A release may never come, so time alone does not make a hold."""
    LOST = auto()
    """A release that nobody made: the device has gone."""


@dataclass(frozen=True)
class Edge:
    button: Button
    down: bool
    at: float
    then: Snapshot
    """The table at that moment: a press belongs to the prompt that was open then."""
    link: Link = Link.WIRE


OnEdge: TypeAlias = Callable[[Button, bool], None]
"""Called from any thread with a button and whether it is now down. It only enqueues."""


class Source(Protocol):
    """Some buttons that report to an `OnEdge`."""

    def claim(self) -> Message | None:
        """Take hold of those not yet held. Returns a sentence if any is still missing."""

    def close(self) -> None: ...


def called(pad: Pad) -> Message:
    return msg("pad {number}", number=pad.number) if pad.number else msg("the host pad")


def label(pad: Pad, key: Key) -> Message:
    if pad.number:
        return msg_in("button", "Yes") if key is Key.YES else msg_in("button", "No")
    return msg_in("button", "Next") if key is Key.NEXT else msg_in("button", "Back")
