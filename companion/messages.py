"""Words for players: whole messages, which become text only where the reader is known.

A message is its English text and the values to go in it. Extraction wants the text literal.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache, reduce
from gettext import NullTranslations
from string import Formatter
from typing import NamedTuple, Self, TypeAlias

from msgspec import Struct, structs

Seat: TypeAlias = int
"""Counted from 1, clockwise."""


class SeatName(Struct, frozen=True):
    """Stands for whoever sits there, so that rules need know no names."""

    seat: Seat


Value: TypeAlias = "Message | SeatName | str | int"
"""Text is never translated or formatted: it is a name, a code or a space on a map."""


class Message(Struct, frozen=True):
    """Equal to any other that says the same."""

    def __str__(self) -> str:
        """In English, for logs and the command line."""
        return ENGLISH.render(self)

    def naming(self, name_of: Callable[[Seat], Value]) -> "Message":
        """With each seat's name put in, so that it outlasts a change of seats."""
        raise NotImplementedError


class Translatable(Message, frozen=True):
    text: str
    values: tuple[tuple[str, Value], ...] = ()
    plural: str | None = None
    """If there is one, the value named "count" chooses the form."""
    context: str | None = None
    avalon: str | tuple[str, str] | None = None
    """Its wording under a theme, where changing a few phrases will not do."""

    def naming(self, name_of: Callable[[Seat], Value]) -> Message:
        values = tuple((key, named(value, name_of)) for key, value in self.values)
        return structs.replace(self, values=values)


class Joint(Enum):
    AND = auto()
    OR = auto()
    COMMA = auto()
    SPACE = auto()


class Series(Message, frozen=True):
    items: tuple[Value, ...]
    joint: Joint
    look: str = ""
    """How a page sets it off from the words around it."""

    def naming(self, name_of: Callable[[Seat], Value]) -> Message:
        return Series(tuple(named(item, name_of) for item in self.items), self.joint, self.look)


def named(value: Value, name_of: Callable[[Seat], Value]) -> Value:
    if isinstance(value, SeatName):
        return name_of(value.seat)
    return value.naming(name_of) if isinstance(value, Message) else value


def msg(text: str, /, *, avalon: str | None = None, **values: Value) -> Message:
    """`msg("{name} chooses {size:words}.", name=who(2), size=3)`.

    `words` spells out a number, and `Words` does so with a capital. `capital` is for a message.
    """
    return Translatable(text, tuple(values.items()), None, None, avalon)


def msg_in(context: str, text: str, /, *, avalon: str | None = None, **values: Value) -> Message:
    """For English that means different things in different places, such as "Pass"."""
    return Translatable(text, tuple(values.items()), None, context, avalon)


def plural(
    one: str, many: str, count: int, /, *, avalon: tuple[str, str] | None = None, **values: Value
) -> Message:
    """`plural("{count} spy", "{count} spies", 3)`."""
    return Translatable(one, (("count", count), *values.items()), many, None, avalon)


def who(seat: Seat) -> SeatName:
    return SeatName(seat)


def listed(items: Iterable[Value], joint: str = "and") -> Message:
    """ "A, B and C". The joint may also be "or", or "comma" for commas alone."""
    return Series(tuple(items), Joint[joint.upper()])


def names(seats: Iterable[Seat]) -> Message:
    return listed(map(who, seats))


def styled(value: Value, look: str) -> Message:
    """Pages give it these classes. The voice and the display have only its words."""
    return Series((value,), Joint.SPACE, look)


def sentences(*whole: Message | None) -> Message:
    """One after another. Each stands by itself, and is translated by itself."""
    return Series(tuple(each for each in whole if each), Joint.SPACE)


def verbatim(value: Value) -> Message:
    """A name or a number, where a message is wanted."""
    return Series((value,), Joint.SPACE)


class Theme:
    """Other words for a game's pieces. They go into the English, which is then translated whole."""

    def __init__(self, phrases: Mapping[str, str]) -> None:
        self._phrases = {capital(old): capital(new) for old, new in phrases.items()} | dict(phrases)
        longest_first = "|".join(map(re.escape, sorted(self._phrases, key=len, reverse=True)))
        self._pattern = rf"(?<![\w{{])({longest_first})(?!\w)"
        self.wording = lru_cache(maxsize=256)(self._wording)

    def _wording(self, text: str) -> str:
        return re.sub(self._pattern, lambda found: self._phrases[found[0]], text)

    def forms(self, message: Translatable) -> tuple[str, str | None]:
        """Its text and its plural."""
        if message.avalon:
            return (message.avalon, None) if isinstance(message.avalon, str) else message.avalon
        return self.wording(message.text), message.plural and self.wording(message.plural)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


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
STOPS = tuple("!?\uff01\uff1f")


def numbered_seat(seat: Seat) -> Message:
    return msg("Seat {number}", number=seat)


@dataclass(frozen=True)
class Language:
    tag: str
    catalogue: NullTranslations = field(default_factory=NullTranslations, repr=False)
    theme: Theme | None = None

    def themed(self, theme: Theme | None) -> Self:
        return self if theme == self.theme else replace(self, theme=theme)

    def render(self, message: Value, name_of: Callable[[Seat], Value] = numbered_seat) -> str:
        return "".join(self._text(piece, name_of) for piece in self.pieces(message))

    def pieces(self, value: Value) -> Iterator[Piece]:
        """For an edge that treats names in a way of its own, as pages and the voice do."""
        match value:
            case Translatable():
                values, stopped = dict(value.values), False
                for text, key, form in parsed(self._translated(value)):
                    # A title such as "Charge!" brings its own stop.
                    if text := text.lstrip(".?。\uff1f") if stopped else text:
                        yield Wording(text)
                    for piece in self._formed(values[key], form) if key else ():
                        stopped = isinstance(piece, Wording) and piece.text.endswith(STOPS)
                        yield piece
            case Series():
                yield from self.pieces(joined(value))
            case SeatName():
                yield value
            case _:
                yield str(value)

    def _text(self, piece: Piece, name_of: Callable[[Seat], Value]) -> str:
        if isinstance(piece, SeatName):
            return self.render(name_of(piece.seat))
        return str(piece)

    def _translated(self, message: Translatable) -> str:
        text, many = self.theme.forms(message) if self.theme else (message.text, message.plural)
        if many:
            count = dict(message.values)["count"]
            assert isinstance(count, int)
            return self.catalogue.ngettext(text, many, count)
        if message.context:
            return self.catalogue.pgettext(message.context, text)
        return self.catalogue.gettext(text)

    def _formed(self, value: Value, form: str) -> Iterator[Piece]:
        if form.lower() == "words" and isinstance(value, int) and 0 <= value < len(NUMBERS):
            value = NUMBERS[value]
        for at, piece in enumerate(self.pieces(value)):
            if at == 0 and form in ("Words", "capital") and isinstance(piece, Wording):
                piece = Wording(capital(piece.text))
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
