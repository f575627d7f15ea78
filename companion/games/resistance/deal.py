"""Roles dealt on screens, each with what the night would show it."""

from collections import Counter
from collections.abc import Iterator

from companion.games.resistance import events
from companion.games.resistance.board import Board, Hidden
from companion.games.resistance.module import in_play
from companion.games.resistance.night import who_sees_whom
from companion.games.resistance.options import Options, seats_on
from companion.games.resistance.pieces import ROLE_TITLES, Role, Side, Sight
from companion.messages import Message, Seat, msg
from companion.script import Script, confide, seal, shuffle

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
    for side, title in ROLE_TITLES.items():
        if cards[side]:
            yield msg("{card} ({count})", card=title, count=cards[side])
        for role in options.roles_on(side)[1:]:
            card, count = options.terms[role].title, cards[role]
            yield msg("{card} ({count})", card=card, count=count) if count > 1 else card
    for module in in_play(options):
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
        yield from confide(seat, events.RoleDealt(hidden.sides[seat], character, shown))


def shown_to(seat: Seat, sights: list[Sight], hidden: Hidden) -> events.Shown:
    """Whom a seat sees at night. Every seat gets the same keys, so that they reveal nothing."""
    shown = events.Shown(dict.fromkeys(ALWAYS_LISTED, frozenset()))
    for sight in sights:
        seen = hidden.holders(*sight.seen) - {seat} if hidden.roles[seat] in sight.looking else ()
        for key in (sight.shown_as, *["spies"] * sight.as_spies):
            shown[key] = shown.get(key, frozenset()).union(seen)
    return shown
