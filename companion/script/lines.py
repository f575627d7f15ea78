"""What the narrator says. A line names seats, never people, so rules know no names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from companion.script.data import Seat

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Sound(StrEnum):
    TICK = auto()
    """Acknowledges a press, whichever it was."""
    BEAT = auto()
    """Counts down a look at night."""
    TALLY = auto()
    CARD = auto()
    BAD_CARD = auto()
    SUCCESS = auto()
    FAILURE = auto()
    WARNING = auto()
    VICTORY = auto()
    DEFEAT = auto()


@dataclass(frozen=True)
class Line:
    text: str
    wait: float = 0
    """Seconds of silence after it, for the table to act in."""
    _: KW_ONLY
    also: tuple[str, ...] = ()
    """Other wordings, taken in turn."""
    sound: Sound | None = None
    look: bool = False
    """Eyes are open after it, for as long as the table has chosen."""
    flourish: bool = False
    """Left out at quick pace."""
    brief: str | None = None
    """Its wording at quick pace; if empty, only its sound is heard."""
    trailing: bool = False
    """At quick pace, the game goes on as soon as this line has begun."""

    def naming(self, name_of: Callable[[Seat], str]) -> str:
        """The text with a name wherever `who` marked a seat."""
        return re.sub(r"\{(\d+)\}", lambda mark: name_of(int(mark[1])), self.text)


def who(seat: Seat) -> str:
    return f"{{{seat}}}"


def number(count: int, one: str = "", many: str = "") -> str:
    """`number(3)` is "three", and `number(3, "spy", "spies")` is "three spies"."""
    word = NUMBERS[count] if count < len(NUMBERS) else str(count)
    noun = one if count == 1 else many or (one and f"{one}s")
    return f"{word} {noun}".strip()


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last
