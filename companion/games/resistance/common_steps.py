"""Steps that several modules take: giving out a duty, and a private look."""

from collections.abc import Iterable

from companion.games.resistance import events
from companion.games.resistance.board import Board, Hidden, Look, Looking, Secret
from companion.games.resistance.module import in_play, sides_shown
from companion.games.resistance.options import Roles
from companion.games.resistance.pieces import Role, Side
from companion.messages import Seat
from companion.script import Event, Script, announce, ask, ask_seat, confide, say, tell


class SawAtNight(Event, tag="saw_at_night", frozen=True):
    """Confided to every seat, so that being told gives nobody away. Most have seen nothing."""

    looks: tuple[Look, ...]


def give_duty(board: Board, duty: str, among: Iterable[Seat]) -> Script[None]:
    """The leader gives a duty to one of these seats, or keeps it if there are none.

    `duty` also names the prompt and the glossary's term.
    """
    seat = board.leader
    if candidates := sorted(among):
        board.duties[duty] = None
        yield from say(events.DutyWanted(duty, events.Situation.of(board)))
        seat = yield from ask_seat(board.leader, duty, candidates)
    board.duties[duty] = seat
    yield from announce(events.DutyGiven(duty, seat))


def side_shown(board: Board, hidden: Hidden, seat: Seat) -> Script[Side]:
    """With dealt roles, what a look at this seat's side shows."""
    role, side = hidden.roles[seat], hidden.sides[seat]
    if board.options.side_of(role) not in (allowed := sides_shown(role, board.options)):
        side = allowed[0]
    for module in in_play(board.options):
        side = yield from module.appears(hidden, seat, side)
    return side


def look_at_side(board: Board, hidden: Hidden, looker: Seat, target: Seat) -> Script[None]:
    if board.options.roles is Roles.DEALT:
        side = yield from side_shown(board, hidden, target)
        yield from look(board, hidden, Looking(looker, target, Secret.SIDE), side)
    else:
        yield from look(board, hidden, Looking(looker, target, Secret.SIDE_BY_HAND), None)


def look_unseen(board: Board, hidden: Hidden, role: Role, target: Seat) -> Script[None]:
    """With dealt roles, shows the target's side to whoever holds this role, but to nobody else."""
    side = yield from side_shown(board, hidden, target)
    for looker in hidden.holders(role) - {target}:
        hidden.looks[looker].append(Look(target, side, board.mission))
    for seat in board.seats:
        yield from confide(seat, SawAtNight(tuple(hidden.looks[seat])))


def look_at_card(
    board: Board, hidden: Hidden, looker: Seat, target: Seat, card: str
) -> Script[None]:
    yield from look(board, hidden, Looking(looker, target, Secret.MISSION_CARD), card)


def look(board: Board, hidden: Hidden, looking: Looking, seen: str | None) -> Script[None]:
    board.looking, looker = looking, looking.looker
    yield from tell(events.LookTaken(looking))
    if seen:
        hidden.looks[looker].append(Look(looking.target, seen, board.mission))
    yield from confide(
        looker, events.Saw(tuple(hidden.looks[looker])) if seen else events.WasShown()
    )
    yield from ask(looker, "look", ["done"], glimpse=seen and seen.capitalize())
    board.looking = None
