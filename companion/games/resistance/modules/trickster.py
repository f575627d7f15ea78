"""The Trickster is a spy who chooses what each look at their side shows."""

from companion.games.resistance.board import Hidden
from companion.games.resistance.court import RUFF, needs_a_look, needs_two_cards
from companion.games.resistance.module import AVALON, Module
from companion.games.resistance.moments import SIDES
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import CharacterCard, Side
from companion.games.resistance.portraits import BUST, OVAL_FACE
from companion.messages import Seat, msg, who
from companion.moments.figures import Text
from companion.moments.lines import Line
from companion.moments.moment import Moment
from companion.moments.parts import Nameplate, Note
from companion.moments.portraits import circle, ink, knife, shade
from companion.moments.questions import Choices
from companion.script import Event, Script, Undo, ask, say

NAME = "trickster"
PORTRAIT = (
    BUST
    + OVAL_FACE
    + shade(
        "M33 40Q28 22 15 34q3-24 26-12Q43 10 50 6q7 4 9 16 23-12 26 12-13-12-18 6-17-7-34 0z",
        circle(15, 38, 4),
        circle(85, 38, 4),
    )
    + ink("M50 16l4 8-4 8-4-8z")
    + knife("M41 60q9 9 18 0")
    + RUFF
)
CARD = CharacterCard.of(
    Side.SPIES,
    msg("Trickster"),
    msg("the Trickster"),
    msg("A spy who may show either side to whoever looks."),
    portrait=PORTRAIT,
)
APPEARING = Choices(SIDES.labels, SIDES.buttons)


class AppearanceWanted(Event, tag="appearance_wanted", frozen=True):
    seat: Seat


def appears(hidden: Hidden, seat: Seat, side: Side) -> Script[Side]:
    """The side that a look shows. Every target is asked to choose, to hide who the Trickster is."""
    yield from say(AppearanceWanted(seat))
    chosen = yield from ask(seat, "appear", Side, secret=True)
    return chosen if hidden.roles[seat] == NAME else side


def describe(event: Event, options: Options) -> Moment | None:
    if not isinstance(event, AppearanceWanted):
        return None
    order = msg("{name}, choose in secret which side to show.", name=who(event.seat))
    rule = Text(msg("Anyone is asked. Only the Trickster’s answer counts."))
    brief = Nameplate(event.seat), Note(msg("Your side, in secret"))
    return Moment(order, (rule,), (Line(order),), brief, choices=APPEARING)


TRICKSTER = Module(
    name=NAME,
    box=AVALON,
    characters={NAME: CARD},
    objections=needs_two_cards(NAME),
    advice=needs_a_look(NAME),
    may_show={NAME: tuple(Side)},
    appears=appears,
    describe=describe,
    prompts={
        "appear": Undo(msg("Take back the answer"), msg("The host has taken back the answer."))
    },
)
