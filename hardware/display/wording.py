"""Where messages become the letters that a panel can write."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.messages import ENGLISH, Language, Message, Value, verbatim
from companion.script import Seat
from hardware.display import font
from hardware.display.frame import Headline, Note, Part
from hardware.display.names import label, legible
from hardware.display.words import Measure


@dataclass(frozen=True)
class Wording:
    language: Language = ENGLISH
    names: tuple[str, ...] = ()
    """Everyone at the table, in seat order."""

    def text(self, message: Message | None) -> str:
        return legible(self._rendered(message), self.names, self.language)

    def name(self, seat: Seat, room: float, width: Measure = font.width) -> str:
        return label(seat, self.names, room, width, self.language)

    def line_by_line(self, parts: Sequence[Part]) -> Iterator[Part]:
        """A headline or a note with line breaks in it becomes one part for each line."""
        for part in parts:
            if isinstance(part, Headline | Note):
                for line in self._rendered(part.text).splitlines():
                    yield replace(part, text=verbatim(line))
            else:
                yield part

    def _rendered(self, message: Message | None) -> str:
        return "" if message is None else self.language.render(message, self._name_of)

    def _name_of(self, seat: Seat) -> Value:
        return self.names[seat - 1] if seat <= len(self.names) else f"#{seat}"
