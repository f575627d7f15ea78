"""A message is its English text and the values to go in it. Extraction wants the text literal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeAlias


@dataclass(frozen=True)
class SeatName:
    """Stands for whoever sits there, so that rules need know no names."""

    seat: int


Value: TypeAlias = "Message | SeatName | str | int"
"""Text is never translated or formatted: it is a name, a code or a space on a map."""


class Message(ABC):
    """Frozen, and equal to any other that says the same."""

    def __str__(self) -> str:
        """In English, for logs and the command line."""
        from companion.messages.language import ENGLISH

        return ENGLISH.render(self)

    @abstractmethod
    def naming(self, name_of: Callable[[int], Value]) -> "Message":
        """With each seat's name put in, so that it outlasts a change of seats."""


@dataclass(frozen=True)
class Translatable(Message):
    text: str
    values: tuple[tuple[str, Value], ...] = ()
    plural: str | None = None
    """If there is one, the value named "count" chooses the form."""
    context: str | None = None

    def naming(self, name_of: Callable[[int], Value]) -> Message:
        return replace(self, values=tuple((key, named(at, name_of)) for key, at in self.values))


class Joint(Enum):
    AND = auto()
    OR = auto()
    COMMA = auto()
    SPACE = auto()


@dataclass(frozen=True)
class Series(Message):
    items: tuple[Value, ...]
    joint: Joint

    def naming(self, name_of: Callable[[int], Value]) -> Message:
        return replace(self, items=tuple(named(item, name_of) for item in self.items))


def named(value: Value, name_of: Callable[[int], Value]) -> Value:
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


def who(seat: int) -> SeatName:
    return SeatName(seat)


def listed(items: Iterable[Value], joint: str = "and") -> Message:
    """ "A, B and C". The joint may also be "or", or "comma" for commas alone."""
    return Series(tuple(items), Joint[joint.upper()])


def sentences(*whole: Message | None) -> Message:
    """One after another. Each stands by itself, and is translated by itself."""
    return Series(tuple(each for each in whole if each), Joint.SPACE)


def verbatim(value: Value) -> Message:
    """A name or a number, where a message is wanted."""
    return Series((value,), Joint.SPACE)
