"""A game's options, described so that any device can offer them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.script.data import Json, Seat
from companion.script.refusals import Refused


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
class SeatChoice(Option):
    """A seat, or None for a random one. It holds for one game and is not remembered."""

    @property
    def default(self) -> None:
        return None

    def read(self, value: Json, players: int) -> Seat | None:
        if value is None or (type(value) is int and 1 <= value <= players):
            return value
        raise Refused(f"The option {self.name} must be a seat from 1 to {players}.")
