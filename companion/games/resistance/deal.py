"""Roles dealt on screens, each with what the night would show it."""

from collections import Counter
from collections.abc import Iterator

from companion.games.resistance import events
from companion.games.resistance.board import Board
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.options import Options, seats_on
from companion.games.resistance.pieces import Role, Side
from companion.games.resistance.sights import Sight, who_sees_whom
from companion.script import Message, Script, Seat, Spread, confide, msg, msg_in, seal, shuffle

ALWAYS_LISTED = ("spies", "commanders")
"""Keys that the public API promises in every dealt seat's secrets."""


def role_cards(players: int, options: Options) -> list[Role]:
    cards: list[Role] = []
    for side in (Side.SPIES, Side.RESISTANCE):
        characters = options.characters_on(side, players)
        cards += characters + [side] * (seats_on(side, players) - len(characters))
    return sorted(cards, key=lambda card: card in tuple(Side))


def cards_to_take(players: int, options: Options) -> Iterator[Message]:
    cards = Counter(role_cards(players, options))
    plain = {Side.RESISTANCE: msg("Resistance"), Side.SPIES: msg_in("a role", "Spy")}
    for side, title in plain.items():
        if cards[side]:
            yield msg("{card} ({count})", card=title, count=cards[side])
        for role in options.roles_on(side)[1:]:
            card, count = options.terms[role].title, cards[role]
            yield msg("{card} ({count})", card=card, count=count) if count > 1 else card
    for module in options.in_play:
        yield from module.from_the_box(players, options)


def deal(board: Board, hidden: Hidden) -> Script[None]:
    options, sights = board.options, who_sees_whom(board.players, board.options)
    cards = yield from shuffle("roles", role_cards(board.players, options))
    hidden.roles = dict(zip(board.seats, cards, strict=True))
    hidden.sides = {seat: options.side_of(role) for seat, role in hidden.roles.items()}
    characters = {role: seat for seat, role in hidden.roles.items() if role in options.characters}
    yield from seal(
        events.SpiesChosen(hidden.spies, dict(sorted(characters.items())), tuple(cards))
    )
    for seat, role in hidden.roles.items():
        character, shown = role if role in characters else None, shown_to(seat, sights, hidden)
        yield from confide(seat, events.RoleDealt(hidden.sides[seat], character, Spread([shown])))


def shown_to(seat: Seat, sights: list[Sight], hidden: Hidden) -> dict[str, frozenset[Seat]]:
    """Every seat gets the same keys, whatever it sees."""
    shown: dict[str, frozenset[Seat]] = dict.fromkeys(ALWAYS_LISTED, frozenset())
    for sight in sights:
        seen = hidden.holders(*sight.seen) - {seat} if hidden.roles[seat] in sight.looking else ()
        for key in (sight.shown_as, *["spies"] * sight.as_spies):
            shown[key] = shown.get(key, frozenset()).union(seen)
    return shown
