"""Cues put into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from companion.script import Event, Line, Seat
from companion.table.cues import Aside, Cue, Notice, Pausing
from companion.table.faults import log_fault
from companion.table.snapshot import Pace


class Kind(Enum):
    GAME = auto()
    NOTICE = auto()
    ASIDE = auto()


@dataclass(eq=False)
class Passage:
    """One cue's lines, with the names in, as they are to be said."""

    kind: Kind
    lines: tuple[Line, ...]
    pause: Pausing | None = None
    dropped: bool = False
    """No more of its lines will start."""
    cut: bool = False
    """Nor will the line under way be finished."""


def passage_for(cue: Cue, pace: Pace) -> Passage:
    def name_of(seat: Seat) -> str:
        return cue.players[seat - 1].name if 0 < seat <= len(cue.players) else f"Seat {seat}"

    lines = tuple(
        Line(line.naming(name_of), 0 if pace is Pace.INSTANT else line.wait)
        for event in cue.events
        for line in lines_for(event, cue)
        if not (line.flourish and pace is Pace.QUICK)
    )
    if any(isinstance(event, Notice) for event in cue.events):
        return Passage(Kind.NOTICE, lines, cue.pause)
    return Passage(Kind.GAME if cue.game else Kind.ASIDE, lines, cue.pause)


def lines_for(event: Event, cue: Cue) -> Iterable[Line]:
    if isinstance(event, Notice | Aside):
        return [Line(event.text)]
    try:
        return list(cue.game.lines(event)) if cue.game else []
    except Exception as error:
        log_fault("Wording an event", error)
        return []
