"""Sergeant: one member of the team may turn another's card into its opposite."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.games.resistance.duties import give_duty
from companion.games.resistance.looks import look_at_card
from companion.games.resistance.module import PROMOTIONAL, Module
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Cards, Role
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
    ask_seat_or_pass,
    msg,
    say,
    who,
)

NAME = "sergeant"
TITLE = msg("Sergeant")
RULE = msg(
    "The leader names one of the team, who may switch another's card to its opposite,"
    " and sees what it was."
)


@dataclass(frozen=True)
class SwitchWanted(Event, name="switch_wanted"):
    sergeant: Seat


@dataclass(frozen=True)
class CardSwitched(Event, name="card_switched"):
    sergeant: Seat
    seat: Seat | None
    """None for a pass."""


class Sergeant(Steps):
    def after_proposal(self) -> Script[None]:
        yield from give_duty(self.board, NAME, set(self.board.team) - {self.board.leader})

    def before_pile(self, face_down: Cards) -> Script[None]:
        sergeant = self.board.duties[NAME]
        if not sergeant or not (others := sorted(face_down.keys() - {sergeant})):
            return
        yield from say(SwitchWanted(sergeant))
        seat = yield from ask_seat_or_pass(sergeant, "switch", others)
        yield from announce(CardSwitched(sergeant, seat))
        if seat:
            yield from look_at_card(self.board, self.hidden, sergeant, seat, face_down[seat])
            face_down[seat] = Card(face_down[seat]).opposite


def records(proposal: Proposal, event: Facts) -> None:
    if event["event"] == CardSwitched.event and event["seat"]:
        proposal.switched = proposal.marks["switched"] = event["seat"]


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    switches = [
        (each.switched, each.played_by(each.switched))
        for each in proposals_in(record.events, options)
        if each.switched
    ]
    return [
        *secret_told("framed", (seat for seat, card in switches if card == Card.SUCCESS)),
        *secret_told("foiled", (seat for seat, card in switches if card == Card.FAIL)),
    ]


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case SwitchWanted(sergeant):
            yield Line(msg("{name}, choose whose card to switch, if any.", name=who(sergeant)))
        case CardSwitched(seat=None):
            yield Line(msg("No card is switched."), trailing=True)
        case CardSwitched(seat=int(seat)):
            text = msg("One card becomes its opposite. Switched: {name}.", name=who(seat))
            yield Line(text, sound=Sound.CARD)


SERGEANT = Module(
    name=NAME,
    box=PROMOTIONAL,
    options=(Switch(NAME, TITLE, RULE),),
    changes_cards=lambda players: TITLE,
    steps=Sergeant,
    records=records,
    terms={
        NAME: Term.of(TITLE, RULE, phrase=msg("the Sergeant")),
        "switched": Term.of(msg("Switched"), RULE),
        "framed": Term.of(msg("Framed"), msg("A Success was switched to a Fail.")),
        "foiled": Term.of(msg("Foiled"), msg("A Fail was switched to a Success.")),
    },
    prompts={
        NAME: Undo(
            msg("Take back the choice of Sergeant"),
            msg("The host has taken back the choice of Sergeant."),
        ),
        "switch": Undo(msg("Take back the switch"), msg("The host has taken back the switch.")),
    },
    lines=lines,
    briefing=lambda options: [Line(msg("Every team has a Sergeant."))],
    lesson=lambda options: [
        Line(msg("Every team has a Sergeant.")),
        Line(RULE),
        Line(msg("So a Fail may come from a loyal player.")),
    ],
    unmasking=unmasking,
    rules_text=lambda players, options: [options.terms[NAME]],
)
