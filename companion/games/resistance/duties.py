"""A duty that the leader gives out with a team. Its name is also its prompt's and its term's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from companion.games.resistance.board import Board
from companion.games.resistance.options import Options
from companion.script import Event, Line, Script, Seat, announce, ask_seat, msg, say, who


@dataclass(frozen=True)
class DutyWanted(Event, name="duty_wanted"):
    duty: str
    leader: Seat


@dataclass(frozen=True)
class DutyGiven(Event, name="duty_given"):
    duty: str
    seat: Seat


def give_duty(board: Board, duty: str, among: Iterable[Seat]) -> Script[None]:
    """With nobody to choose from, it falls to the leader."""
    seat = board.leader
    if candidates := sorted(among):
        board.duties[duty] = None
        yield from say(DutyWanted(duty, board.leader))
        seat = yield from ask_seat(board.leader, duty, candidates)
    board.duties[duty] = seat
    yield from announce(DutyGiven(duty, seat))


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case DutyWanted(duty, leader):
            title = options.terms[duty].phrase
            yield Line(msg("{name}, choose {title}.", name=who(leader), title=title))
        case DutyGiven(duty, seat):
            title = options.terms[duty].phrase
            yield Line(msg("{name} is {title}.", name=who(seat), title=title), trailing=True)
