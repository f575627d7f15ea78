"""A game's events, read as a list of proposals."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product

from companion.games.resistance import events
from companion.games.resistance.deal import role_cards
from companion.games.resistance.missions import playable
from companion.games.resistance.module import in_play
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.games.resistance.proposal import Acting, Proposal
from companion.messages import Seat
from companion.script import Event, Record


def acting_after(told: Iterable[Event], options: Options) -> Acting:
    acting = {role: role for role in options.every_role}
    for event, module in product(told, in_play(options)):
        acting = module.acting_after(event, acting)
    return acting


def proposals_in(told: Iterable[Event], options: Options) -> list[Proposal]:
    found: list[Proposal] = []
    acting, modules = acting_after((), options), in_play(options)
    for event in told:
        last = found[-1] if found else None
        for module in modules:
            acting = module.acting_after(event, acting)
        if last and isinstance(event, events.TeamProposed | events.GameEnded):
            last.vetoed = bool(last.approved and not last.result)
        if isinstance(event, events.TeamProposed):
            attempt = last.attempt + 1 if last and not last.result else 1
            found.append(Proposal(event.mission, event.leader, event.team, attempt, acting))
        elif last:
            add_to(last, event)
            for module in modules:
                module.records(last, event)
    return found


def add_to(proposal: Proposal, event: Event) -> None:
    match event:
        case events.DutyGiven(duty, seat):
            proposal.marks[duty] = seat
        case events.VoteCounted(tally):
            proposal.tally = tally
        case events.TeamSent():
            proposal.unvoted = True
        case events.CardsPlayed(failed_by, third_cards):
            proposal.failed_by, proposal.third_cards = failed_by, third_cards
        case events.MissionEnded():
            proposal.result, proposal.fails, proposal.pile = event.result, event.fails, event.pile
            proposal.twists = [card for card in proposal.pile if card not in tuple(Card)]


def possible_cards(
    record: Record, options: Options, roles: Mapping[Seat, Role]
) -> dict[Seat, set[Role]]:
    """A player of whom only the side is known may have held any card of it that nobody has."""
    cards = Counter(role_cards(record.players, options))
    unplaced = cards - Counter(role for role in roles.values() if role not in tuple(Side))
    return {seat: set(cards) for seat in record.seats} | {
        seat: {card for card in unplaced if options.side_of(card) == role} or {role}
        for seat, role in roles.items()
    }


def proposals_with_slips(
    record: Record, options: Options, roles: Mapping[Seat, Role]
) -> list[Proposal]:
    """A slip is a card that its player's role does not allow. The table's word on roles stands."""
    proposals = proposals_in(record.events, options)
    if not (roles and record.unsealed):
        return proposals
    allowed = playable(record.players, options)
    held = possible_cards(record, options, roles)

    def slipped(seat: Seat, proposal: Proposal) -> bool:
        card = proposal.played_by(seat)
        may_play = any(proposal.may_play(seat, each, card, allowed) for each in held[seat])
        return card != Card.SUCCESS and not may_play

    return [
        replace(each, slips=[seat for seat in each.team if slipped(seat, each)])
        for each in proposals
    ]
