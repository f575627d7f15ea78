"""Roles, and who is shown whom: on screens when they are dealt, and by the voice at night."""

from collections.abc import Iterator

from companion.games.resistance import events
from companion.games.resistance.board import Board
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import Character, Side, titles
from companion.script import Line, Script, Seat, confide, night, seal, shuffle

A_SPY = "If you are a spy"


def role_cards(
    players: int, spies: int, characters: tuple[Character, ...]
) -> list[Side | Character]:
    special = sum(character.side is Side.SPIES for character in characters)
    plain_spies = [Side.SPIES] * (spies - special)
    plain_loyal = [Side.RESISTANCE] * (players - len(characters) - len(plain_spies))
    return [*characters, *plain_spies, *plain_loyal]


def deal(board: Board, hidden: Hidden) -> Script[None]:
    cards = role_cards(board.players, board.spy_count, board.options.characters)
    dealt = dict(zip(board.seats, (yield from shuffle("roles", cards)), strict=True))
    for seat, card in dealt.items():
        hidden.sides[seat] = card if isinstance(card, Side) else card.side
        if isinstance(card, Character):
            hidden.characters[card] = seat
    yield from seal(events.SpiesChosen(hidden.spies, dict(sorted(hidden.characters.items()))))
    for seat, card in dealt.items():
        character = card if isinstance(card, Character) else None
        spies = spies_shown(seat, character, hidden, board.options) - {seat}
        commanders = hidden.holders(Character.COMMANDER, Character.FALSE_COMMANDER)
        shown = commanders if character is Character.BODY_GUARD else frozenset()
        yield from confide(seat, events.RoleDealt(hidden.sides[seat], character, spies, shown))


def spies_shown(
    seat: Seat, character: Character | None, hidden: Hidden, options: Options
) -> frozenset[Seat]:
    if character is Character.COMMANDER:
        return hidden.spies - hidden.holders(Character.DEEP_COVER)
    if seat in hidden.spies and character is not Character.BLIND_SPY and not options.blind_spies:
        return hidden.spies - hidden.holders(Character.BLIND_SPY)
    return frozenset()


def reveal(options: Options) -> Script[None]:
    if (options.night or options.roles is Roles.BOX) and any(night_steps(options)):
        yield from night(events.NightFell(options))


def night_lines(options: Options) -> Iterator[Line]:
    thumbs = Character.COMMANDER in options.characters or bool(suspects(options))
    yield Line("Everyone, close your eyes.", wait=1 if thumbs else 2)
    if thumbs:
        yield Line("Hold out a fist.", wait=1.5)
    yield from night_steps(options)
    yield Line("Everyone, open your eyes.", wait=1)


def night_steps(options: Options) -> Iterator[Line]:
    """Built from the options alone, so that no word and no wait depends on who holds what."""
    title, chosen = titles(options.avalon_names), options.characters

    # A bare "Spies" at the start of a line is heard as "Eyes".
    def spies_but(character: Character) -> str:
        return f"All spies apart from {title[character]}" if character in chosen else A_SPY

    def wake(character: Character) -> Iterator[Line]:
        yield Line(f"If you are {title[character]}, open your eyes, and look.", look=True)
        yield Line(f"If you are {title[character]}, close your eyes.", wait=1)
        yield Line("Put your thumbs down.", wait=2)

    if not options.blind_spies:
        eyes = f"{spies_but(Character.BLIND_SPY)}, open your eyes"
        yield Line(f"{eyes}, and find the others.", brief=f"{eyes}.", look=True)
        yield Line(f"{A_SPY}, close your eyes.", wait=2)
    if Character.COMMANDER in chosen:
        yield Line(f"{spies_but(Character.DEEP_COVER)}, raise your thumb.", wait=1.5)
        yield from wake(Character.COMMANDER)
    if shown := suspects(options):
        either = ", or ".join(title[character] for character in shown)
        yield Line(f"If you are {either}, raise your thumb.", wait=1.5)
        yield from wake(Character.BODY_GUARD)


def suspects(options: Options) -> list[Character]:
    """Those whom the Body Guard is shown, if there is one."""
    if Character.BODY_GUARD not in options.characters:
        return []
    return [c for c in (Character.COMMANDER, Character.FALSE_COMMANDER) if c in options.characters]
