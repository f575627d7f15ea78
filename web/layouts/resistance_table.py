"""The Resistance on the table page: the game, its unmasking and its lesson."""

from typing import Any

from companion.games.resistance.awards import EVERY_AWARD
from companion.games.resistance.board import MISSIONS
from companion.games.resistance.operations import operation
from companion.games.resistance.pieces import TERMS
from companion.games.resistance.unmasking import AwardGiven, SeatTurned
from companion.messages import msg
from companion.script import Facts
from companion.table.play.pad_hints import marking_wanted
from companion.table.play.playing import Playing
from companion.table.play.presentation import Presentation
from companion.table.snapshot import Snapshot
from web.emblems import Names
from web.layouts import names_of, scene_of, words_of
from web.regions import Fragment


def set_piece(name: str, /, **inputs: Any) -> Fragment:
    template, macro = name.split(".")
    return Fragment(f"games/resistance_table/{template}.html", macro, inputs)


def game(now: Snapshot, playing: Playing) -> Fragment:
    if now.unmasking:
        return unmasking(now, playing, now.unmasking)
    return set_piece(
        "play.play",
        scene=scene_of(now),
        seats=seats_of(now, playing.setup.players),
        operations=[operation(playing.setup.number, mission) for mission in MISSIONS],
        unmarked=bool(marking_wanted(now)),
    )


def unmasking(now: Snapshot, playing: Playing, told: Presentation) -> Fragment:
    """Until it is over, the page is given only the steps that have been told."""
    so_far = {
        "names": seats_of(now, playing.setup.players),
        "words": words_of(now),
        "turned": {step["seat"]: step for step in told.shown if step["event"] == SeatTurned.event},
        "awards": [award(step) for step in told.shown if step["event"] == AwardGiven.event],
    }
    if told.over:
        return set_piece("unmasking.summary", story=playing.debrief, **so_far)
    step = told.shown[-1]
    named = operation(playing.setup.number, step["mission"]).title if "mission" in step else None
    return set_piece("unmasking.telling", step=step, operation=named, **so_far)


def award(given: Facts) -> Facts:
    kind = EVERY_AWARD[given["award"]]
    return {"title": kind.title, "reason": kind.reason(given["count"]), "seats": given["seats"]}


def lesson(now: Snapshot, told: Presentation) -> Fragment:
    step = told.shown[-1]
    return set_piece("lesson.lesson", step=step, names=seats_of(now, step["players"]), words=TERMS)


def seats_of(now: Snapshot, players: int) -> Names:
    """Without latecomers. A lesson may have seats that nobody has taken yet."""
    names = names_of(now)
    called = [
        names.get(seat) or now.language.render(msg("Seat {number}", number=seat))
        for seat in range(1, players + 1)
    ]
    return Names(called, now.evening)
