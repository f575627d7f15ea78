"""Sight and reach, against slow versions that follow the rules word for word."""

import random
from itertools import pairwise, product

import pytest

from companion.games.specter_ops.boards import TEMPLATE_ROADS, template
from companion.games.specter_ops.grid import HEADINGS, PLACES, SPACES
from companion.games.specter_ops.terrain import Terrain, reach


def box(one, other):
    """The spaces between two opposite corners. Any off the board is None."""
    xs, ys = (range(min(pair), max(pair) + 1) for pair in zip(one, other, strict=True))
    return {SPACES.get(place) for place in product(xs, ys)}


def random_terrain(dice):
    marks = dict.fromkeys(PLACES, ".")
    for _ in range(12):
        x, y = dice.choice(list(SPACES))
        wide, high = dice.sample([dice.choice([0, 1, 1, 1, 2]), dice.randrange(20)], 2)
        marks |= dict.fromkeys(box((x, y), (x + wide, y + high)), "=")
    marks |= {space: dice.choice("##1") for space in dice.sample(list(PLACES), 110)}
    return Terrain("", tuple("".join(marks[SPACES[x, y]] for x in range(23)) for y in range(32)))


def sees(terrain, origin, target, smoke, facing):
    (x, y), (u, v) = here, there = PLACES[origin], PLACES[target]
    if origin == target or origin in smoke:
        return origin == target
    for dx, dy in [HEADINGS[facing]] if facing else HEADINGS.values():
        ahead, aside = (u - x) * dx + (v - y) * dy, abs((u - x) * dy + (v - y) * dx)
        if ahead < 0 or aside > 1:
            continue
        lane = box((u - ahead * dx, v - ahead * dy), there)
        strips = (
            box((x - back * dx, y - back * dy), (u + on * dx, v + on * dy))
            for back, on in product(range(3), repeat=2)
        )
        on_one_road = any(len(s) >= 6 and s <= terrain.roads for s in strips)
        if not lane & smoke and (on_one_road if aside else box(here, there) <= terrain.ground):
            return True
    return False


@pytest.mark.parametrize("seed", range(6))
def test_sight_on_a_random_board(seed):
    dice = random.Random(seed)
    terrain = random_terrain(dice)
    clouds = dice.sample(list(SPACES), seed * 2)
    smoke = set().union(*(box((x - 1, y - 1), (x + 1, y + 1)) for x, y in clouds)) - {None}
    for origin in dice.sample(sorted(terrain.ground), 8) + dice.sample(sorted(terrain.roads), 16):
        facing = dice.choice([None, None, None, *HEADINGS])
        wanted = {space for space in PLACES if sees(terrain, origin, space, smoke, facing)}
        assert terrain.sight(origin, smoke, facing) == wanted, (origin, facing)


def test_on_the_template_a_hunter_sees_their_row_their_column_and_all_of_their_roads():
    terrain = template()
    roads = [box(*(PLACES[corner] for corner in road.split())) for road in TEMPLATE_ROADS]
    for origin in terrain.roads:
        x, y = here = PLACES[origin]
        in_line = (place for place in SPACES if place[0] == x or place[1] == y)
        wanted = {SPACES[place] for place in in_line if box(here, place) <= terrain.ground}
        assert terrain.sight(origin) == wanted.union(*(road for road in roads if origin in road))


def every_walk(origin, steps, passable):
    yield ()
    x, y = PLACES[origin]
    for onward in (box((x - 1, y - 1), (x + 1, y + 1)) - {origin}) & passable if steps else ():
        yield from ((onward, *rest) for rest in every_walk(onward, steps - 1, passable))


def check_reach(origin, steps, passable, watched):
    def cost(path):
        return sum(space in watched for space in path), len(path)

    best = {}
    for walk in every_walk(origin, steps, passable):
        end = (origin, *walk)[-1]
        best[end] = min(cost(walk), best.get(end, cost(walk)))
    routes = reach(origin, steps, passable, watched)
    assert {end: cost(path) for end, path in routes.items()} == best
    for end, path in routes.items():
        assert (origin, *path)[-1] == end
        assert all((b,) in every_walk(a, 1, passable) for a, b in pairwise((origin, *path)))


@pytest.mark.parametrize("seed", range(6))
def test_reach_takes_the_least_exposed_way_and_then_the_shortest(seed):
    dice = random.Random(seed)
    ground = random_terrain(dice).ground
    watched = set(dice.sample(sorted(ground), 60 * seed))
    for steps in (0, 2, 4, 4, 4, 5):
        check_reach(dice.choice(sorted(ground)), steps, ground, watched)


@pytest.mark.parametrize("origin", ["K17", "K23", "N1", "O13", "A8"])
def test_reach_along_the_templates_roads(origin):
    terrain = template()
    check_reach(origin, 5, terrain.roads, terrain.sight("N15"))
