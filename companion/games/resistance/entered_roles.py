"""Who held which role: what the rules knew, and what the table says of the box's cards."""

from collections import Counter
from collections.abc import Collection, Mapping

from companion.games.resistance.deal import role_cards
from companion.games.resistance.events import SpiesChosen
from companion.games.resistance.module import in_play
from companion.games.resistance.options import SPIES, Options, Roles
from companion.games.resistance.pieces import Role, Side
from companion.games.resistance.record import acting_after, proposals_in
from companion.messages import Seat, listed, msg
from companion.script import Json, Record, Refused
from companion.script.debrief import Character, Marking


def roles_of(record: Record, options: Options) -> dict[Seat, Role]:
    """Each seat's character, or its side where that is all that is known. Empty if it is not."""
    roles = given_roles(record)
    unplaced = Counter(role_cards(record.players, options)) - Counter(roles.values())
    for seat, role in shown_roles(record, options):
        if unplaced[role] and roles.get(seat) == options.side_of(role):
            roles[seat] = role
            unplaced[role] -= 1
    return roles


def given_roles(record: Record) -> dict[Seat, Role]:
    """The roles entered after the game or, failing that, those of the deal or the check-in."""
    if record.entered:
        return dict(enumerate(record.entered, 1))
    for event in record.events:
        match event:
            case SpiesChosen(roles=roles) if roles:
                return dict(enumerate(roles, 1))
            case SpiesChosen(spies, characters):
                return sides(record, spies) | {seat: role for role, seat in characters.items()}
    return {}


def sides(record: Record, spies: Collection[Seat]) -> dict[Seat, Role]:
    return {seat: (Side.SPIES if seat in spies else Side.RESISTANCE).value for seat in record.seats}


def shown_roles(record: Record, options: Options) -> list[tuple[Seat, Role]]:
    """The characters that were shown to the whole table in play."""
    return [
        (seat, str(role))
        for event in record.events
        for module in in_play(options)
        for seat, role in module.shows(event, options)
    ]


def lone_winners(record: Record, options: Options, roles: Mapping[Seat, Role]) -> set[Seat]:
    """The holder of a character that won alone: as marked, or else as shown in play."""
    winner = record.outcome and record.outcome.winner
    if winner in tuple(Side):
        return set()
    marked = {seat for seat, role in roles.items() if role == winner}
    return marked or {seat for seat, role in shown_roles(record, options) if role == winner}


def changed_roles(record: Record, options: Options) -> set[Role]:
    """The role cards that acted as another role at some time in the game."""
    moments = [each.acting for each in proposals_in(record.events, options)]
    moments.append(acting_after(record.events, options))
    return {card for acting in moments for card, role in acting.items() if card != role}


def marking(record: Record, options: Options) -> Marking | None:
    """The form for entering box roles. Whether it is offered depends on public facts alone."""
    if options.roles is not Roles.BOX or not record.outcome:
        return None
    roles, changed = roles_of(record, options), changed_roles(record, options)
    characters = tuple(
        Character(
            str(role),
            options.terms[role].title,
            options.side_of(role) is Side.SPIES,
            copies,
            role in changed,
        )
        for role, copies in Counter(role_cards(record.players, options)).items()
        if role in options.characters
    )
    known = (options.checks_in or bool(record.entered)) and changed <= set(record.entered or ())
    spies = frozenset(seat for seat, role in roles.items() if options.side_of(role) is Side.SPIES)
    return Marking(record.players, SPIES[record.players], characters, not known, roles, spies)


def read_marks(record: Record, options: Options, spies: Json, characters: Json) -> list[Role]:
    """Reads the entered roles. They must fit the box's cards, but need not fit what was played."""
    spies, wanted = read_seats(record, spies), SPIES[record.players]
    if len(spies) != wanted:
        raise Refused(msg("This game had {spies} spies. Check the cards again.", spies=wanted))
    characters = {} if characters is None else characters
    if not isinstance(characters, dict) or not characters.keys() <= set(options.characters):
        known = listed(options.characters, "comma") if options.characters else msg("nobody")
        raise Refused(msg("The characters in this game were: {names}.", names=known))
    roles, cards = sides(record, spies), role_cards(record.players, options)
    for role, given in characters.items():
        holders = read_seats(record, given if isinstance(given, list) else [given])
        title = options.terms[role].title
        if len(holders) > cards.count(role):
            raise Refused(msg("Too many players are marked as {card}.", card=title))
        for seat in holders:
            if roles[seat] not in tuple(Side):
                raise Refused(msg("One player is marked as two characters."))
            if roles[seat] != options.side_of(role):
                raise Refused(msg("{card} is marked on the wrong side.", card=title))
            roles[seat] = role
    return list(roles.values())


def read_seats(record: Record, given: Json) -> list[Seat]:
    seats: list[Json] = given if isinstance(given, list) else [None]
    if not all(type(seat) is int and seat in record.seats for seat in seats):
        raise Refused(msg("Seats run from 1 to {last}.", last=record.players))
    if len(set(seats)) < len(seats):
        raise Refused(msg("A seat is marked twice."))
    return seats
