"""Whether events that one release stored are those that another tells."""

from collections.abc import Sequence

from companion.match.run import Told
from companion.script import Json


def told_alike(stored: Sequence[Told], told: Sequence[Told]) -> bool:
    return len(stored) == len(told) and all(
        old.to == new.to and alike(old.event, new.event)
        for old, new in zip(stored, told, strict=True)
    )


def alike(old: Json, new: Json) -> bool:
    """Named keys may come and go. Numbers as keys, such as seats, are values, and may not."""
    if old == new:
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        return not any(key.isdigit() for key in old.keys() ^ new.keys()) and all(
            alike(old[key], new[key]) for key in old.keys() & new.keys()
        )
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(alike, old, new))
    return False
