"""One player's private look at another's side or mission card."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.resistance.board import Board, Looking, Secret
from companion.games.resistance.hidden import Hidden, Look
from companion.games.resistance.options import Roles
from companion.script import Event, Line, Script, Seat, ask, confide, msg, sentences, tell, who


@dataclass(frozen=True)
class LookTaken(Event, name="look_taken"):
    looking: Looking


@dataclass(frozen=True)
class Saw(Event, name="saw"):
    looks: tuple[Look, ...]
    """All of this seat's so far."""


@dataclass(frozen=True)
class WasShown(Event, name="was_shown"):
    """The real card. The companion learns nothing, but undo must stop here all the same."""


def look_at_side(board: Board, hidden: Hidden, looker: Seat, target: Seat) -> Script[None]:
    if board.options.roles is Roles.DEALT:
        yield from look(board, hidden, Looking(looker, target, Secret.SIDE), hidden.sides[target])
    else:
        yield from look(board, hidden, Looking(looker, target, Secret.SIDE_BY_HAND), None)


def look_at_card(
    board: Board, hidden: Hidden, looker: Seat, target: Seat, card: str
) -> Script[None]:
    yield from look(board, hidden, Looking(looker, target, Secret.MISSION_CARD), card)


def look(board: Board, hidden: Hidden, looking: Looking, seen: str | None) -> Script[None]:
    board.looking, looker = looking, looking.looker
    yield from tell(LookTaken(looking))
    if seen:
        hidden.looks[looker].append(Look(looking.target, seen, board.mission))
    yield from confide(looker, Saw(tuple(hidden.looks[looker])) if seen else WasShown())
    yield from ask(looker, "look", ["done"], glimpse=seen and seen.capitalize())
    board.looking = None


def lines(event: Event) -> Iterator[Line]:
    match event:
        case LookTaken(Looking(looker, target, Secret.SIDE_BY_HAND)):
            show = msg(
                "{name}, show your side to one player only: {looker}.",
                name=who(target),
                looker=who(looker),
            )
            yield Line(show)
            yield Line(msg("Pass a card face down: Success if you are loyal, Fail if you are not."))
            yield Line(msg("{name}, press when you have seen it.", name=who(looker)))
        case LookTaken(Looking(looker, target, Secret.SIDE | Secret.MISSION_CARD as what)):
            if what is Secret.SIDE:
                looking = msg("{name} is looking at a side.", name=who(looker))
            else:
                looking = msg("{name} is looking at a mission card.", name=who(looker))
            whose = msg("It belongs to {name}.", name=who(target)) if target != looker else None
            yield Line(sentences(looking, whose))
