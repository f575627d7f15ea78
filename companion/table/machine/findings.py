"""What a check of the machine comes to."""

from enum import StrEnum

from msgspec import Struct

from companion.messages import Message, msg, msg_in, sentences, verbatim


class State(StrEnum):
    WORKING = "ok"
    NOTE = "note"
    """Absent or not tried, and nothing asks for it."""
    BROKEN = "BROKEN"

    @property
    def label(self) -> Message:
        if self is State.NOTE:
            return msg_in("a finding", "Note")
        return msg("Working") if self is State.WORKING else msg("Broken")


class Finding(Struct, frozen=True):
    """One result of a check. Text that is not a `Message` is shown only on the command line."""

    state: State
    text: Message | str
    remedy: Message | str = ""

    @property
    def in_words(self) -> Message:
        parts = filter(None, (self.text, self.remedy))
        return sentences(*(verbatim(each) if isinstance(each, str) else each for each in parts))


Findings = list[tuple[Message, Finding]]
"""Each with the part that it is about."""


def working(text: Message | str) -> Finding:
    return Finding(State.WORKING, text)


def note(text: Message | str, remedy: Message | str = "") -> Finding:
    return Finding(State.NOTE, text, remedy)


def broken(text: Message | str, remedy: Message | str) -> Finding:
    return Finding(State.BROKEN, text, remedy)
