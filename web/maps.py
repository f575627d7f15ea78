"""Filters that turn a grid's spaces into SVG. Each is a unit square, with A1 at the origin."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

Spaces = str | Iterable[str]
"""A list, or one text with spaces between."""


@lru_cache(maxsize=1024)
def corner(space: str) -> tuple[int, int]:
    return ord(space[0]) - ord("A"), int(space[1:]) - 1


def column(x: int) -> str:
    return chr(ord("A") + x)


def each_of(spaces: Spaces) -> Iterable[tuple[int, int]]:
    return map(corner, spaces.split() if isinstance(spaces, str) else spaces)


def middle(space: str) -> str:
    """The SVG `transform` that moves a shape to the middle of a space."""
    x, y = corner(space)
    return f"translate({x}.5 {y}.5)"


def squares(spaces: str) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in each_of(spaces))


def route(spaces: Spaces) -> str:
    return "M" + " ".join(f"{x}.5 {y}.5" for x, y in each_of(spaces))


def marked(rows: Sequence[str], marks: str) -> str:
    runs = (
        (y, run) for y, row in enumerate(rows) for run in re.finditer(f"[{re.escape(marks)}]+", row)
    )
    return "".join(f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z" for y, run in runs)


FILTERS: dict[str, Any] = {each.__name__: each for each in (column, middle, squares, route, marked)}
