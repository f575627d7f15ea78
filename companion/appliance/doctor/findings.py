"""The three kinds of finding."""

from companion.messages import Message
from companion.table.machine.findings import Finding, State

__all__ = ["STOP_FIRST", "Finding", "State", "broken", "note", "working"]


def working(text: Message | str) -> Finding:
    return Finding(State.WORKING, text)


def note(text: Message | str, remedy: Message | str = "") -> Finding:
    return Finding(State.NOTE, text, remedy)


def broken(text: Message | str, remedy: Message | str) -> Finding:
    return Finding(State.BROKEN, text, remedy)


STOP_FIRST = "Stop it first. On a Pi: sudo systemctl stop resistance-companion"
