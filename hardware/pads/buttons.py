"""What any kind of pad reports: a button going down or coming up."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Protocol, TypeAlias

from companion.table.state.evening import Pad
from companion.table.state.snapshot import Snapshot


class Key(Enum):
    YES = 0
    NO = 1
    NEXT = YES
    BACK = NO


@dataclass(frozen=True)
class Button:
    pad: Pad
    key: Key


@dataclass(frozen=True)
class Edge:
    button: Button
    down: bool
    at: float
    then: Snapshot
    """The table at that moment: a press belongs to the prompt that was open then."""


OnEdge: TypeAlias = Callable[[Button, bool], None]
"""Called from any thread with a button and whether it is now down. It only enqueues."""


class Source(Protocol):
    """Some buttons that report to an `OnEdge`."""

    def claim(self) -> str | None:
        """Take hold of those not yet held. Returns a sentence if any is still missing."""

    def close(self) -> None: ...


def called(pad: Pad) -> str:
    return f"pad {pad.number}" if pad.number else "the host pad"


def label(pad: Pad, key: Key) -> str:
    return (("Yes", "No") if pad.number else ("Next", "Back"))[key.value]
