"""Spaces and directions. A space is its name, such as "N4"; A1 is in the north-west."""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_uppercase

Space = str

COLUMNS = ascii_uppercase[:23]
ROWS = 32
PLACES: dict[Space, tuple[int, int]] = {
    f"{letter}{y + 1}": (x, y) for y in range(ROWS) for x, letter in enumerate(COLUMNS)
}
SPACES = {place: space for space, place in PLACES.items()}
HEADINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def shifted(space: Space, by: tuple[int, int]) -> Space | None:
    x, y = PLACES[space]
    return SPACES.get((x + by[0], y + by[1]))


def distance(one: Space, other: Space) -> int:
    """The steps between two spaces, diagonals included, ignoring whatever lies between."""
    (x, y), (u, v) = PLACES[one], PLACES[other]
    return max(abs(x - u), abs(y - v))


@lru_cache(maxsize=256)
def within(space: Space, steps: int) -> tuple[Space, ...]:
    """The spaces at most that many steps away, itself included, in reading order."""
    span = range(-steps, steps + 1)
    return tuple(filter(None, (shifted(space, (dx, dy)) for dy in span for dx in span)))


def beside(one: Space, other: Space) -> bool:
    return any(shifted(one, heading) == other for heading in HEADINGS.values())


def bearing(origin: Space, target: Space) -> str:
    """One of eight directions, or "here". The four plain ones mean exactly that column or row."""
    (x, y), (u, v) = PLACES[origin], PLACES[target]
    words = (
        "north" if v < y else "south" if v > y else "",
        "west" if u < x else "east" if u > x else "",
    )
    return "-".join(filter(None, words)) or "here"


def in_order(spaces: Iterable[Space]) -> list[Space]:
    return sorted(spaces, key=PLACES.__getitem__)
