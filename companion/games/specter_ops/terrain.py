"""A board's ground: what can be seen from where, and what can be reached."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from companion.games.specter_ops.grid import HEADINGS, PLACES, Space, shifted, within

OPEN, ROAD, STRUCTURE = ".", "=", "#"
SECTIONS = "1234"
"""Each marks a structure on which that objective may be placed."""

START = "N1"
EXITS = ("A3", "N1", "W3")
EXTRA_EXIT = "H1"
VEHICLE_START = "K17"
PRINTED_VEHICLE_START = "K23"

Path = tuple[Space, ...]
"""The spaces entered, in order."""


@dataclass(frozen=True)
class Terrain:
    name: str
    rows: tuple[str, ...]

    def marked(self, marks: str) -> list[Space]:
        return [space for space, (x, y) in PLACES.items() if self.rows[y][x] in marks]

    @cached_property
    def roads(self) -> frozenset[Space]:
        return frozenset(self.marked(ROAD))

    @cached_property
    def ground(self) -> frozenset[Space]:
        """Every space that is not a structure."""
        return frozenset(self.marked(OPEN + ROAD))

    def sight(
        self, origin: Space, smoke: Collection[Space] = (), facing: str | None = None
    ) -> frozenset[Space]:
        """Along the row and the column and, on a road, along its other lane too."""
        seen = {origin}
        if origin in smoke:
            return frozenset(seen)
        for heading in [HEADINGS[facing]] if facing else HEADINGS.values():
            seen.update(ray(origin, heading, self.ground, smoke))
            for across in (heading[::-1], (-heading[1], -heading[0])):
                lane = self._other_lane(origin, heading, across)
                if (
                    (abreast := shifted(origin, across)) in lane
                    and abreast
                    and abreast not in smoke
                ):
                    seen.update([abreast], ray(abreast, heading, lane, smoke))
        return frozenset(seen)

    def _other_lane(
        self, origin: Space, along: tuple[int, int], across: tuple[int, int]
    ) -> set[Space]:
        """A road is a strip two spaces wide. One only two long is just another road's width."""
        if origin not in self.roads or shifted(origin, across) not in self.roads:
            return set()
        lane = {shifted(origin, across)}
        for heading in (along, (-along[0], -along[1])):
            for space in ray(origin, heading, self.roads, ()):
                if (other := shifted(space, across)) not in self.roads:
                    break
                lane.add(other)
        return set(filter(None, lane)) if len(lane) > 2 else set()


def ray(
    origin: Space, heading: tuple[int, int], clear: Collection[Space], smoke: Collection[Space]
) -> Iterator[Space]:
    space = shifted(origin, heading)
    while space and space in clear and space not in smoke:
        yield space
        space = shifted(space, heading)


def reach(
    origin: Space, steps: int, passable: Collection[Space], watched: Collection[Space] = ()
) -> dict[Space, Path]:
    """A way to every space in reach: the one through fewest watched spaces, then the shortest."""
    best: dict[Space, tuple[int, Path]] = {origin: (0, ())}
    frontier = dict(best)
    for _ in range(steps):
        further: dict[Space, tuple[int, Path]] = {}
        for space, (exposure, path) in frontier.items():
            for onward in within(space, 1):
                cost = exposure + (onward in watched)
                if onward in passable and (onward not in best or cost < best[onward][0]):
                    best[onward] = further[onward] = (cost, (*path, onward))
        frontier = further
    return {space: path for space, (_, path) in best.items()}
