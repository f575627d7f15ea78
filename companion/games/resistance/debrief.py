"""A finished game, told from its stored events."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from companion.games.resistance.deduction import possible_spies
from companion.games.resistance.entered_roles import (
    changed_roles,
    known_roles,
    read_roles,
    roles_of,
    unknown_sides,
    wanted_roles,
)
from companion.games.resistance.events import VotesCast
from companion.games.resistance.evidence import proofs
from companion.games.resistance.options import Options, Votes
from companion.games.resistance.pieces import Side
from companion.games.resistance.record import acting_after, proposals_in
from companion.games.resistance.unmasking import spies_among, unmasking
from companion.script import Debrief, Event, Facts, Record, Seat, msg


def steps(record: Record, options: Options, number: int) -> list[Event]:
    roles = known_roles(record, options)
    return list(unmasking(record, options, roles, number)) if roles and record.outcome else []


def winners(record: Record, options: Options) -> set[Seat] | None:
    """A side's are those who ended on it. A character who wins alone has been shown."""
    if not record.outcome or not (roles := known_roles(record, options)):
        return None
    if (winner := record.outcome["winner"]) not in tuple(Side):
        # The first proof is their showing. A later one could rest on a slip with a card.
        return {next(proof.seat for proof in proofs(record, options) if proof.roles == (winner,))}
    spies = spies_among(roles, acting_after(record.events, options), options)
    return set(spies) if winner == Side.SPIES else set(roles) - spies


def tell(record: Record, options: Options) -> Facts:
    """While the game is sealed, its record has no secrets in it, and nothing is worked out."""
    roles = roles_of(record)
    spies = [seat for seat, role in roles.items() if options.side_of(role) is Side.SPIES]
    timeline = [dict(event) for event in record.events]
    missions = [event for event in timeline if event["event"] == "mission_ended"]
    played = (each for each in proposals_in(timeline, options) if each.result)
    proven: dict[Seat, int] = {}
    if record.unsealed:
        possible = possible_spies(record.players, options, timeline)
        for mission, sets, proposal in zip(missions, possible, played, strict=True):
            mission["played"] = {seat: proposal.played_by(seat) for seat in proposal.team}
            shares = Counter(seat for spy_set in sets for seat in spy_set)
            certain = [seat for seat in record.seats if sets and shares[seat] == len(sets)]
            mission["possible"] = sets
            mission["shares"] = {seat: shares[seat] for seat in record.seats}
            mission["proven"] = [seat for seat in certain if seat not in proven]
            proven |= dict.fromkeys(mission["proven"], mission["mission"])
    final_spies = spies_among(roles, acting_after(timeline, options), options)
    return {
        "outcome": record.outcome,
        "options": record.options,
        "answered_by": record.answered_by,
        "roles": roles,
        "spies": spies,
        "sides_changed": bool(changed_roles(record, options)),
        "changed_side": sorted(final_spies ^ set(spies)) if known_roles(record, options) else [],
        "proven": proven,
        "timeline": timeline,
        "wanted": wanted_roles(record, options),
    }


def is_anonymous_vote(event: Facts, options: Facts) -> bool:
    return bool(event["event"] == VotesCast.event and options["votes"] != Votes.OPEN)


def debrief_with(read: Callable[[Mapping[str, Any]], Options]) -> Debrief:
    return Debrief(
        shows=msg("It shows every role, how each player voted, and who played each mission card."),
        tell=lambda record: tell(record, read(record.options)),
        winners=lambda record: winners(record, read(record.options)),
        never_told=is_anonymous_vote,
        unmasking=lambda record, number: steps(record, read(record.options), number),
        unknown_sides=lambda record: unknown_sides(record, read(record.options)),
        read_entry=lambda record, given: read_roles(record, read(record.options), given),
    )
