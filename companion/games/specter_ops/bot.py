"""Players for the demo: an agent who keeps to the shadows, and hunters who follow the clues."""

from functools import lru_cache
from random import Random

from companion.games.specter_ops.board import OBJECTIVES_TO_ESCAPE
from companion.games.specter_ops.grid import PLACES, Space, distance, within
from companion.games.specter_ops.terrain import Terrain, reach
from companion.script import PASS, Facts, Json


def choose(view: Facts, chance: Random) -> Json:
    prompt = view["prompt"]
    match prompt["name"]:
        case "move":
            return sneak(view, chance)
        case "hunt":
            return chase(view, chance)
        case "before_move" | "after_move":
            return None if view["board"]["agents"][0]["in_sight"] else PASS
        case "warn" | "act":
            return prompt["options"][0]
        case "be_seen" | "reveal" | "watch":
            return None if chance.random() < 0.1 else PASS
    return None


def sneak(view: Facts, chance: Random) -> Space:
    board, about = view["board"], view["prompt"]["about"]
    pairs = zip(board["objectives"], view["secrets"]["objectives"], strict=True)
    sites = [site for objective, site in pairs if not objective["done"]]
    goals = [space for site in sites for space in within(site, 1)]
    if len(board["objectives"]) - len(sites) >= OBJECTIVES_TO_ESCAPE:
        goals = board["exits"]
    left, watched = steps_to(tuple(board["map"]), tuple(goals)), set(about["watched"].split())

    def cost(space: Space) -> float:
        crossing = not watched.isdisjoint(about["routes"][space].split())
        return left.get(space, 99) + 5 * (space in watched) + crossing + chance.random()

    return min(map(str, view["prompt"]["options"]), key=cost)


@lru_cache(maxsize=4)
def steps_to(rows: tuple[str, ...], goals: tuple[Space, ...]) -> dict[Space, int]:
    ground = Terrain("", rows).ground
    found: dict[Space, int] = {}
    for goal in ground.intersection(goals):
        for space, path in reach(goal, len(PLACES), ground).items():
            found[space] = min(len(path), found.get(space, len(path)))
    return found


def chase(view: Facts, chance: Random) -> str:
    board, agent = view["board"], view["board"]["agents"][0]
    guarded = [each["at"] for each in board["objectives"] if each["at"] and not each["done"]]
    fresh = agent["last_seen"] and board["round"] - agent["last_seen_round"] < 3
    lead = agent["last_seen"] if fresh else (guarded or board["exits"])[view["seat"] % 2 - 1]

    def cost(order: str) -> float:
        _, deed, *space = order.split(":")
        if not space:
            return 12 if deed in ("sense", "foresee") and chance.random() < 0.3 else 99
        return distance(space[0], lead) + 2 * chance.random()

    return min(map(str, view["prompt"]["options"]), key=cost)
