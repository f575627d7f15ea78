"""Roles dealt on screens, each with what the night would show it."""

from collections.abc import Iterator

from companion.games.resistance import events
from companion.games.resistance.board import Board
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.options import SPIES, Options
from companion.games.resistance.pieces import Role, Side
from companion.games.resistance.sights import who_sees_whom
from companion.script import Message, Script, Seat, Spread, confide, msg, msg_in, seal, shuffle

ALWAYS_LISTED = ("spies", "commanders")
"""Keys that the public API promises in every dealt seat's secrets."""


def role_cards(players: int, options: Options) -> list[Role]:
    plain_spies = [Side.SPIES] * (SPIES[players] - len(options.roles_on(Side.SPIES)[1:]))
    plain_loyal = [Side.RESISTANCE] * (players - len(options.characters) - len(plain_spies))
    return [*options.characters, *plain_spies, *plain_loyal]


def cards_to_take(players: int, options: Options) -> Iterator[Message]:
    cards = role_cards(players, options)
    for side, title in (
        (Side.RESISTANCE, msg("Resistance")),
        (Side.SPIES, msg_in("a role", "Spy")),
    ):
        if side in cards:
            yield msg("{card} ({count})", card=title, count=cards.count(side))
        yield from (options.terms[role].title for role in options.roles_on(side)[1:])


def deal(board: Board, hidden: Hidden) -> Script[None]:
    options = board.options
    cards = yield from shuffle("roles", role_cards(board.players, options))
    hidden.roles = dict(zip(board.seats, cards, strict=True))
    hidden.sides = {seat: options.side_of(role) for seat, role in hidden.roles.items()}
    characters = {role: seat for seat, role in hidden.roles.items() if role in options.characters}
    yield from seal(events.SpiesChosen(hidden.spies, dict(sorted(characters.items()))))
    for seat, role in hidden.roles.items():
        character, shown = role if role in characters else None, shown_to(seat, options, hidden)
        yield from confide(seat, events.RoleDealt(hidden.sides[seat], character, Spread([shown])))


def shown_to(seat: Seat, options: Options, hidden: Hidden) -> dict[str, frozenset[Seat]]:
    """Every seat gets the same keys, whatever it sees."""
    shown: dict[str, frozenset[Seat]] = dict.fromkeys(ALWAYS_LISTED, frozenset())
    for sight in who_sees_whom(options):
        seen = hidden.holders(*sight.seen) - {seat} if hidden.roles[seat] in sight.looking else ()
        shown[sight.shown_as] = shown.get(sight.shown_as, frozenset()).union(seen)
    return shown
