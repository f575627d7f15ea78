"""What a check comes to."""

from dataclasses import dataclass
from enum import StrEnum


class State(StrEnum):
    WORKING = "ok"
    NOTE = "note"
    """Absent or not tried, and nothing asks for it."""
    BROKEN = "BROKEN"


@dataclass(frozen=True)
class Finding:
    state: State
    text: str
    remedy: str = ""


def working(text: str) -> Finding:
    return Finding(State.WORKING, text)


def note(text: str, remedy: str = "") -> Finding:
    return Finding(State.NOTE, text, remedy)


def broken(text: str, remedy: str) -> Finding:
    return Finding(State.BROKEN, text, remedy)


STOP_FIRST = "Stop it first. On a Pi: sudo systemctl stop resistance-companion"
