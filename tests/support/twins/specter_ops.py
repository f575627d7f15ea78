"""The secrets of Specter Ops: the agent's route."""

from dataclasses import replace

from companion.games.specter_ops.grid import distance
from tests.support.records import Asked
from tests.support.twins import Twin, public_events


def agents_in(events):
    seats = {e["hunter"]: e["seat"] for e in events if e["event"] == "hunter_chosen"}
    turned = (seats[e["hunter"]] for e in events if e["event"] == "traitor_revealed")
    return frozenset({events[0]["agent"], *turned})


def another_route(record, dice):
    """Wherever it can go unseen, a move of one step is made in two."""
    prompts, wanted = list(record.prompts), public_events(record)
    starts = [at for at, asked in enumerate(prompts) if asked.name == "move"]
    referee = record.begin()
    for at, asked in enumerate(record.prompts):
        if at in starts:
            ((seat, end),) = asked.answers.items()
            about = referee.scene.prompt(seat).about
            routes, watched = about["routes"], set(about["watched"].split())
            if len(routes[end].split()) < 2 and end not in watched:
                ways = (via for via, way in routes.items() if way == via and via not in watched)
                if via := next((via for via in ways if distance(via, end) == 1), None):
                    prompts[at] = Asked("move", {seat: [via, end]})
        for move in asked.answers.items():
            referee.answer(*move)
    twin = replace(record, prompts=tuple(prompts))
    return Twin(twin, agents_in(wanted)) if public_events(twin) == wanted else None


TWINS = [another_route]
