"""With a Commander in play, the spies get one guess before the Resistance wins."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.resistance.board import Board
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.options import Roles
from companion.games.resistance.pieces import Character, titles
from companion.script import (
    Event,
    Line,
    Script,
    Seat,
    Sound,
    announce,
    ask,
    ask_seat,
    roll,
    say,
    who,
)


@dataclass(frozen=True)
class NameWanted(Event):
    commander: str
    scribe: Seat | None
    """With box roles, who enters the spies' choice."""


@dataclass(frozen=True)
class SuspectNamed(Event):
    seat: Seat


@dataclass(frozen=True)
class ConfessionWanted(Event):
    seat: Seat
    commander: str


@dataclass(frozen=True)
class ShotFired(Event):
    seat: Seat
    commander: str
    hit: bool


def attempt(board: Board, hidden: Hidden) -> Script[bool]:
    """Whether the spies find the Commander."""
    if Character.COMMANDER not in board.options.characters:
        return False
    board.team, dealt = (), board.options.roles is Roles.DEALT
    commander = titles(board.options.avalon_names)[Character.COMMANDER]
    chooser = (yield from assassin(hidden)) if dealt else board.leader
    yield from say(NameWanted(commander, None if dealt else chooser))
    named = yield from ask_seat(chooser, "assassinate", board.seats, anonymous=dealt)
    board.named = named
    yield from announce(SuspectNamed(named))
    if dealt:
        hit = named == hidden.characters[Character.COMMANDER]
    else:
        yield from say(ConfessionWanted(named, commander))
        hit = (yield from ask(named, "was_commander", ["yes", "no"], secret=True)) == "yes"
    yield from announce(ShotFired(named, commander, hit))
    return hit


def assassin(hidden: Hidden) -> Script[Seat]:
    """A duty and not a card: a plain spy has it, or else any spy."""
    candidates = sorted(hidden.spies - set(hidden.characters.values()) or hidden.spies)
    return candidates[(yield from roll("assassin", len(candidates))) - 1]


def lines(event: Event) -> Iterator[Line]:
    match event:
        case NameWanted(commander, scribe):
            yield Line("The spies have one last chance.", sound=Sound.WARNING)
            yield Line(f"Spies, talk it over, and name {commander}.")
            if scribe:
                yield Line(f"{who(scribe)}, enter their choice.")
            else:
                yield Line("The assassin has the question on their screen.")
        case SuspectNamed(seat):
            yield Line(f"The spies name {who(seat)}.", wait=1.5)
        case ConfessionWanted(seat, commander):
            yield Line(f"{who(seat)}, show your card. Are you {commander}?")
        case ShotFired(seat, commander, hit):
            verdict = "was" if hit else "was not"
            yield Line(f"{who(seat)} {verdict} {commander}.", wait=0.5)
