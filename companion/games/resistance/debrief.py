"""A finished game, told from its stored events: the timeline, and who could have been a spy."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from companion.games.resistance.options import SPIES
from companion.games.resistance.pieces import Card, Character, Side
from companion.games.resistance.reveal import role_cards
from companion.script import Debrief, Facts, Json, Record, Refused, Seat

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


def side_of(role: str) -> Side:
    return Side(role) if role in list(Side) else Character(role).side


def cards_in(record: Record) -> list[str]:
    characters = tuple(map(Character, record.options["characters"]))
    return [card.value for card in role_cards(record.players, SPIES[record.players], characters)]


def wanted_roles(record: Record) -> list[str]:
    """What the table can enter for a seat: nothing, if the companion knew every role."""
    options = record.options
    known = options["roles"] == "dealt" or (options["check_in"] and not options["characters"])
    return [] if known else list(dict.fromkeys(reversed(cards_in(record))))


def read_roles(record: Record, given: Json) -> list[str]:
    if not wanted_roles(record):
        raise Refused("The companion already knows this game's roles.")
    roles = [str(given.get(str(seat))) for seat in record.seats] if isinstance(given, dict) else []
    if Counter(roles) != Counter(cards_in(record)):
        also = ", and each character once" if record.options["characters"] else ""
        raise Refused(f"This game had {SPIES[record.players]} spies{also}. Check the cards again.")
    return roles


def winners(record: Record) -> set[Seat] | None:
    if not record.outcome or not (roles := roles_of(record)):
        return None
    return {seat for seat, role in roles.items() if side_of(role) == record.outcome["winner"]}


def possible_spies(players: int, events: Iterable[Facts]) -> Iterator[list[SpySet]]:
    """After each mission, every set of spies that could have played the Fails seen so far."""
    possible = list(combinations(range(1, players + 1), SPIES[players]))
    face_up: dict[Seat, bool] = {}
    for event in events:
        if event["event"] == "card_shown":
            face_up[event["seat"]] = event["card"] == Card.FAIL
        elif event["event"] == "mission_ended":
            caught = {seat for seat, failed in face_up.items() if failed}
            others, fails = set(event["team"]) - set(face_up), event["fails"] - len(caught)
            possible = [s for s in possible if caught <= set(s) and len(others & set(s)) >= fails]
            face_up = {}
            yield possible


def tell(record: Record) -> Facts:
    """While the game is sealed, its record has no secrets in it, and nothing is worked out."""
    roles = roles_of(record)
    spies = [seat for seat, role in roles.items() if side_of(role) is Side.SPIES]
    timeline = [dict(event) for event in record.events]
    missions = [event for event in timeline if event["event"] == "mission_ended"]
    proven: dict[Seat, int] = {}
    if record.unsealed:
        for mission, sets in zip(missions, possible_spies(record.players, timeline), strict=True):
            shares = Counter(seat for spy_set in sets for seat in spy_set)
            certain = [seat for seat in record.seats if sets and shares[seat] == len(sets)]
            mission["possible"] = sets
            mission["shares"] = {seat: shares[seat] for seat in record.seats}
            mission["proven"] = [seat for seat in certain if seat not in proven]
            proven |= dict.fromkeys(mission["proven"], mission["mission"])
    return {
        "roles": roles,
        "spies": spies,
        "proven": proven,
        "timeline": timeline,
        "wanted": wanted_roles(record),
    }


DEBRIEF = Debrief(
    shows="every role, how each player voted, and who played each mission card",
    tell=tell,
    winners=winners,
    read_entry=read_roles,
)
