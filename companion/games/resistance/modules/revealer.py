"""The Revealer is a spy who is shown to everyone after the second sabotaged mission."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.games.resistance.board import Board
from companion.games.resistance.court import (
    best_with_seven,
    needs_two_cards,
)
from companion.games.resistance.module import AVALON, Module
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, CharacterCard, Role, Side
from companion.games.resistance.portraits import BUST, SQUARE_FACE
from companion.games.resistance.steps import Steps
from companion.messages import Seat, msg, who
from companion.moments.figures import Holding
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment, news
from companion.moments.parts import Headline, Nameplate, Note
from companion.moments.portraits import ink, knife, pen, shade
from companion.script import Event, Script, announce

NAME = "revealer"
AFTER_SABOTAGES = 2
EYE = "M2 12q10-13 20 0-10 13-20 0M12 9a3 3 0 1 0 .01 0"
PORTRAIT = (
    BUST
    + SQUARE_FACE
    + shade("M29 70V36q0-20 21-20t21 20v34l-8 6V37H37v39z", "M22 33l6-17 22-7 22 7 6 17-28-5z")
    + ink("M27 29l4-10 19-6 19 6 4 10-23-5z", "M33 78l17 6 17-6 3 8-20 7-20-7z")
    + knife("M38 19v5M46 16v6M54 16v6M62 19v5")
    + pen("M36 102q14-12 28 0-14 12-28 0M50 100v4")
)
CARD = CharacterCard.of(
    Side.SPIES,
    msg("Revealer"),
    msg("the Revealer"),
    msg("A spy who is shown to everyone after the second sabotaged mission."),
    portrait=PORTRAIT,
)


@dataclass
class Shown:
    revealed: list[Seat] = field(default_factory=list)


class RevealerShown(Event, tag="revealer_shown", frozen=True):
    seat: Seat | None
    """With box roles, the companion is not told."""


class Revelation(Steps):
    _done = False

    def after_mission(self) -> Script[None]:
        if not self._done and self.board.results.count(Card.FAIL) == AFTER_SABOTAGES:
            self._done, holders = True, self.hidden.holders(NAME)
            self.board.pieces(Shown).revealed += holders
            yield from announce(RevealerShown(min(holders, default=None)))


def describe(event: Event, options: Options) -> Moment | None:
    title = CARD.term.phrase
    match event:
        case RevealerShown(None):
            order = msg("If you are {role}, show everyone your card.", role=title)
            brief = Headline(CARD.term.title), Note(msg("Show your card"))
            return news(Line(order, 4, sound=Sound.WARNING), *brief, icon=EYE)
        case RevealerShown(int(seat)):
            said = Line(
                msg("{name} is {title}.", name=who(seat), title=title), 1, sound=Sound.WARNING
            )
            return news(said, Nameplate(seat), Note(CARD.term.title), icon=EYE)
    return None


def shows(event: Event, options: Options) -> Iterator[tuple[Seat, Role]]:
    if isinstance(event, RevealerShown) and event.seat:
        yield event.seat, NAME


def holdings(board: Board) -> Iterator[Holding]:
    for seat in board.pieces(Shown).revealed:
        yield Holding(CARD.term.title, (EYE,), (seat,), sum=CARD.term.phrase)


REVEALER = Module(
    name=NAME,
    box=AVALON,
    characters={NAME: CARD},
    objections=needs_two_cards(NAME),
    advice=best_with_seven(NAME),
    pieces=lambda players, options: Shown(),
    steps=Revelation,
    shows=shows,
    describe=describe,
    holdings=holdings,
)
