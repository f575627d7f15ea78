"""Messages to HTML: the catalogue's text and users' text are escaped, and markup passes through."""

import time
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import takewhile
from operator import eq
from typing import Any

from markupsafe import Markup, escape

from companion.messages import (
    Language,
    Message,
    Piece,
    Seat,
    Series,
    Translatable,
    Value,
    Wording,
    listed,
    msg,
    msg_in,
    plural,
    sentences,
)
from companion.table.seating.names import STAND_IN_MARK, STAND_INS

LONG_WORD = 11
SHARED_LETTERS = 5
TAGS = {"quoted": "q", "whose": "span", "spy": "span"}
"""For each look that is not bold."""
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
        if isinstance(value, Series) and value.look:
            text, tag = self._escaped(Series(value.items, value.joint)), TAGS.get(value.look, "b")
            value = Markup(f'<{tag} class="{escape(value.look)}">{text}</{tag}>')
        return iter([value]) if isinstance(value, Markup) else super().pieces(value)

    def html(self, value: object) -> object:
        """Every value that a template prints comes through here."""
        if not isinstance(value, Message):
            return value
        if isinstance(value, Translatable) and not value.values:
            if value not in self._fixed:
                self._fixed[value] = self._escaped(value)
            return self._fixed[value]
        return self._escaped(value)

    @cached_property
    def _fixed(self) -> dict[Message, Markup]:
        return {}

    def _escaped(self, value: Message) -> Markup:
        return Markup("".join(escape(self._plain(piece)) for piece in self.pieces(value)))

    def _plain(self, piece: Piece) -> str:
        if isinstance(piece, Wording):
            return piece.text
        return piece if isinstance(piece, str) else self.render(piece)


@lru_cache(maxsize=64, typed=True)
def as_typed(text: str, everyone: tuple[str, ...] = ()) -> Markup:
    """Safe from auto-translation. With a very long word, it ends in an ellipsis if it must.

    A name that begins like another is in two parts, and where room is short the first is cut.
    """
    if text in STAND_INS:
        marked = Markup('<bdi translate="no"><abbr class="cog">{}</abbr>{}</bdi>')
        return marked.format(STAND_IN_MARK, text.removeprefix(STAND_IN_MARK))
    look = ' class="one-line"' if any(len(word) > LONG_WORD for word in text.split()) else ""
    others = (other.lower() for other in everyone if other != text)
    shared = max((sum(takewhile(bool, map(eq, text.lower(), each))) for each in others), default=0)
    letters = escape(text)
    if SHARED_LETTERS <= shared < len(text):
        at = max(text.rfind(" ", 0, shared + 1) + 1, shared - 2)
        letters = Markup("<span>{}</span><span>{}</span>").format(text[:at], text[at:])
    return Markup(f'<bdi translate="no"{look}>{letters}</bdi>')


def name(names: Mapping[Seat, str], seat: Seat) -> Markup:
    return as_typed(names[seat], tuple(names.values()))


def name_list(names: Mapping[Seat, str], seats: Iterable[Seat]) -> Message:
    return listed(name(names, seat) for seat in seats)


def said(message: Message | None, names: Mapping[Seat, str]) -> Message | str:
    """A moment's message, with the players' names in it."""
    return message.naming(lambda seat: name(names, seat)) if message else ""


def date(seconds: int) -> Message:
    year, month, day = time.localtime(seconds)[:3]
    return msg_in("date", "{day} {month} {year}", day=day, month=MONTHS[month - 1], year=year)


def time_of_day(seconds: int) -> Message:
    hour, minute = time.localtime(seconds)[3:5]
    return msg_in("time of day", "{hour}:{minute}", hour=f"{hour:02}", minute=f"{minute:02}")


FOR_TEMPLATES = (msg, msg_in, plural, listed, sentences, as_typed, name, name_list, said)
GLOBALS: dict[str, Any] = {each.__name__: each for each in (*FOR_TEMPLATES, date, time_of_day)}
