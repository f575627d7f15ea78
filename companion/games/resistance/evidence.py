"""What a game's record proves about who held which role."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.resistance.missions import playable
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.games.resistance.record import proposals_in
from companion.script import Message, Record, Seat, msg, who


class Proof(NamedTuple):
    seat: Seat
    roles: tuple[Role, ...]
    """The seat held one of these."""
    reason: Message


def proofs(record: Record, options: Options) -> Iterator[Proof]:
    for event in record.events:
        if event["event"] == "spies_chosen":
            for seat in record.seats:
                side = Side.SPIES if seat in event["spies"] else Side.RESISTANCE
                reason = msg("{name} checked in on the other side.", name=who(seat))
                yield Proof(seat, options.roles_on(side), reason)
        for module in options.in_play:
            yield from module.proofs(event, options)
    yield from by_cards(record, options)


def by_cards(record: Record, options: Options) -> Iterator[Proof]:
    allowed = playable(record.players, options)
    for proposal in proposals_in(record.events, options):
        for seat in proposal.team:
            if (card := proposal.played_by(seat)) == Card.SUCCESS:
                continue
            roles = tuple(role for role, now in proposal.acting.items() if now in allowed[card])
            if card == Card.FAIL and set(roles) == set(options.roles_on(Side.SPIES)):
                reason = msg("{name} played a Fail card, which only a spy may.", name=who(seat))
            else:
                title = options.terms[card].title
                reason = msg(
                    "{name} played {card}, which not every role may.", name=who(seat), card=title
                )
            yield Proof(seat, roles, reason)


def was(seat: Seat, role: Role, options: Options) -> Proof:
    reason = msg("{name} was {title}.", name=who(seat), title=options.terms[role].phrase)
    return Proof(seat, (role,), reason)
