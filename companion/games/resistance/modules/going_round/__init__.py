"""Going round: a house rule that gives each player the floor before a vote."""

from companion.games.resistance.events import Situation
from companion.games.resistance.house_rules import GOING_ROUND as SWITCH
from companion.games.resistance.house_rules import HEADING
from companion.games.resistance.module import Module
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Vote
from companion.games.resistance.steps import Steps
from companion.messages import Seat, msg, who
from companion.moments.figures import Names
from companion.moments.lines import Line
from companion.moments.moment import Moment, Style, roster
from companion.moments.parts import Nameplate, Note, Term
from companion.moments.questions import Buttons, Choices
from companion.script import PASS, Event, Script, Undo, pause, say
from companion.script.requests import Ask, Question

SPEAKING = Choices(
    buttons=Buttons(msg("Then press Yes"), msg("On a pad, press yes when you have finished.")),
    confirm=msg("I have finished"),
    argued=True,
    seconds=30,
)


class FloorGiven(Event, tag="floor_given", frozen=True):
    seat: Seat
    situation: Situation


class AllHeard(Event, tag="all_heard", frozen=True):
    situation: Situation


class GoingRound(Steps):
    def before_vote(self, votes: dict[Seat, Vote]) -> Script[None]:
        """Clockwise from the leader. The pause keeps a late press or tap out of the vote."""
        board, now = self.board, Situation.of(self.board)
        for seat in sorted(board.seats, key=lambda seat: (seat - board.leader) % board.players):
            yield from say(FloorGiven(seat, now))
            yield Ask("has_floor", {seat: Question((PASS,))}, window=True)
        yield from pause(AllHeard(now))


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case FloorGiven(seat, now):
            return Moment(
                msg("{name} has the floor", name=who(seat)),
                (Names(now.team),),
                (Line(msg("{name}, you have the floor.", name=who(seat))),),
                lambda live: (Nameplate(seat), Note(msg("Speaks now")), *live.countdown),
                eyebrow=SWITCH.title,
                style=Style.TITLE,
                choices=SPEAKING,
            )
        case AllHeard(now):
            said = msg("Everyone has spoken.")
            brief = Note(said), roster(now.team)
            return Moment(said, (Names(now.team),), (Line(said, 1.5),), brief)
    return None


GOING_ROUND = Module(
    name=SWITCH.name,
    box=HEADING,
    options=(SWITCH,),
    steps=GoingRound,
    describe=describe,
    prompts={
        "has_floor": Undo(msg("Give the floor back"), msg("The host has given the floor back."))
    },
    lesson=lambda options: [Line(SWITCH.explanation)],
    rules_text=lambda players, options: [Term.of(SWITCH.title, SWITCH.explanation)],
)
