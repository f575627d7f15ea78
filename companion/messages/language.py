"""Messages to text, in one language."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from gettext import NullTranslations
from string import Formatter
from typing import NamedTuple, Self

from companion.messages.message import (
    Joint,
    Message,
    SeatName,
    Series,
    Translatable,
    Value,
    msg,
    msg_in,
)
from companion.messages.theme import Theme

NUMBERS = (
    msg_in("number", "zero"),
    msg_in("number", "one"),
    msg_in("number", "two"),
    msg_in("number", "three"),
    msg_in("number", "four"),
    msg_in("number", "five"),
    msg_in("number", "six"),
    msg_in("number", "seven"),
    msg_in("number", "eight"),
    msg_in("number", "nine"),
    msg_in("number", "ten"),
)


class Wording(NamedTuple):
    """A stretch of the catalogue's own text, as opposed to a value that was put into it."""

    text: str

    def __str__(self) -> str:
        return self.text


Piece = Wording | SeatName | str


def numbered_seat(seat: int) -> Message:
    return msg("Seat {number}", number=seat)


@dataclass(frozen=True)
class Language:
    tag: str
    catalogue: NullTranslations = field(default_factory=NullTranslations, repr=False)
    theme: Theme | None = None

    def themed(self, theme: Theme | None) -> Self:
        return self if theme == self.theme else replace(self, theme=theme)

    def render(self, message: Value, name_of: Callable[[int], Value] = numbered_seat) -> str:
        return "".join(self._text(piece, name_of) for piece in self.pieces(message))

    def pieces(self, value: Value) -> Iterator[Piece]:
        """For an edge that treats names in a way of its own, as pages and the voice do."""
        match value:
            case Translatable():
                values = dict(value.values)
                for text, key, form in parsed(self._translated(value)):
                    if text:
                        yield Wording(text)
                    if key:
                        yield from self._formed(values[key], form)
            case Series():
                yield from self.pieces(joined(value))
            case SeatName():
                yield value
            case _:
                yield str(value)

    def _text(self, piece: Piece, name_of: Callable[[int], Value]) -> str:
        if isinstance(piece, SeatName):
            return self.render(name_of(piece.seat))
        return str(piece)

    def _translated(self, message: Translatable) -> str:
        if self.theme:
            message = self.theme.reworded(message)
        if message.plural:
            count = dict(message.values)["count"]
            assert isinstance(count, int)
            return self.catalogue.ngettext(message.text, message.plural, count)
        if message.context:
            return self.catalogue.pgettext(message.context, message.text)
        return self.catalogue.gettext(message.text)

    def _formed(self, value: Value, form: str) -> Iterator[Piece]:
        if form.lower() == "words" and isinstance(value, int) and 0 <= value < len(NUMBERS):
            value = NUMBERS[value]
        for at, piece in enumerate(self.pieces(value)):
            if at == 0 and form in ("Words", "capital") and isinstance(piece, Wording):
                piece = Wording(piece.text[:1].upper() + piece.text[1:])
            yield piece


ENGLISH = Language("en")


@lru_cache(maxsize=1024)
def parsed(text: str) -> tuple[tuple[str, str | None, str], ...]:
    return tuple((words, key, form or "") for words, key, form, _ in Formatter().parse(text))


def joined(series: Series) -> Value:
    if not series.items:
        return ""
    *first, last = series.items
    if not first:
        return last
    between = Joint.SPACE if series.joint is Joint.SPACE else Joint.COMMA
    return pair(reduce(lambda left, right: pair(left, right, between), first), last, series.joint)


def pair(first: Value, second: Value, joint: Joint) -> Value:
    match joint:
        case Joint.AND:
            return msg_in("list", "{first} and {second}", first=first, second=second)
        case Joint.OR:
            return msg_in("list", "{first}, or {second}", first=first, second=second)
        case Joint.COMMA:
            return msg_in("list", "{first}, {second}", first=first, second=second)
        case Joint.SPACE:
            return msg_in("two sentences", "{first} {second}", first=first, second=second)
