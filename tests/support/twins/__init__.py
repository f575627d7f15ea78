"""A twin is a game with one secret changed and the same public results.

Each game has a module here, under its own name, with a list `TWINS` of functions. Each takes a
`Record` and a `random.Random`, and returns a `Twin`, or None where that record has no such secret.
"""

from dataclasses import dataclass
from importlib import import_module

from companion.script import Refused
from tests.support.records import Record, sights


@dataclass(frozen=True)
class Twin:
    record: Record
    owed: frozenset[int] = frozenset()
    """The seats that are allowed to notice."""

    def is_same_as(self, record):
        """Chance can hand back the very game that it was given."""
        return (self.record.chance, self.record.moves()) == (record.chance, record.moves())


def public_events(record):
    """None if the record's answers do not play out."""
    try:
        return record.course.events
    except Refused:
        return None


def noticing(record, other):
    """The viewers, with None for the table, who can tell two games apart."""
    found = set()
    for one, two in zip(record.play(), other.play(), strict=True):
        seen, other_seen = sights(one), sights(two)
        found |= {viewer for viewer in seen if seen[viewer] != other_seen[viewer]}
    return found | {v for v in seen if one.scene.events(v) != two.scene.events(v)}


def twins_of(game):
    return import_module(f"{__name__}.{game.name}").TWINS
