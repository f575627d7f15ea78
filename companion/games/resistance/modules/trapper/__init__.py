"""Trapper: teams are one larger, and the leader looks at one card and throws it away."""

from collections.abc import Mapping

from companion.games.resistance.common_steps import look_at_card
from companion.games.resistance.module import HIDDEN_AGENDA, Module
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Played, Role
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.record import proposals_in
from companion.games.resistance.steps import Steps
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.messages import Seat, msg, msg_in, who
from companion.moments.figures import Text
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment, choosing, news
from companion.moments.parts import Nameplate, Note, Term
from companion.script import Event, Record, Script, Switch, Undo, announce, ask_seat, say

TITLE = msg("Trapper")
RULE = msg("Teams are one larger. The leader looks at one player's card, and it is thrown away.")


TRAPPED = Term.of(msg("Trapped"), RULE, icon="M2 5l5 6 5-6 5 6 5-6M2 19l5-6 5 6 5-6 5 6")


class TrapWanted(Event, tag="trap_wanted", frozen=True):
    leader: Seat


class CardTrapped(Event, tag="card_trapped", frozen=True):
    seat: Seat


class Trap(Steps):
    def before_pile(self, face_down: Played) -> Script[None]:
        leader = self.board.leader
        yield from say(TrapWanted(leader))
        seat = yield from ask_seat(leader, "trap", sorted(face_down))
        yield from announce(CardTrapped(seat))
        yield from look_at_card(self.board, self.hidden, leader, seat, face_down.pop(seat))


def records(proposal: Proposal, event: Event) -> None:
    if isinstance(event, CardTrapped):
        proposal.thrown_away = proposal.marks["trapped"] = event.seat


def is_caught(saboteur: Seat, proposal: Proposal) -> bool:
    """A Fail that had been switched was a Success by the time that it was trapped."""
    return saboteur == proposal.thrown_away and saboteur != proposal.switched


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    proposals = proposals_in(record.events, options)
    caught = (s for each in proposals for s in each.failed_by or () if is_caught(s, each))
    return secret_told("caught", caught)


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case TrapWanted(leader):
            order = msg("{name}, choose whose card to trap.", name=who(leader))
            why = Text(msg("The leader sees it, and it is thrown away."))
            return choosing(leader, order, msg_in("before a name", "Trap"), why)
        case CardTrapped(seat):
            heard = msg("One card will not count. In the trap: {name}.", name=who(seat))
            text = msg("{name}’s card is trapped, and will not count.", name=who(seat))
            said = Line(heard, sound=Sound.CARD)
            return news(said, Nameplate(seat), Note(TRAPPED.title), icon=TRAPPED.icon, text=text)
    return None


TRAPPER = Module(
    name="trapper",
    box=HIDDEN_AGENDA,
    options=(Switch("trapper", TITLE, RULE),),
    steps=Trap,
    larger_teams=1,
    records=records,
    terms={
        "trapped": TRAPPED,
        "caught": Term.of(msg("Caught in the trap"), msg("A Fail card never reached the pile.")),
    },
    prompts={"trap": Undo(msg("Take back the trap"), msg("The host has taken back the trap."))},
    describe=describe,
    briefing=lambda options: [Line(msg("Teams are one larger, and the leader traps one card."))],
    lesson=lambda options: [
        Line(RULE),
        Line(msg("Only the leader knows what it was, and the leader may lie.")),
    ],
    unmasking=unmasking,
    rules_text=lambda players, options: [Term.of(TITLE, RULE)],
)
