"""The Cleric learns the first leader's side in the night."""

from collections.abc import Iterator

from companion.games.resistance.common_steps import look_unseen
from companion.games.resistance.court import best_with_seven, needs_two_cards
from companion.games.resistance.module import AVALON, Module, sides_shown
from companion.games.resistance.night import any_of, glance
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import CharacterCard, Side
from companion.games.resistance.portraits import BUST, OVAL_FACE
from companion.games.resistance.steps import Steps
from companion.messages import Seat, msg, who
from companion.moments.figures import Text
from companion.moments.lines import Line
from companion.moments.moment import Moment
from companion.moments.parts import Nameplate, Note
from companion.moments.portraits import ink, knife, shade
from companion.script import Event, Script, pause

NAME = "cleric"
PORTRAIT = (
    BUST
    + OVAL_FACE
    + shade(
        "M33 38l-3-16Q38 10 50 3q12 7 20 19l-3 16q-17-5-34 0z",
        "M33 37h5l-1 14h-5zM67 37h-5l1 14h5z",
    )
    + ink("M48 11h4v6h6v4h-6v9h-4v-9h-6v-4h6z", "M35 79l8 4-2 27h-9zM65 79l-8 4 2 27h9z")
    + knife("M37 93v11M33 97h8M63 93v11M59 97h8")
)
CARD = CharacterCard.of(
    Side.RESISTANCE,
    msg("Cleric"),
    msg("the Cleric"),
    msg("Loyal, and learns at night the side of whoever leads first."),
    portrait=PORTRAIT,
)


class FirstLeaderNamed(Event, tag="first_leader_named", frozen=True):
    leader: Seat


class Vigil(Steps):
    def before_night(self) -> Script[None]:
        if self.board.options.roles is Roles.DEALT:
            yield from look_unseen(self.board, self.hidden, NAME, self.board.leader)
        yield from pause(FirstLeaderNamed(self.board.leader))


def describe(event: Event, options: Options) -> Moment | None:
    if not isinstance(event, FirstLeaderNamed):
        return None
    leads = msg("{name} leads first.", name=who(event.leader))
    lines = [Line(leads)]
    if options.roles is Roles.DEALT:
        lines.append(Line(msg("Everyone, look at your role again."), wait=4))
    figures = tuple(Text(line.text) for line in lines[1:])
    return Moment(leads, figures, tuple(lines), (Nameplate(event.leader), Note(CARD.term.title)))


def opens_night(options: Options) -> Iterator[Line]:
    """With box roles, the first leader shows the Cleric their side by thumb.

    A dealt Cleric has seen it on a screen, and a thumb that differed would expose a Trickster.
    """
    if options.roles is Roles.DEALT:
        return
    shown = {role: sides_shown(role, options) for role in options.every_role}
    dark = any_of(tuple(role for role in shown if Side.SPIES in shown[role]), options)
    yield Line(msg("First leader, raise your thumb if you are {role}.", role=dark), wait=1.5)
    for role in (role for role in shown if len(shown[role]) > 1):
        free = msg("If you are {role}, you may keep it down.", role=options.terms[role].phrase)
        yield Line(free, wait=1.5)
    yield from glance(CARD.term.phrase)


CLERIC = Module(
    name=NAME,
    box=AVALON,
    characters={NAME: CARD},
    objections=needs_two_cards(NAME),
    advice=best_with_seven(NAME),
    steps=Vigil,
    at_dusk=lambda options: [Line(msg("Make sure that you all know who leads first."), wait=3)],
    opens_night=opens_night,
    describe=describe,
)
