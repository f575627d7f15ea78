"""What the narrator says. A line names seats, never people, so rules know no names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from companion.script.data import Seat

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class Line:
    text: str
    wait: float = 0
    """Seconds of silence after it, for the table to act in."""
    flourish: bool = False
    """Left out when the table is in a hurry."""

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


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last
