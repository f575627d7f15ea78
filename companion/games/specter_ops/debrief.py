"""A finished game, told from its stored events: where everyone really was, round by round."""

from companion.games.specter_ops.board_text import read_board
from companion.games.specter_ops.grid import distance
from companion.script import Debrief, Facts, Record, Seat, msg

NEAR = 2
"""A hunter who stops this close to an unseen agent has nearly found them."""


def tell(record: Record) -> Facts:
    rounds: list[Facts] = []
    story: Facts = {"map": read_board(record.options["board"]).rows, "rounds": rounds}
    story |= {"objectives": [], "character": None, "traitor": None, "hunters": {}}
    story["outcome"] = record.outcome
    places: dict[str, str] = {}
    riding: set[str] = set()
    vehicle = ""
    for event in record.events:
        match event:
            case {"event": "game_began"}:
                vehicle, story["agent"] = event["vehicle"], event["agent"]
                story["objectives"] = event["objectives"]
            case {"event": "sites_shown", "objectives": objectives}:
                story["objectives"] = objectives
            case {"event": "briefed" | "unmasked", "character": str(character)}:
                story["character"] = character
            case {"event": "recruited", "recruit": hunter}:
                story["traitor"] = hunter
            case {"event": "hunter_chosen", "hunter": hunter, "seat": seat}:
                story["hunters"][hunter], places[hunter] = seat, vehicle
                riding.add(hunter)
            case {"event": "round_began", "round": number}:
                rounds.append({"round": number, "moves": [], "events": [], "from": dict(places)})
                rounds[-1]["stopped"] = []
            case {"event": "agent_moved"}:
                rounds[-1]["moves"].append(event)
            case {"event": "moved", "hunter": hunter, "to": space, "inside": inside}:
                places[hunter] = space
                (riding.add if inside else riding.discard)(hunter)
                rounds[-1]["stopped"].append(hunter)
            case {"event": "drove", "to": str(vehicle)}:
                places |= dict.fromkeys(riding, vehicle)
                rounds[-1]["stopped"] += sorted(riding)
            case {"event": "traitor_revealed", "hunter": hunter}:
                story["traitor"] = hunter
                del places[hunter]
                riding.discard(hunter)
        if rounds:
            rounds[-1] |= {"hunters": dict(places), "vehicle": vehicle}
            if "to" not in event or event["event"] in ("moved", "drove"):
                rounds[-1]["events"].append(event)
    in_sight: set[bool] = set()
    for each in rounds:
        seen, in_sight = sightings(each["events"], in_sight)
        each["near_misses"] = near_misses(each, seen)
    return story


def sightings(events: list[Facts], before: set[bool]) -> tuple[set[bool], set[bool]]:
    """Which agents, by their `traitor`, the hunters had in sight in a round, and at its end.

    One who stays in sight without moving is not announced again.
    """
    seen, in_sight = set(), set(before)
    for event in events:
        match event["event"]:
            case "spotted" | "traitor_revealed":
                in_sight.add(event.get("traitor", True))
                seen.add(event.get("traitor", True))
            case "last_seen":
                in_sight.discard(event["traitor"])
            case "moved" | "drove" | "sensed" | "foreseen":
                seen |= in_sight
    return seen, in_sight


def near_misses(played: Facts, seen: set[bool]) -> list[Facts]:
    moves = (move for move in played["moves"] if move["traitor"] not in seen)
    return [
        {"hunter": hunter, "at": at, "distance": distance(at, place)}
        for at in ([move["start"], *move["path"]][-1] for move in moves)
        for hunter, place in played["hunters"].items()
        if hunter in played["stopped"] and distance(at, place) <= NEAR
    ]


def winners(record: Record) -> set[Seat] | None:
    if not record.outcome:
        return None
    story = tell(record)
    if len(story["hunters"]) == 4 and not story["traitor"]:
        return None
    agents = {story["agent"], story["hunters"].get(story["traitor"], story["agent"])}
    return agents if record.outcome["winner"] == "agent" else set(record.seats) - agents


DEBRIEF = Debrief(
    shows=msg("It shows the agent's true route and cards, and who the traitor was."),
    tell=tell,
    winners=winners,
)
