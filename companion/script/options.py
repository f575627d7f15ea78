"""A game's options, described so that any device can offer them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct, structs

from companion.messages import Message, Seat, listed, msg
from companion.script.data import Json, Refused

LABEL_LENGTH = 20
DOCUMENT_LENGTH = 20_000

Applies = Callable[[Mapping[str, Any]], bool]
"""Whether something means anything beside these other options."""


def always(options: Mapping[str, Any]) -> bool:
    return True


class Condition(Struct, frozen=True, kw_only=True):
    """A base of its own, so that `applies` is given by name after each option's other fields."""

    applies: Applies = always


class Option(Condition, frozen=True):
    name: str
    title: Message

    @property
    def default(self) -> Any:
        return None

    def read(self, value: Json, players: int) -> Any:
        """The value as the script wants it, or a refusal."""
        raise NotImplementedError

    def on_offer(self, options: Mapping[str, Any], usual: object) -> "Option | None":
        """None if it does not apply. It stays while it is set, so that it can be put back."""
        return self if self.applies(options) or options[self.name] != usual else None


class OptionGroup(NamedTuple):
    """Options that are offered together. A `Several` here may hold only some of its values."""

    title: Message | None
    options: tuple[Option, ...]


def on_offer(
    groups: Iterable[OptionGroup], options: Mapping[str, Any], usual: Mapping[str, Any]
) -> list[OptionGroup]:
    """What every device offers beside these options. `usual` overrides the options' defaults."""
    narrowed = []
    for title, members in groups:
        left = (each.on_offer(options, usual.get(each.name, each.default)) for each in members)
        narrowed.append(OptionGroup(title, tuple(filter(None, left))))
    return [group for group in narrowed if group.options or group.title is None]


class Values(Option, frozen=True):
    """An option with a few values, each with a title and a line of explanation."""

    values: Mapping[Any, tuple[Message, Message]]
    value_applies: Mapping[Any, Applies] = {}
    """For those that do not always."""

    def on_offer(self, options: Mapping[str, Any], usual: object) -> Option | None:
        chosen = options[self.name] if isinstance(self, Several) else [options[self.name]]
        values = {
            value: words
            for value, words in self.values.items()
            if value in chosen or self.value_applies.get(value, always)(options)
        }
        offered = values and super().on_offer(options, usual)
        return structs.replace(self, values=values) if offered else None


class Choice(Values, frozen=True):
    """One of the values. The first is the default."""

    @property
    def default(self) -> Any:
        return next(iter(self.values))

    def read(self, value: Json, players: int) -> Any:
        for known in self.values:
            if known == value:
                return known
        raise Refused(
            msg(
                "The option {name} must be one of: {values}.",
                name=self.name,
                values=listed(self.values, "comma"),
            )
        )


class Several(Values, frozen=True):
    """Any of the values. By default, none."""

    @property
    def default(self) -> tuple[Any, ...]:
        return ()

    def read(self, value: Json, players: int) -> tuple[Any, ...]:
        given = value if isinstance(value, list | tuple) else [None]
        chosen = tuple(known for known in self.values if known in given)
        if len(chosen) != len(given):
            raise Refused(
                msg(
                    "The option {name} must be a list with no repeats, from: {values}.",
                    name=self.name,
                    values=listed(self.values, "comma"),
                )
            )
        return chosen


class Switch(Option, frozen=True):
    explanation: Message
    on: bool = False

    @property
    def default(self) -> bool:
        return self.on

    def read(self, value: Json, players: int) -> bool:
        if not isinstance(value, bool):
            raise Refused(msg("The option {name} must be true or false.", name=self.name))
        return value


class Labels(Option, frozen=True):
    """The table's own name for each of some things. One left empty keeps its usual name."""

    usual: tuple[Message, ...]

    @property
    def default(self) -> tuple[str, ...]:
        return ("",) * len(self.usual)

    def read(self, value: Json, players: int) -> tuple[str, ...]:
        texts = isinstance(value, list | tuple) and all(isinstance(text, str) for text in value)
        if not texts or len(value) != len(self.usual):
            raise Refused(
                msg(
                    "The option {name} must be a list of {size} names.",
                    name=self.name,
                    size=len(self.usual),
                )
            )
        labels = tuple(unicodedata.normalize("NFC", " ".join(text.split())) for text in value)
        for label in labels:
            if len(label) > LABEL_LENGTH or not label.isprintable() or {"{", "}"} & set(label):
                raise Refused(
                    msg(
                        "A name is at most {most} plain characters, with no braces.",
                        most=LABEL_LENGTH,
                    )
                )
        called = [
            (label or str(usual)).casefold()
            for label, usual in zip(labels, self.usual, strict=True)
        ]
        if len(set(called)) < len(called):
            raise Refused(msg("Two of those names are the same."))
        return labels


class Document(Option, frozen=True):
    """A text that users write, such as a board. Its first line is its name."""

    shipped: str
    tidy: Callable[[str], str]
    """Gives the text in its one standard form, or refuses it."""

    @property
    def default(self) -> str:
        return self.shipped

    def read(self, value: Json, players: int) -> str:
        if not isinstance(value, str) or len(value) > DOCUMENT_LENGTH:
            raise Refused(
                msg(
                    "The option {name} must be text of at most {most} characters.",
                    name=self.name,
                    most=DOCUMENT_LENGTH,
                )
            )
        return self.tidy(value)


class SeatChoice(Option, frozen=True):
    """A seat, or None for a random one. It holds for one game and is not remembered."""

    offered: bool = False
    """The lobby asks for it."""

    def read(self, value: Json, players: int) -> Seat | None:
        if value is None or (type(value) is int and 1 <= value <= players):
            return value
        raise Refused(
            msg("The option {name} must be a seat from 1 to {last}.", name=self.name, last=players)
        )
