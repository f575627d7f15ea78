"""What a script hands out, and how it becomes JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, TypeAlias

Seat: TypeAlias = int
"""Counted from 1, clockwise."""

Json: TypeAlias = Any
Facts: TypeAlias = dict[str, Json]


@dataclass(frozen=True)
class Event:
    """Something that happened. Its name is spelt out, since it may be stored and exported."""

    event: ClassVar[str]

    def __init_subclass__(cls, name: str) -> None:
        cls.event = name


class Unrecorded:
    """A field of this kind is for the narrator alone: it is never stored, sent or exported."""


class Spread(tuple[object, ...]):
    """Records or mappings in a field. Their keys are written in the place of the field's own."""


@dataclass(frozen=True)
class Outcome:
    winner: str | Seat
    reason: str


PLAIN = {type(None), int, str, bool, float}


def to_facts(record: object) -> Facts:
    """A dataclass as a fresh JSON object."""
    facts: Facts = {"event": record.event} if isinstance(record, Event) else {}
    for name, value in vars(record).items():
        kind: type = type(value)
        if kind in PLAIN:
            facts[name] = value
        elif isinstance(value, Spread):
            for part in value:
                facts |= to_json(part)
        elif not isinstance(value, Unrecorded):
            facts[name] = converter(kind)(value)
    return facts


def to_json(value: object) -> Json:
    """A fresh copy in JSON's types. Sets are sorted, so that their order tells nothing."""
    kind: type = type(value)
    return value if kind in PLAIN else converter(kind)(value)


@cache
def converter(kind: type) -> Callable[[Any], Json]:
    """Chosen once for each type, since every scene converts a whole board."""
    if issubclass(kind, Enum):
        return attrgetter("_value_")
    if issubclass(kind, list | tuple | range):
        return lambda items: [item if type(item) in PLAIN else to_json(item) for item in items]
    if issubclass(kind, set | frozenset):
        return lambda items: sorted(map(to_json, items))
    if issubclass(kind, Mapping):
        return lambda mapping: {str(key): to_json(item) for key, item in mapping.items()}
    return to_facts
