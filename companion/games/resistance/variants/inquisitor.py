"""The Inquisitor: a token whose holder learns one player's side, and passes it to them."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.resistance.board import MISSIONS, Board
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.pieces import titles
from companion.games.resistance.variants.looks import look_at_side
from companion.script import Event, Line, Script, Seat, ask_seat, say, tell, who

AFTER_MISSIONS = (2, 3, 4)
"""Counted in the order played."""


@dataclass(frozen=True)
class InquiryWanted(Event):
    holder: Seat
    title: str


@dataclass(frozen=True)
class TokenPassed(Event):
    holder: Seat
    title: str


def set_up(board: Board) -> None:
    if board.options.inquisitor:
        board.inquisitors.append(board.neighbours(board.leader)[0])


def inquire(board: Board, hidden: Hidden) -> Script[None]:
    if not board.inquisitors or len(MISSIONS) - len(board.unplayed) not in AFTER_MISSIONS:
        return
    holder, title = board.inquisitors[-1], titles(board.options.avalon_names)["inquisitor"]
    board.team = ()
    yield from say(InquiryWanted(holder, title))
    strangers = [seat for seat in board.seats if seat not in board.inquisitors]
    target = yield from ask_seat(holder, "inquire", strangers)
    yield from look_at_side(board, hidden, holder, target)
    board.inquisitors.append(target)
    yield from tell(TokenPassed(target, title))


def lines(event: Event) -> Iterator[Line]:
    match event:
        case InquiryWanted(holder, title):
            yield Line(f"{who(holder)}, you are {title}. Choose a player to investigate.")
        case TokenPassed(holder, title):
            yield Line(f"{who(holder)} is now {title}.")
