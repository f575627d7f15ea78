"""Who held which role: what the rules knew, and what the table says of the box's cards."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from companion.games.resistance.deal import role_cards
from companion.games.resistance.evidence import proofs
from companion.games.resistance.options import SPIES, Options, Roles
from companion.games.resistance.pieces import Role, Side
from companion.games.resistance.record import acting_after, proposals_in
from companion.script import Json, Message, Record, Refused, Seat, msg, sentences
from companion.script.debrief import YES_OR_NO, UnknownSides

SIDES = Side.RESISTANCE.value, Side.SPIES.value


def roles_of(record: Record) -> dict[Seat, str]:
    """Each seat's character or side, as far as the table has entered them or the rules knew."""
    if record.entered:
        return dict(enumerate(record.entered, 1))
    for event in record.events:
        if event["event"] == "spies_chosen" and event.get("roles"):
            return dict(enumerate(event["roles"], 1))
        if event["event"] == "spies_chosen":
            sides = {
                seat: (Side.SPIES if seat in event["spies"] else Side.RESISTANCE).value
                for seat in record.seats
            }
            return sides | {seat: character for character, seat in event["characters"].items()}
    return {}


def cards_in(record: Record, options: Options) -> list[str]:
    return list(map(str, role_cards(record.players, options)))


def wanted_roles(record: Record, options: Options) -> list[str]:
    """What the table can enter for a seat: nothing, if the companion knew every role."""
    known = options.roles is Roles.DEALT or (options.checks_in and not options.characters)
    return [] if known else list(dict.fromkeys(reversed(cards_in(record, options))))


def read_roles(record: Record, options: Options, given: Json) -> list[str]:
    if not wanted_roles(record, options):
        raise Refused(msg("The companion already knows this game's roles."))
    roles = [str(given.get(str(seat))) for seat in record.seats] if isinstance(given, dict) else []
    cards = cards_in(record, options)
    if roles and set(roles) <= set(YES_OR_NO) and roles_of(record):
        return with_changed_roles(record, options, roles)
    if Counter(roles) == Counter(map(options.side_of, cards)) != Counter(cards):
        return with_known_characters(record, options, roles)
    if Counter(roles) == Counter(cards):
        for proof in proofs(record, options):
            if roles[proof.seat - 1] not in proof.roles:
                raise Refused(sentences(proof.reason, msg("Check the cards again.")))
        return roles
    spies = SPIES[record.players]
    if options.characters:
        raise Refused(
            msg(
                "This game had {spies} spies, and each character once. Check the cards again.",
                spies=spies,
            )
        )
    raise Refused(msg("This game had {spies} spies. Check the cards again.", spies=spies))


def with_known_characters(record: Record, options: Options, sides: list[str]) -> list[str]:
    """Sides alone are enough for the scores. A character is added where the record proves it."""
    roles, cards = list(sides), cards_in(record, options)
    for proof in proofs(record, options):
        if sides[proof.seat - 1] not in set(map(options.side_of, proof.roles)):
            raise Refused(sentences(proof.reason, msg("Check the cards again.")))
        role = str(proof.roles[0])
        if len(proof.roles) == 1 and roles.count(role) < cards.count(role):
            roles[proof.seat - 1] = role
    return roles


def changed_roles(record: Record, options: Options) -> set[Role]:
    """Those whose card stood for another at some time."""
    moments = [each.acting for each in proposals_in(record.events, options)]
    moments.append(acting_after(record.events, options))
    return {card for acting in moments for card, role in acting.items() if card != role}


def with_changed_roles(record: Record, options: Options, answers: list[str]) -> list[str]:
    """Whoever said yes held the changed role of their side."""
    known, proven = roles_of(record), list(proofs(record, options))
    changed = {options.side_of(role): str(role) for role in changed_roles(record, options)}
    sides = {seat: options.side_of(role) for seat, role in known.items()}
    holders = [seat for seat, said in enumerate(answers, 1) if said == "yes"]
    if not changed or Counter(sides[seat] for seat in holders) != Counter(changed.keys()):
        raise Refused(msg("One player on each side held that card."))

    def objections(holders: Iterable[Seat]) -> list[Message]:
        could_be = {
            seat: set(options.roles_on(side)) - {changed.get(side)} for seat, side in sides.items()
        } | {seat: {changed[sides[seat]]} for seat in holders}
        return [proof.reason for proof in proven if could_be[proof.seat].isdisjoint(proof.roles)]

    # After a slip with a card no answer may fit, and then the table's word must do.
    choices = product(*([seat for seat in sides if sides[seat] is side] for side in changed))
    if (reasons := objections(holders)) and not all(map(objections, choices)):
        raise Refused(sentences(reasons[0], msg("Check the cards again.")))
    others = {seat: sides[seat].value for seat in known if known[seat] in changed.values()}
    return list((known | others | {seat: changed[sides[seat]] for seat in holders}).values())


def known_roles(record: Record, options: Options) -> dict[Seat, str]:
    """None at all, until they show which side everyone ended on."""
    roles = roles_of(record)
    return roles if changed_roles(record, options) <= set(roles.values()) else {}


def unknown_sides(record: Record, options: Options) -> UnknownSides | None:
    if known_roles(record, options) or not record.outcome:
        return None
    if roles_of(record):
        question = next(filter(None, (module.who_changed for module in options.in_play)))
        return UnknownSides(YES_OR_NO, {}, question, question, question)
    certain: dict[Seat, tuple[str, Message]] = {}
    for proof in proofs(record, options):
        if len(sides := set(map(options.side_of, proof.roles))) == 1:
            certain[proof.seat] = sides.pop().value, proof.reason
    if sum(side == Side.SPIES for side, _ in certain.values()) == SPIES[record.players]:
        loyal = Side.RESISTANCE.value, msg("The game has already shown every spy.")
        certain = dict.fromkeys(record.seats, loyal) | certain
    if changed_roles(record, options):
        request = msg("Keep your cards hidden, and tell me the side that you began on.")
        return UnknownSides(
            SIDES, certain, request, msg("Which side did you begin on?"), msg("First side?")
        )
    request = msg("Keep your cards hidden, and tell me your side.")
    return UnknownSides(SIDES, certain, request, msg("Which side were you on?"), msg("Your side?"))
