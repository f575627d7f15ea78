"""Check-in: with box roles, everyone tells the companion their side, so a misdeal is caught."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.resistance.board import Board
from companion.games.resistance.events import SpiesChosen
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.pieces import Side
from companion.script import Event, Line, Script, Sound, announce, ask_each, msg, say, seal


@dataclass(frozen=True)
class SidesWanted(Event, name="sides_wanted"):
    pass


@dataclass(frozen=True)
class Misdealt(Event, name="misdealt"):
    """Without the number of spies, which could give someone away."""


def take_sides(board: Board, hidden: Hidden) -> Script[bool]:
    """Whether the table checked in, which also shows that it is ready."""
    if not board.options.checks_in:
        return False
    while True:
        yield from say(SidesWanted())
        hidden.sides = yield from ask_each(board.seats, "side", Side, secret=True)
        if len(hidden.spies) == board.spy_count:
            yield from seal(SpiesChosen(hidden.spies, {}))
            return True
        yield from announce(Misdealt())


def lines(event: Event) -> Iterator[Line]:
    match event:
        case SidesWanted():
            yield Line(msg("Look at your card, then give me your side, in secret."))
        case Misdealt():
            yield Line(msg("That is the wrong number of spies."), sound=Sound.WARNING)
            yield Line(msg("Someone may have slipped. If it happens again, deal again."))
