"""Defector: one player on each side, who may change sides from the third round on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from companion.games.resistance.board import Board, Hidden
from companion.games.resistance.events import SideHeld
from companion.games.resistance.module import HIDDEN_AGENDA, Module
from companion.games.resistance.modules.defector import portraits
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import CharacterCard, Role, Side, Sight
from companion.games.resistance.proposal import Acting
from companion.games.resistance.record import acting_after
from companion.games.resistance.steps import Steps
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.messages import Message, Seat, msg, names
from companion.moments.figures import Holding
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment
from companion.moments.parts import Drawing, Poster, Term
from companion.script import Event, Record, Script, Switch, announce, confide, shuffle

LOYAL, SPY = "resistance_defector", "spy_defector"
OTHER = {LOYAL: SPY, SPY: LOYAL}
DECK = ("switch",) * 2 + ("stay",) * 3
MISSIONS_BEFORE_THE_FIRST = 2
CROSSING = "M2 6h4l11 12h5M2 18h4L17 6h5M19 3l3 3-3 3M19 15l3 3-3 3"
STRAIGHT = "M2 6h20M2 18h20M19 3l3 3-3 3M19 15l3 3-3 3"
TIP = msg("You win with the side that you end on. Do not burn your bridges.")
TITLE = msg("Defector")
RULE = msg(
    "From the third round, a card is turned before each. Two of its five make both Defectors"
    " change sides. Each wins with the side that they end on."
)
CAST = {
    LOYAL: CharacterCard.of(
        Side.RESISTANCE,
        msg("Resistance Defector"),
        msg("the Resistance Defector"),
        msg("Begins loyal, and may become a spy."),
        TIP,
        portrait=portraits.LOYAL,
    )._replace(never_assassin=True),
    SPY: CharacterCard.of(
        Side.SPIES,
        msg("Spy Defector"),
        msg("the Spy Defector"),
        msg("Begins as a spy who sees no other spy, and may become loyal."),
        TIP,
        portrait=portraits.SPY,
    )._replace(never_assassin=True),
}
MEET = Switch(
    "defectors_meet",
    msg("Defectors meet"),
    msg("The two see each other at night."),
    applies=lambda options: options["defector"],
)


@dataclass
class Defections:
    defections: list[bool] = field(default_factory=list)
    """The cards turned so far: true for a switch."""


class DefectorCardTurned(Event, tag="defector_card_turned", frozen=True):
    switch: bool
    crossed: bool
    """Each Defector is now on the side that the other began on."""


class Defectors(Steps):
    def __init__(self, board: Board, hidden: Hidden) -> None:
        super().__init__(board, hidden)
        self._deck: list[str] = []
        self._checked_in: dict[Seat, Side] = {}

    def set_up(self) -> Script[None]:
        self._deck = yield from shuffle("defections", DECK)

    def before_round(self) -> Script[None]:
        if self.board.missions_played < MISSIONS_BEFORE_THE_FIRST:
            return
        turned = self.board.pieces(Defections).defections
        turned.append(self._deck.pop(0) == "switch")
        if turned[-1]:
            yield from self._switch()
        yield from announce(DefectorCardTurned(turned[-1], crossed=sum(turned) == 1))

    def _switch(self) -> Script[None]:
        hidden, side_of = self.hidden, self.board.options.side_of
        if not hidden.roles:
            # A check-in does not say who the Defectors are: it is no guide while they are crossed.
            hidden.sides, self._checked_in = self._checked_in, hidden.sides
            return
        hidden.roles = {seat: OTHER.get(role, role) for seat, role in hidden.roles.items()}
        hidden.sides = {seat: side_of(role) for seat, role in hidden.roles.items()}
        for seat, side in hidden.sides.items():
            yield from confide(seat, SideHeld(side))


def sights(players: int, options: Options) -> Iterator[Sight]:
    yield Sight(options.roles_on(Side.SPIES), (SPY,), "defectors", as_spies=True)
    if options[MEET.name]:
        yield Sight((LOYAL, SPY), (LOYAL, SPY), "defectors")


def switching(event: Event, acting: Acting) -> Acting:
    if isinstance(event, DefectorCardTurned) and event.switch:
        return {card: OTHER.get(role, role) for card, role in acting.items()}
    return acting


def advice(players: int, options: Options) -> Iterator[Message]:
    if players < 7:
        yield msg("With two spies, a Defector leaves one of them on their own.")


def describe(event: Event, options: Options) -> Moment | None:
    if not isinstance(event, DefectorCardTurned):
        return None
    turning = Line(
        msg("I turn a Defector card.", avalon="I turn an allegiance card."), 0.6, sound=Sound.DRUM
    )
    if not event.switch:
        same = msg("Nobody changes sides.")
        text = msg(
            "A Defector card: nobody changes sides.",
            avalon="An allegiance card: nobody changes sides.",
        )
        lines = [turning, Line(same, 0.3, sound=Sound.CARD)]
        poster = Poster(Drawing.MASK, TITLE, same)
        return Moment(text, (), tuple(lines), (poster,), record=text, icon=STRAIGHT)
    crossing = msg("The Defectors change sides.")
    text = crossing if event.crossed else msg("The Defectors go back to their first sides.")
    lines = [turning, Line(text, 0.6, sound=Sound.BAD_CARD)]
    if options.roles is Roles.DEALT:
        lines.append(Line(msg("Your screen has the side that you are on now.")))
    poster = Poster(Drawing.TURN, TITLE, crossing, good=False)
    return Moment(text, (), tuple(lines), (poster,), record=text, icon=CROSSING)


def holdings(board: Board) -> Iterator[Holding]:
    if turned := board.pieces(Defections).defections:
        icons = tuple(CROSSING if switch else STRAIGHT for switch in turned)
        state = msg("Changed sides") if sum(turned) == 1 else msg("On their first sides")
        yield Holding(msg("Defectors"), icons, state=state)


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    acting = acting_after(record.events, options)
    return secret_told("defected", (seat for seat, role in roles.items() if acting[role] != role))


def rules_text(players: int, options: Options) -> Iterator[Term]:
    yield Term.of(msg("Changing sides"), RULE)
    if options[MEET.name]:
        yield Term.of(MEET.title, MEET.explanation)


DEFECTOR = Module(
    name="defector",
    box=HIDDEN_AGENDA,
    options=(Switch("defector", TITLE, msg("One player on each side may change sides.")), MEET),
    night_options=("defector", MEET.name),
    cast=CAST,
    advice=advice,
    pieces=lambda players, options: Defections(),
    steps=Defectors,
    sights=sights,
    hides=lambda options, sight: sight.with_sleeping_spy(SPY),
    acting_after=switching,
    terms={"defected": Term.of(msg("Changed sides"), msg("Each ended where the other began."))},
    describe=describe,
    holdings=holdings,
    shown={"defectors": lambda seats: msg("As a Defector: {names}", names=names(seats))},
    briefing=lambda options: [Line(msg("One player on each side may change sides."))],
    lesson=lambda options: [Line(RULE)],
    unmasking=unmasking,
    rules_text=rules_text,
    avalon={
        "Defector": "Lancelot",
        "a Defector": "Lancelot",
        "Defectors": "Lancelots",
        "the Spy Defector": "Evil Lancelot",
    },
)
