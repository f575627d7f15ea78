"""What a game's record proves about who held which role."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.resistance.missions import playable
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.script import Message, Record, Seat, msg, who


class Proof(NamedTuple):
    seat: Seat
    roles: tuple[Role, ...]
    """The seat held one of these."""
    reason: Message


def proofs(record: Record, options: Options) -> Iterator[Proof]:
    for event in record.events:
        if event["event"] == "cards_played":
            for seat in event["failed_by"]:
                reason = msg("{name} played a Fail card, which only a spy may.", name=who(seat))
                yield Proof(seat, playable(options)[Card.FAIL], reason)
        elif event["event"] == "spies_chosen":
            for seat in record.seats:
                side = Side.SPIES if seat in event["spies"] else Side.RESISTANCE
                reason = msg("{name} checked in on the other side.", name=who(seat))
                yield Proof(seat, options.roles_on(side), reason)
        for module in options.in_play:
            yield from module.proofs(event, options)
