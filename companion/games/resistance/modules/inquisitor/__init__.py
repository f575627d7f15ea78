"""The Inquisitor: a token whose holder learns one player's side, and passes it to them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.games.resistance.board import Board
from companion.games.resistance.common_steps import look_at_side
from companion.games.resistance.house_rules import early_inquisitor
from companion.games.resistance.module import HOSTILE_INTENT, Module
from companion.games.resistance.options import Options
from companion.games.resistance.phrases import explain
from companion.games.resistance.steps import Steps
from companion.messages import Message, Seat, msg, msg_in, who
from companion.moments.figures import Holding
from companion.moments.lines import Line
from companion.moments.moment import Moment, choosing, news
from companion.moments.parts import Term
from companion.script import Event, Script, Switch, Undo, ask_seat, say, tell

NAME = "inquisitor"
RULE = msg(
    "After the second, third and fourth missions played, its holder learns one player's side,"
    " and passes it to them."
)


LENS = "M10 2.5a7.5 7.5 0 1 0 .01 0M15.5 15.5 22 22M6 10a4 4 0 0 1 4-4"
TERM = Term.of(msg("Inquisitor"), RULE, phrase=msg("the Inquisitor"), icon=LENS)
EARLY_TERM = TERM._replace(
    explanation=msg(
        "After each of the first four missions played, its holder learns one player's side,"
        " and passes it to them."
    )
)
LAST_USE = 4
"""Missions are counted in the order played."""


@dataclass
class Token:
    inquisitors: list[Seat] = field(default_factory=list)
    """Everyone who has held it. The last still does."""


class InquiryWanted(Event, tag="inquiry_wanted", frozen=True):
    holder: Seat


class TokenPassed(Event, tag="token_passed", frozen=True):
    holder: Seat


class Inquisitor(Steps):
    def set_up(self) -> Script[None]:
        on_the_right, _ = self.board.neighbours(self.board.leader)
        self.board.pieces(Token).inquisitors.append(on_the_right)
        yield from ()

    def after_mission(self) -> Script[None]:
        board, holders = self.board, self.board.pieces(Token).inquisitors
        first_use = 1 if early_inquisitor(board.options) else 2
        if not first_use <= board.missions_played <= LAST_USE:
            return
        holder, board.team = holders[-1], ()
        yield from say(InquiryWanted(holder))
        strangers = [seat for seat in board.seats if seat not in holders]
        target = yield from ask_seat(holder, "inquire", strangers)
        yield from look_at_side(board, self.hidden, holder, target)
        holders.append(target)
        yield from tell(TokenPassed(target))


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case InquiryWanted(holder):
            order = msg(
                "{name}, you are {title}. Choose a player to investigate.",
                name=who(holder),
                title=TERM.phrase,
            )
            return choosing(holder, order, msg_in("before a name", "Question"))
        case TokenPassed(holder):
            said = Line(msg("{name} is now {title}.", name=who(holder), title=TERM.phrase))
            return news(said, icon=LENS)
    return None


def holdings(board: Board) -> Iterator[Holding]:
    for holder in board.pieces(Token).inquisitors[-1:]:
        yield Holding(TERM.title, (LENS,), (holder,), sum=TERM.phrase)


def term(options: Options) -> Term:
    return EARLY_TERM if early_inquisitor(options) else TERM


def advice(players: int, options: Options) -> Iterator[Message]:
    if players < 7:
        yield msg("The Inquisitor is best with seven or more.")


INQUISITOR = Module(
    name=NAME,
    box=HOSTILE_INTENT,
    options=(Switch(NAME, msg("Inquisitor"), RULE),),
    advice=advice,
    pieces=lambda players, options: Token(),
    steps=Inquisitor,
    terms={NAME: TERM},
    holdings=holdings,
    prompts={
        "inquire": Undo(
            msg("Take back the investigation"), msg("The host has taken back the investigation.")
        )
    },
    describe=describe,
    briefing=lambda options: [Line(msg("{title:capital} is in play.", title=TERM.phrase))],
    lesson=lambda options: [explain(term(options))],
    rules_text=lambda players, options: [term(options)],
    avalon={"Inquisitor": "Lady of the Lake"},
)
