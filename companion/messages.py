"""Words for players: whole messages, which become text only where the reader is known.

A message is its English text and the values to go in it. Extraction wants the text literal.
"""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache, reduce
from gettext import NullTranslations
from importlib.resources import files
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


def msg(text: str, /, **values: Value) -> Message:
    """`msg("{name} chooses {size:words}.", name=who(2), size=3)`.

    `words` spells out a number, and `Words` does so with a capital. `capital` is for a message.
    """
    return Translatable(text, tuple(values.items()))


def msg_in(context: str, text: str, /, **values: Value) -> Message:
    """For English that means different things in different places, such as "Pass"."""
    return Translatable(text, tuple(values.items()), context=context)


def plural(one: str, many: str, count: int, /, **values: Value) -> Message:
    """`plural("{count} spy", "{count} spies", 3)`."""
    return Translatable(one, (("count", count), *values.items()), plural=many)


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


@dataclass(frozen=True)
class Theme:
    package: str
    file: str
    """TOML, in which each key is a message's text. A plural has a key for each form."""

    @cached_property
    def wordings(self) -> dict[str, str]:
        return tomllib.loads(files(self.package).joinpath(self.file).read_text("utf-8"))

    def reworded(self, message: Translatable) -> Translatable:
        if (text := self.wordings.get(message.text)) is None:
            return message
        many = message.plural and self.wordings[message.plural]
        return structs.replace(message, text=text, plural=many)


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

    def _text(self, piece: Piece, name_of: Callable[[Seat], Value]) -> str:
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
