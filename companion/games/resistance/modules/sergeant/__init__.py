"""Sergeant: one member of the team may turn another's card into its opposite."""

from collections.abc import Mapping

from companion.games.resistance.common_steps import give_duty, look_at_card
from companion.games.resistance.module import PROMOTIONAL, Module
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Played, Role
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.record import proposals_in
from companion.games.resistance.steps import Steps
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.messages import Seat, msg, msg_in, who
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment, choosing, news
from companion.moments.parts import Headline, Nameplate, Note, Term
from companion.moments.questions import Choices, Label
from companion.script.data import Event
from companion.script.debrief import Record
from companion.script.game import Undo
from companion.script.options import Switch
from companion.script.requests import PASS, Script
from companion.script.words import announce, ask_seat_or_pass, say

NAME = "sergeant"
TITLE = msg("Sergeant")
RULE = msg(
    "The leader names one of the team, who may switch another's card to its opposite,"
    " and sees what it was."
)
IN_PLAY = Line(msg("Every team has a Sergeant.", avalon="Every team carries Excalibur."))
HOLDER = Term.of(
    TITLE,
    RULE,
    phrase=msg("the Sergeant", avalon="the bearer of Excalibur"),
    icon="M3 11l9-7 9 7M3 20l9-7 9 7",
)
SWITCHED = Term.of(msg("Switched"), RULE, icon="M3 7h17l-4-4M21 17H4l4 4")


class SwitchWanted(Event, tag="switch_wanted", frozen=True):
    sergeant: Seat


class CardSwitched(Event, tag="card_switched", frozen=True):
    sergeant: Seat
    seat: Seat | None
    """None for a pass."""


class Sergeant(Steps):
    def after_proposal(self) -> Script[None]:
        yield from give_duty(self.board, NAME, set(self.board.team) - {self.board.leader})

    def before_pile(self, face_down: Played) -> Script[None]:
        sergeant = self.board.duties[NAME]
        if not sergeant or not (others := sorted(face_down.keys() - {sergeant})):
            return
        yield from say(SwitchWanted(sergeant))
        seat = yield from ask_seat_or_pass(sergeant, "switch", others)
        yield from announce(CardSwitched(sergeant, seat))
        if seat:
            yield from look_at_card(self.board, self.hidden, sergeant, seat, face_down[seat])
            face_down[seat] = Card(face_down[seat]).opposite


def records(proposal: Proposal, event: Event) -> None:
    if isinstance(event, CardSwitched) and event.seat:
        proposal.switched = proposal.marks["switched"] = event.seat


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


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case SwitchWanted(sergeant):
            order = msg("{name}, choose whose card to switch, if any.", name=who(sergeant))
            action = msg_in("before a name", "Switch")
            choices = Choices({PASS: Label(msg("Nobody"))})
            return choosing(sergeant, order, action, eyebrow=TITLE, choices=choices)
        case CardSwitched(sergeant, None):
            said = Line(msg("No card is switched."), trailing=True)
            text = msg("{name} switches no card.", name=who(sergeant))
            return news(said, Headline(TITLE), Note(said.text), icon=HOLDER.icon, text=text)
        case CardSwitched(sergeant, int(seat)):
            name, by = who(seat), who(sergeant)
            heard = msg("One card becomes its opposite. Switched: {name}.", name=name)
            text = msg("{sergeant} switches {name}’s card to its opposite.", sergeant=by, name=name)
            said = Line(heard, sound=Sound.CARD)
            return news(said, Nameplate(seat), Note(SWITCHED.title), icon=SWITCHED.icon, text=text)
    return None


SERGEANT = Module(
    name=NAME,
    box=PROMOTIONAL,
    options=(Switch(NAME, TITLE, RULE),),
    changes_cards=lambda players: TITLE,
    steps=Sergeant,
    records=records,
    terms={
        NAME: HOLDER,
        "switched": SWITCHED,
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
    describe=describe,
    briefing=lambda options: [IN_PLAY],
    lesson=lambda options: [
        IN_PLAY,
        Line(RULE),
        Line(msg("So a Fail may come from a loyal player.")),
    ],
    unmasking=unmasking,
    rules_text=lambda players, options: [options.terms[NAME]],
    avalon={"Sergeant": "Excalibur", "choice of Sergeant": "giving of Excalibur"},
)
