"""Tiny games, for what the real ones should never do or do not yet."""

from dataclasses import dataclass, replace

from companion.games import DEFAULT_GAME
from companion.messages import verbatim
from companion.moments.moment import Moment
from companion.moments.stage import Private, Stage
from companion.script import Event, Outcome, Undo, ask, confide


@dataclass
class Blank:
    pass


class Peeked(Event, tag="peeked"):
    card: str


def toy(script):
    return replace(
        DEFAULT_GAME,
        name="toy",
        options=(),
        set_up=lambda players, options: (Blank(), script()),
        prompts={"door": Undo(verbatim("Take back the door"), verbatim("The door is taken back."))},
        check=lambda players, options: None,
        stage=lambda play: Stage(Moment(verbatim("Doors"))),
        private=lambda play, confided, question: Private(),
        glossary=lambda options: {},
        needs_screens=lambda options: False,
    )


def doors():
    """Seat 1 opens doors until it leaves."""
    while (door := (yield from ask(1, "door", ["empty", "peek", "trap", "exit"]))) != "exit":
        if door == "peek":
            yield from confide(1, Peeked("ace"))
        if door == "trap":
            raise ValueError("the ace is in seat 2")
    return Outcome(1, "left")


def fails_at_once():
    raise ValueError("the ace is in seat 2")
    yield
