"""Messages to HTML: the catalogue's text and users' text are escaped, and markup passes through."""

import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from markupsafe import Markup, escape

from companion.messages import Language, Message, Value, listed, msg, msg_in, plural, sentences
from companion.messages.language import Piece, Wording
from companion.script import Seat

MONTHS = (
    msg_in("month", "Jan"),
    msg_in("month", "Feb"),
    msg_in("month", "Mar"),
    msg_in("month", "Apr"),
    msg_in("month", "May"),
    msg_in("month", "Jun"),
    msg_in("month", "Jul"),
    msg_in("month", "Aug"),
    msg_in("month", "Sep"),
    msg_in("month", "Oct"),
    msg_in("month", "Nov"),
    msg_in("month", "Dec"),
)


class PageLanguage(Language):
    def pieces(self, value: Value) -> Iterator[Piece]:
        return iter([value]) if isinstance(value, Markup) else super().pieces(value)

    def html(self, value: object) -> object:
        """Every value that a template prints comes through here."""
        if not isinstance(value, Message):
            return value
        return Markup("".join(escape(self._plain(piece)) for piece in self.pieces(value)))

    def _plain(self, piece: Piece) -> str:
        if isinstance(piece, Wording):
            return piece.text
        return piece if isinstance(piece, str) else self.render(piece)


def name(names: Mapping[Seat, str], seat: Seat) -> Markup:
    return Markup(f"<bdi>{escape(names[seat])}</bdi>")


def name_list(names: Mapping[Seat, str], seats: Iterable[Seat]) -> Message:
    return listed(name(names, seat) for seat in seats)


def date(seconds: int) -> Message:
    year, month, day = time.localtime(seconds)[:3]
    return msg_in("date", "{day} {month} {year}", day=day, month=MONTHS[month - 1], year=year)


GLOBALS: dict[str, Any] = {
    each.__name__: each for each in (msg, msg_in, plural, listed, sentences, name, name_list, date)
}
