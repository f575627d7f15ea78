"""One player's private look at another's side or mission card."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.resistance.board import Board, Looking
from companion.games.resistance.hidden import Hidden, Look
from companion.games.resistance.options import Roles
from companion.games.resistance.pieces import Card, Side
from companion.script import Event, Line, Script, Seat, ask, confide, tell, who


@dataclass(frozen=True)
class LookTaken(Event):
    looking: Looking


@dataclass(frozen=True)
class Saw(Event):
    looks: tuple[Look, ...]
    """All of this seat's so far."""


@dataclass(frozen=True)
class WasShown(Event):
    """The real card. The companion learns nothing, but undo must stop here all the same."""


def look_at_side(board: Board, hidden: Hidden, looker: Seat, target: Seat) -> Script[None]:
    if board.options.roles is Roles.DEALT:
        yield from look(board, hidden, Looking(looker, target, "side"), hidden.sides[target])
    else:
        yield from look(board, hidden, Looking(looker, target, "role card"), None)


def look_at_card(
    board: Board, hidden: Hidden, looker: Seat, target: Seat, card: Card
) -> Script[None]:
    yield from look(board, hidden, Looking(looker, target, "mission card"), card)


def look(board: Board, hidden: Hidden, looking: Looking, seen: Side | Card | None) -> Script[None]:
    board.looking, looker = looking, looking.looker
    yield from tell(LookTaken(looking))
    if seen:
        hidden.looks[looker].append(Look(looking.target, seen, board.mission))
    yield from confide(looker, Saw(tuple(hidden.looks[looker])) if seen else WasShown())
    yield from ask(looker, "look", ["done"], glimpse=seen and seen.capitalize())
    board.looking = None


def lines(event: Event) -> Iterator[Line]:
    match event:
        case LookTaken(Looking(looker, target, "role card")):
            yield Line(f"{who(target)}, show your side to one player only: {who(looker)}.")
            yield Line(f"{who(looker)}, press when you have seen it.")
        case LookTaken(Looking(looker, target, what)):
            yield Line(f"{who(looker)} is looking at a {what}. It belongs to {who(target)}.")
