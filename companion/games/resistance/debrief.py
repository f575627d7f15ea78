"""A finished game, told from its stored events: the timeline, and who could have been a spy."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations, combinations_with_replacement, product
from typing import Any

from companion.games.resistance.board import fails_needed
from companion.games.resistance.deal import role_cards
from companion.games.resistance.evidence import proofs
from companion.games.resistance.missions import Result, cards_of, judge
from companion.games.resistance.options import SPIES, Options, Roles
from companion.games.resistance.pieces import Side
from companion.games.resistance.unmasking import unmasking
from companion.script import (
    Debrief,
    Event,
    Facts,
    Json,
    Message,
    Record,
    Refused,
    Seat,
    msg,
    sentences,
)
from companion.script.debrief import UnknownSides

SpySet = tuple[Seat, ...]


def roles_of(record: Record) -> dict[Seat, str]:
    """Each seat's character or side, as far as the table has entered them or the rules knew."""
    if record.entered:
        return dict(enumerate(record.entered, 1))
    for event in record.events:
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
    roles = list(sides)
    for proof in proofs(record, options):
        if sides[proof.seat - 1] not in set(map(options.side_of, proof.roles)):
            raise Refused(sentences(proof.reason, msg("Check the cards again.")))
        if len(proof.roles) == 1:
            roles[proof.seat - 1] = str(proof.roles[0])
    return roles


def unknown_sides(record: Record, options: Options) -> UnknownSides | None:
    if roles_of(record) or not record.outcome:
        return None
    certain: dict[Seat, tuple[str, Message]] = {}
    for proof in proofs(record, options):
        if len(sides := set(map(options.side_of, proof.roles))) == 1:
            certain[proof.seat] = sides.pop().value, proof.reason
    if sum(side == Side.SPIES for side, _ in certain.values()) == SPIES[record.players]:
        loyal = Side.RESISTANCE.value, msg("Every spy has already played a Fail card.")
        certain = dict.fromkeys(record.seats, loyal) | certain
    request = msg("Keep your cards hidden, and tell me your side.")
    return UnknownSides((Side.RESISTANCE.value, Side.SPIES.value), certain, request)


def steps(record: Record, options: Options, number: int) -> list[Event]:
    roles = roles_of(record)
    return list(unmasking(record, options, roles, number)) if roles and record.outcome else []


def winners(record: Record, options: Options) -> set[Seat] | None:
    if not record.outcome or not (roles := roles_of(record)):
        return None
    winner = record.outcome["winner"]
    return {seat for seat, role in roles.items() if options.side_of(role) == winner}


def possible_spies(
    players: int, options: Options, events: Iterable[Facts]
) -> Iterator[list[SpySet]]:
    """After each mission, every set of spies that could have brought about the results so far."""
    possible = list(combinations(range(1, players + 1), SPIES[players]))
    loyal_cards = cards_of(Side.RESISTANCE, options)
    face_up: dict[Seat, str] = {}
    for event in events:
        if event["event"] == "card_shown":
            face_up[event["seat"]] = event["card"]
        elif event["event"] == "mission_ended":
            caught = {seat for seat, card in face_up.items() if card not in loyal_cards}
            others = set(event["team"]) - set(face_up)
            result, needed = (
                Result(event["fails"], event["result"]),
                fails_needed(players, event["mission"]),
            )
            counts = [
                spies
                for spies in range(len(others) + 1)
                if any(
                    judge([*face_up.values(), *pile], needed, options) == result
                    for pile in piles(spies, len(others) - spies, options)
                )
            ]
            possible = [s for s in possible if caught <= set(s) and len(others & set(s)) in counts]
            face_up = {}
            yield possible


def piles(spies: int, loyal: int, options: Options) -> Iterator[tuple[str, ...]]:
    """Whatever so many players of each side could have played."""
    by_spies = combinations_with_replacement(cards_of(Side.SPIES, options), spies)
    by_loyal = combinations_with_replacement(cards_of(Side.RESISTANCE, options), loyal)
    return (some + others for some, others in product(by_spies, by_loyal))


def tell(record: Record, options: Options) -> Facts:
    """While the game is sealed, its record has no secrets in it, and nothing is worked out."""
    roles = roles_of(record)
    spies = [seat for seat, role in roles.items() if options.side_of(role) is Side.SPIES]
    timeline = [dict(event) for event in record.events]
    missions = [event for event in timeline if event["event"] == "mission_ended"]
    proven: dict[Seat, int] = {}
    if record.unsealed:
        possible = possible_spies(record.players, options, timeline)
        for mission, sets in zip(missions, possible, strict=True):
            shares = Counter(seat for spy_set in sets for seat in spy_set)
            certain = [seat for seat in record.seats if sets and shares[seat] == len(sets)]
            mission["possible"] = sets
            mission["shares"] = {seat: shares[seat] for seat in record.seats}
            mission["proven"] = [seat for seat in certain if seat not in proven]
            proven |= dict.fromkeys(mission["proven"], mission["mission"])
    return {
        "outcome": record.outcome,
        "options": record.options,
        "answered_by": record.answered_by,
        "roles": roles,
        "spies": spies,
        "proven": proven,
        "timeline": timeline,
        "wanted": wanted_roles(record, options),
    }


def debrief_with(read: Callable[[Mapping[str, Any]], Options]) -> Debrief:
    return Debrief(
        shows=msg("It shows every role, how each player voted, and who played each mission card."),
        tell=lambda record: tell(record, read(record.options)),
        winners=lambda record: winners(record, read(record.options)),
        unmasking=lambda record, number: steps(record, read(record.options), number),
        unknown_sides=lambda record: unknown_sides(record, read(record.options)),
        read_entry=lambda record, given: read_roles(record, read(record.options), given),
    )
