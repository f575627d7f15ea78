"""Where messages become the letters that a panel can write."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from companion.messages import ENGLISH, Language, Message, Seat, Value, verbatim
from companion.moments.parts import Headline, Named, Note, Part, Poster
from hardware.display import font
from hardware.display.names import label, legible
from hardware.display.words import Measure, kept_whole, shortened


class Lettering(Struct, frozen=True):
    language: Language = ENGLISH
    names: tuple[str, ...] = ()
    """Everyone at the table, in seat order."""

    def text(self, message: Message | None) -> str:
        return legible(self._rendered(message), self.names, self.language)

    def name(self, seat: Named, room: float, width: Measure = font.width) -> str:
        if isinstance(seat, Message):
            return shortened(self.text(seat).upper(), width, room)
        return kept_whole(label(seat, self.names, room, width, self.language))

    def title(self, poster: Poster, room: float, width: Measure = font.width) -> list[str]:
        """Line by line. Names share one line of that much room."""
        if isinstance(poster.text, tuple):
            each = room / len(poster.text) - width(", ") * (len(poster.text) > 1)
            return [", ".join(self.name(seat, each, width) for seat in poster.text)]
        return [self.text(verbatim(line)) for line in self._rendered(poster.text).splitlines()]

    def note(self, poster: Poster, name_room: float, width: Measure = font.width) -> str:
        names = ", ".join(self.name(seat, name_room, width) for seat in poster.seats)
        return f"{self.text(poster.note)} {names}".strip()

    def line_by_line(self, parts: Sequence[Part]) -> Iterator[Part]:
        """A headline or a note with line breaks in it becomes one part for each line."""
        for part in parts:
            if isinstance(part, Headline | Note):
                for line in self._rendered(part.text).splitlines():
                    yield structs.replace(part, text=verbatim(line))
            else:
                yield part

    def _rendered(self, message: Message | None) -> str:
        return "" if message is None else self.language.render(message, self._name_of)

    def _name_of(self, seat: Seat) -> Value:
        return self.names[seat - 1] if seat <= len(self.names) else f"#{seat}"
