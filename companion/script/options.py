"""A game's options, described so that any device can offer them."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.script.data import Json, Seat
from companion.script.refusals import Refused

LABEL_LENGTH = 20
DOCUMENT_LENGTH = 20_000


@dataclass(frozen=True)
class Option(ABC):
    name: str
    title: str

    @property
    @abstractmethod
    def default(self) -> Any: ...

    @abstractmethod
    def read(self, value: Json, players: int) -> Any:
        """The value as the script wants it, or a refusal."""


@dataclass(frozen=True)
class Choice(Option):
    """A few values, each with a title and a line of explanation. The first is the default."""

    values: Mapping[Any, tuple[str, str]]

    @property
    def default(self) -> Any:
        return next(iter(self.values))

    def read(self, value: Json, players: int) -> Any:
        for known in self.values:
            if known == value:
                return known
        raise Refused(f"The option {self.name} must be one of: {', '.join(self.values)}.")


@dataclass(frozen=True)
class Several(Option):
    """Any of a few values, each with a title and a line of explanation. By default, none."""

    values: Mapping[Any, tuple[str, str]]

    @property
    def default(self) -> tuple[Any, ...]:
        return ()

    def read(self, value: Json, players: int) -> tuple[Any, ...]:
        listed = value if isinstance(value, list | tuple) else [None]
        chosen = tuple(known for known in self.values if known in listed)
        if len(chosen) != len(listed):
            raise Refused(
                f"The option {self.name} must be a list with no repeats,"
                f" from: {', '.join(self.values)}."
            )
        return chosen


@dataclass(frozen=True)
class Switch(Option):
    explanation: str
    on: bool = False

    @property
    def default(self) -> bool:
        return self.on

    def read(self, value: Json, players: int) -> bool:
        if not isinstance(value, bool):
            raise Refused(f"The option {self.name} must be true or false.")
        return value


@dataclass(frozen=True)
class Labels(Option):
    """The table's own name for each of some things. One left empty keeps its usual name."""

    usual: tuple[str, ...]

    @property
    def default(self) -> tuple[str, ...]:
        return ("",) * len(self.usual)

    def read(self, value: Json, players: int) -> tuple[str, ...]:
        texts = isinstance(value, list | tuple) and all(isinstance(text, str) for text in value)
        if not texts or len(value) != len(self.usual):
            raise Refused(f"The option {self.name} must be a list of {len(self.usual)} names.")
        labels = tuple(unicodedata.normalize("NFC", " ".join(text.split())) for text in value)
        for label in labels:
            # In a line, braces mark a seat.
            if len(label) > LABEL_LENGTH or not label.isprintable() or {"{", "}"} & set(label):
                raise Refused(f"A name is at most {LABEL_LENGTH} plain characters, with no braces.")
        called = [
            (label or usual).casefold() for label, usual in zip(labels, self.usual, strict=True)
        ]
        if len(set(called)) < len(called):
            raise Refused("Two of those names are the same.")
        return labels


@dataclass(frozen=True)
class Document(Option):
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
                f"The option {self.name} must be text of at most {DOCUMENT_LENGTH} characters."
            )
        return self.tidy(value)


@dataclass(frozen=True)
class SeatChoice(Option):
    """A seat, or None for a random one. It holds for one game and is not remembered."""

    offered: bool = False
    """The lobby asks for it."""

    @property
    def default(self) -> None:
        return None

    def read(self, value: Json, players: int) -> Seat | None:
        if value is None or (type(value) is int and 1 <= value <= players):
            return value
        raise Refused(f"The option {self.name} must be a seat from 1 to {players}.")
