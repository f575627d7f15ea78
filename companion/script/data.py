"""What a script hands out, and how it becomes JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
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


def to_facts(record: object) -> Facts:
    """A dataclass as a fresh JSON object."""
    facts: Facts = {"event": record.event} if isinstance(record, Event) else {}
    for name, value in vars(record).items():
        if isinstance(value, Spread):
            for part in value:
                facts |= to_json(part)
        elif not isinstance(value, Unrecorded):
            facts[name] = to_json(value)
    return facts


def to_json(value: object) -> Json:
    """A fresh copy in JSON's types. Sets are sorted, so that their order tells nothing."""
    if value is None or type(value) in (int, str, bool, float):
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, list | tuple | range):
        return [to_json(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(to_json(item) for item in value)
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    return to_facts(value)
