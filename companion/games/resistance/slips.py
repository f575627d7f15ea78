"""Mission cards that their players' roles do not allow. The table's word on a role stands."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from companion.games.resistance.deal import role_cards
from companion.games.resistance.missions import playable
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.games.resistance.record import Proposal, proposals_in
from companion.script import Record, Seat


def proposals_with_slips(
    record: Record, options: Options, roles: Mapping[Seat, Role]
) -> list[Proposal]:
    """A player of whom only the side is known may have held any character that nobody has."""
    proposals = proposals_in(record.events, options)
    if not (roles and record.unsealed):
        return proposals
    allowed = playable(record.players, options)
    unplaced = Counter(role_cards(record.players, options))
    unplaced -= Counter(role for role in roles.values() if role not in tuple(Side))

    def slipped(seat: Seat, proposal: Proposal) -> bool:
        role, card = roles[seat], proposal.played_by(seat)
        could_be = [each for each in unplaced if options.side_of(each) == role] or [role]
        may_play = any(proposal.may_play(seat, each, card, allowed) for each in could_be)
        return card != Card.SUCCESS and not may_play

    return [
        replace(each, slips=[seat for seat in each.team if slipped(seat, each)])
        for each in proposals
    ]
