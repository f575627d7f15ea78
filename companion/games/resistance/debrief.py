"""A finished game, told from its stored events."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from companion.games.resistance.deduction import possible_spies
from companion.games.resistance.entered_roles import (
    changed_roles,
    lone_winners,
    marking,
    read_marks,
    roles_of,
)
from companion.games.resistance.events import VotesCast
from companion.games.resistance.options import Options, Votes
from companion.games.resistance.pieces import Side
from companion.games.resistance.record import acting_after
from companion.games.resistance.slips import proposals_with_slips
from companion.games.resistance.unmasking import spies_among, unmasking
from companion.script import Debrief, Event, Facts, Record, Seat, msg


def steps(record: Record, options: Options, number: int) -> list[Event]:
    roles = roles_of(record, options)
    known = roles and changed_roles(record, options) <= set(roles.values())
    return list(unmasking(record, options, roles, number)) if known and record.outcome else []


def final_spies(record: Record, options: Options) -> frozenset[Seat] | None:
    """None until the roles show which side everyone ended on."""
    roles, acting = roles_of(record, options), acting_after(record.events, options)
    crossed = {card for card, role in acting.items() if card != role}
    return spies_among(roles, acting, options) if roles and crossed <= {*roles.values()} else None


def winners(record: Record, options: Options) -> set[Seat] | None:
    """A side's are those who ended on it."""
    if not record.outcome or (spies := final_spies(record, options)) is None:
        return None
    sides = {Side.SPIES: set(spies), Side.RESISTANCE: set(record.seats) - spies}
    alone = lone_winners(record, options, roles_of(record, options))
    return alone or sides[record.outcome["winner"]]


def tell(record: Record, options: Options) -> Facts:
    """While the game is sealed, no role is told and nothing is worked out."""
    roles = roles_of(record, options) if record.unsealed else {}
    spies = [seat for seat, role in roles.items() if options.side_of(role) is Side.SPIES]
    timeline = [dict(event) for event in record.events]
    missions = [event for event in timeline if event["event"] == "mission_ended"]
    played = [each for each in proposals_with_slips(record, options, roles) if each.result]
    proven: dict[Seat, int] = {}
    if record.unsealed:
        possible = possible_spies(record.players, options, played)
        for mission, sets, proposal in zip(missions, possible, played, strict=True):
            # If the cards rule out the real spies, there was a slip that cannot be placed.
            sets = sets if not spies or tuple(spies) in sets else []
            mission["played"] = {seat: proposal.played_by(seat) for seat in proposal.team}
            mission["slips"] = proposal.slips
            shares = Counter(seat for spy_set in sets for seat in spy_set)
            certain = [seat for seat in record.seats if sets and shares[seat] == len(sets)]
            mission["possible"] = sets
            mission["shares"] = {seat: shares[seat] for seat in record.seats}
            mission["proven"] = [seat for seat in certain if seat not in proven]
            proven |= dict.fromkeys(mission["proven"], mission["mission"])
    at_the_end = final_spies(record, options) if roles else None
    return {
        "outcome": record.outcome,
        "options": record.options,
        "answered_by": record.answered_by,
        "roles": roles,
        "spies": spies,
        "sides_changed": bool(changed_roles(record, options)),
        "changed_side": sorted(at_the_end ^ set(spies)) if at_the_end else [],
        "proven": proven,
        "timeline": timeline,
        "marking": marking(record, options),
    }


def is_anonymous_vote(event: Facts, options: Facts) -> bool:
    return bool(event["event"] == VotesCast.event and options["votes"] != Votes.OPEN)


def debrief_with(read: Callable[[Mapping[str, Any]], Options]) -> Debrief:
    return Debrief(
        shows=msg(
            "It shows every role, and who played each mission card. Anonymous votes stay anonymous."
        ),
        tell=lambda record: tell(record, read(record.options)),
        winners=lambda record: winners(record, read(record.options)),
        never_told=is_anonymous_vote,
        unmasking=lambda record, number: steps(record, read(record.options), number),
        marking=lambda record: marking(record, read(record.options)),
        read_marks=lambda record, *marks: read_marks(record, read(record.options), *marks),
    )
