"""What the display shows in a game of Specter Ops."""

from companion.games.specter_ops.board import OBJECTIVES_TO_ESCAPE
from companion.script import Facts
from hardware.display.frame import Choice, Counters, Frame, Headline, Note, Part, Stamp

SETTING_UP = ("hunter", "agent_set_up")


def describe(view: Facts, choice: Choice) -> Frame:
    board, names = view["board"], tuple(player["name"] for player in view["players"])
    done = sum(objective["done"] for objective in board["objectives"])
    counters = Counters(
        (
            ("Round", board["round"]),
            ("HP", ", ".join(str(agent["hit_points"]) for agent in board["agents"])),
            ("Done", f"{done}/{OBJECTIVES_TO_ESCAPE}"),
        )
    )
    return Frame(counters, ending(view["outcome"]) if view["outcome"] else play(board), names)


def play(board: Facts) -> tuple[Part, ...]:
    match board["showing"]:
        case {"event": "rolled", "hit": hit}:
            return Stamp("Hit" if hit else "Miss", hit), sighting(board["agents"][0])
    asked = board["waiting_for"]
    turn = Note("Turn", asked[0]) if len(asked) == 1 else Note("Hunters' turn")
    agent, *traitors = board["agents"]
    if board["asking"] in SETTING_UP and not traitors:
        return Headline("Set-up"), turn
    if not agent["last_seen"]:
        return Headline("Unseen"), *map(sighting, traitors), turn
    headline = Headline(f"{'At' if agent['in_sight'] else 'Last'} {agent['last_seen']}")
    since = Note("In sight" if agent["in_sight"] else f"Seen in round {agent['last_seen_round']}")
    return headline, *(map(sighting, traitors) if traitors else [since]), turn


def sighting(agent: Facts) -> Note:
    where = f"{'at' if agent['in_sight'] else 'last at'} {agent['last_seen']}"
    return Note(
        f"{'Traitor' if agent['traitor'] else 'Agent'} {where if agent['last_seen'] else 'unseen'}"
    )


def ending(outcome: Facts) -> tuple[Part, ...]:
    if outcome["winner"] == "agent":
        return Headline("The agent"), Headline("escapes")
    return Headline("Hunters win"), Note(
        "Time is up" if outcome["reason"] == "time" else "Agent down"
    )
