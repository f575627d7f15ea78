"""Trapper: teams are one larger, and the leader looks at one card and throws it away."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.games.resistance.looks import look_at_card
from companion.games.resistance.module import HIDDEN_AGENDA, Module
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Cards, Role
from companion.games.resistance.record import Proposal, proposals_in
from companion.games.resistance.steps import Steps
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.script import (
    Event,
    Facts,
    Line,
    Record,
    Script,
    Seat,
    Sound,
    Switch,
    Term,
    Undo,
    announce,
    ask_seat,
    msg,
    say,
    who,
)

TITLE = msg("Trapper")
RULE = msg("Teams are one larger. The leader looks at one player's card, and it is thrown away.")


@dataclass(frozen=True)
class TrapWanted(Event, name="trap_wanted"):
    leader: Seat


@dataclass(frozen=True)
class CardTrapped(Event, name="card_trapped"):
    seat: Seat


class Trap(Steps):
    def before_pile(self, face_down: Cards) -> Script[None]:
        leader = self.board.leader
        yield from say(TrapWanted(leader))
        seat = yield from ask_seat(leader, "trap", sorted(face_down))
        yield from announce(CardTrapped(seat))
        yield from look_at_card(self.board, self.hidden, leader, seat, face_down.pop(seat))


def records(proposal: Proposal, event: Facts) -> None:
    if event["event"] == CardTrapped.event:
        proposal.thrown_away = proposal.marks["trapped"] = event["seat"]


def is_caught(saboteur: Seat, proposal: Proposal) -> bool:
    """A Fail that had been switched was a Success by the time that it was trapped."""
    return saboteur == proposal.thrown_away and saboteur != proposal.switched


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    proposals = proposals_in(record.events, options)
    caught = (s for each in proposals for s in each.failed_by or () if is_caught(s, each))
    return secret_told("caught", caught)


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case TrapWanted(leader):
            yield Line(msg("{name}, choose whose card to trap.", name=who(leader)))
        case CardTrapped(seat):
            text = msg("One card will not count. In the trap: {name}.", name=who(seat))
            yield Line(text, sound=Sound.CARD)


TRAPPER = Module(
    name="trapper",
    box=HIDDEN_AGENDA,
    options=(Switch("trapper", TITLE, RULE),),
    steps=Trap,
    larger_teams=1,
    records=records,
    terms={
        "trapped": Term.of(msg("Trapped"), RULE),
        "caught": Term.of(msg("Caught in the trap"), msg("A Fail card never reached the pile.")),
    },
    prompts={"trap": Undo(msg("Take back the trap"), msg("The host has taken back the trap."))},
    lines=lines,
    briefing=lambda options: [Line(msg("Teams are one larger, and the leader traps one card."))],
    lesson=lambda options: [
        Line(RULE),
        Line(msg("Only the leader knows what it was, and the leader may lie.")),
    ],
    unmasking=unmasking,
    rules_text=lambda players, options: [Term.of(TITLE, RULE)],
)
