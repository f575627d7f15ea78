"""What a script hands out, how that becomes JSON, and how a request is refused."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec import Struct, structs

from companion.messages import Message, verbatim

Json: TypeAlias = Any
Facts: TypeAlias = dict[str, Json]
"""A JSON object, as the API and the journal have it."""


class Event(Struct, frozen=True, tag_field="event"):
    """Something that happened. One that is stored or exported spells out its `tag`."""


class Unrecorded(Struct, frozen=True):
    """A field of this kind is for moments alone: it is never stored, sent or exported."""


class Inlined:
    """A mapping, or a list of records, whose keys are written in the place of its field's own."""


class Outcome(Struct, frozen=True):
    winner: str | int
    """A side, or a seat."""
    reason: str


SCALARS = {type(None), int, str, bool, float}


def to_facts(record: object) -> Facts:
    """A struct or a dataclass as a fresh JSON object."""
    config = record.__struct_config__ if isinstance(record, Struct) else None
    facts: Facts = {"event": config.tag} if config and config.tag else {}
    for name, value in (
        structs.asdict(record) if isinstance(record, Struct) else vars(record)
    ).items():
        kind: type = type(value)
        if kind in SCALARS:
            if value is not None or not (config and config.omit_defaults):
                facts[name] = value
        elif isinstance(value, Inlined):
            for part in value if isinstance(value, list) else [value]:
                facts |= to_json(part)
        elif not isinstance(value, Unrecorded):
            facts[name] = converter(kind)(value)
    return facts


def to_json(value: object) -> Json:
    """A fresh copy in JSON's types. Sets are sorted, so that their order tells nothing."""
    kind: type = type(value)
    return value if kind in SCALARS else converter(kind)(value)


@cache
def converter(kind: type) -> Callable[[Any], Json]:
    """Chosen once for each type, since every scene converts a whole board."""
    if issubclass(kind, Enum):
        return attrgetter("_value_")
    if issubclass(kind, list | tuple | range):
        return lambda items: [item if type(item) in SCALARS else to_json(item) for item in items]
    if issubclass(kind, set | frozenset):
        return lambda items: sorted(map(to_json, items))
    if issubclass(kind, Mapping):
        return lambda mapping: {
            str(key): item if type(item) in SCALARS else to_json(item)
            for key, item in mapping.items()
        }
    return to_facts


class Refused(Exception):
    """A request that changed nothing. Its text is one English sentence for whoever asked.

    What only the command line can meet is given as plain text, and is never translated.
    """

    def __init__(self, reason: Message | str = "") -> None:
        super().__init__(str(reason))
        self.message = reason if isinstance(reason, Message) else verbatim(reason)


class WrongMoment(Refused):
    """The request might be fine at another time."""
