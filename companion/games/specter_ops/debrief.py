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
            case {"event": "agent_moved"}:
                rounds[-1]["moves"].append(event)
            case {"event": "moved", "hunter": hunter, "to": space, "inside": inside}:
                places[hunter] = space
                (riding.add if inside else riding.discard)(hunter)
            case {"event": "drove", "to": str(vehicle)}:
                places |= dict.fromkeys(riding, vehicle)
            case {"event": "traitor_revealed", "hunter": hunter}:
                story["traitor"] = hunter
                del places[hunter]
                riding.discard(hunter)
        if rounds:
            rounds[-1] |= {"hunters": dict(places), "vehicle": vehicle}
            if "to" not in event or event["event"] in ("moved", "drove"):
                rounds[-1]["events"].append(event)
    for each in rounds:
        each["near_misses"] = near_misses(each)
    return story


def near_misses(played: Facts) -> list[Facts]:
    misses = []
    for move in played["moves"]:
        kinds = (e["event"] for e in played["events"] if e.get("traitor") is move["traitor"])
        if "spotted" in kinds:
            continue
        at = [move["start"], *move["path"]][-1]
        misses += [
            {"hunter": hunter, "at": at, "distance": distance(at, place)}
            for hunter, place in played["hunters"].items()
            if distance(at, place) <= NEAR
        ]
    return misses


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
