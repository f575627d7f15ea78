"""A twin is a game with one secret changed and the same public results.

Each game has a module here, under its own name, with a list `TWINS` of functions. Each takes a
`Record` and a `random.Random`, and returns a `Twin`, or None where that record has no such secret.
"""

from dataclasses import dataclass
from importlib import import_module

from companion.script import Refused
from tests.support.records import Record


@dataclass(frozen=True)
class Twin:
    record: Record
    owed: frozenset[int] = frozenset()
    """The seats that are allowed to notice."""


def public_events(record):
    """None if the record's answers do not play out."""
    try:
        return list(record.finish().scene.events())
    except Refused:
        return None


def twins_of(game):
    return import_module(f"{__name__}.{game.name}").TWINS
