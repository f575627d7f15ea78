"""What the display shows in a game of Specter Ops."""

from companion.games.specter_ops.board import OBJECTIVES_TO_ESCAPE
from companion.messages import Message, msg, msg_in
from companion.script import Facts
from hardware.display.frame import Choice, Counters, Frame, Headline, Note, Parts, Stamp, Terms
from hardware.display.games.common import on_offer

SETTING_UP = ("hunter", "agent_set_up")


def describe(view: Facts, choice: Choice, terms: Terms) -> Frame:
    board = view["board"]
    done = sum(objective["done"] for objective in board["objectives"])
    hit_points = ", ".join(str(agent["hit_points"]) for agent in board["agents"])
    counters = Counters(
        (
            (msg_in("over a number", "Round"), board["round"]),
            (msg_in("hit points", "HP"), hit_points),
            (msg_in("objectives", "Done"), f"{done}/{OBJECTIVES_TO_ESCAPE}"),
        )
    )
    return Frame(counters, ending(view["outcome"]) if view["outcome"] else play(board, choice))


def play(board: Facts, choice: Choice) -> Parts:
    match board["showing"]:
        case {"event": "rolled", "hit": hit}:
            result = msg_in("an attack", "Hit") if hit else msg_in("an attack", "Miss")
            return Stamp(result, hit), Note(sighting(board["agents"][0]))
    asked = board["waiting_for"]
    turn = (
        Note(msg_in("before a name", "Turn"), asked[0])
        if len(asked) == 1
        else Note(msg("Hunters' turn"))
    )
    if offer := on_offer(choice):
        return Note(sighting(board["agents"][0])), turn, *offer
    agent, *traitors = board["agents"]
    others, space = [Note(sighting(traitor)) for traitor in traitors], agent["last_seen"]
    if board["asking"] in SETTING_UP and not traitors:
        return Headline(msg("Set-up")), turn
    if not space:
        return Headline(msg("Unseen")), *others, turn
    if agent["decoy"]:
        where, since = msg("Unseen"), sighting(agent)
    elif agent["in_sight"]:
        where, since = msg("At {space}", space=space), msg("In sight")
    else:
        where = msg("Last {space}", space=space)
        since = msg("Seen in round {number}", number=agent["last_seen_round"])
    return Headline(where), *(others or [Note(since)]), turn


def sighting(agent: Facts) -> Message:
    space, traitor = agent["last_seen"], agent["traitor"]
    if not space:
        return msg("Traitor unseen") if traitor else msg("Agent unseen")
    if agent["decoy"]:
        return msg("Decoy at {space}", space=space)
    if agent["in_sight"]:
        return (
            msg("Traitor at {space}", space=space)
            if traitor
            else msg("Agent at {space}", space=space)
        )
    if traitor:
        return msg("Traitor last at {space}", space=space)
    return msg("Agent last at {space}", space=space)


def ending(outcome: Facts) -> Parts:
    if outcome["winner"] == "agent":
        return (Headline(msg("The agent\nescapes")),)
    reason = msg("Time is up") if outcome["reason"] == "time" else msg("Agent down")
    return Headline(msg("Hunters win")), Note(reason)
