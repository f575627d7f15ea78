"""Defector: one player on each side, who may change sides from the third round on."""

from collections.abc import Iterator, Mapping

from companion.games.resistance.module import HIDDEN_AGENDA, Module
from companion.games.resistance.modules.defector.steps import (
    LOYAL,
    OTHER,
    SPY,
    Defections,
    DefectorCardTurned,
    Defectors,
)
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import CharacterCard, Role, Side
from companion.games.resistance.record import acting_after
from companion.games.resistance.sights import Sight
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.script import Event, Facts, Line, Message, Record, Seat, Sound, Switch, Term, msg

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
    )._replace(never_assassin=True),
    SPY: CharacterCard.of(
        Side.SPIES,
        msg("Spy Defector"),
        msg("the Spy Defector"),
        msg("Begins as a spy who sees no other spy, and may become loyal."),
    )._replace(never_assassin=True),
}
MEET = Switch("defectors_meet", msg("Defectors meet"), msg("The two see each other at night."))


def sights(players: int, options: Options) -> Iterator[Sight]:
    yield Sight(options.roles_on(Side.SPIES), (SPY,), "defectors", as_spies=True)
    if options[MEET.name]:
        yield Sight((LOYAL, SPY), (LOYAL, SPY), "defectors")


def role_after(event: Facts, role: Role) -> Role:
    switch = event["event"] == DefectorCardTurned.event and event["switch"]
    return OTHER.get(role, role) if switch else role


def advice(players: int, options: Options) -> Iterator[Message]:
    if players < 7:
        yield msg("With two spies, a Defector leaves one of them on their own.")


def lines(event: Event, options: Options) -> Iterator[Line]:
    if not isinstance(event, DefectorCardTurned):
        return
    yield Line(msg("I turn a Defector card."), 0.6, sound=Sound.DRUM)
    if not event.switch:
        yield Line(msg("Nobody changes sides."), 0.3, sound=Sound.CARD)
        return
    if event.crossed:
        yield Line(msg("The Defectors change sides."), 0.6, sound=Sound.BAD_CARD)
    else:
        yield Line(msg("The Defectors go back to their first sides."), 0.6, sound=Sound.BAD_CARD)
    if options.roles is Roles.DEALT:
        yield Line(msg("Your screen has the side that you are on now."))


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
    role_after=role_after,
    terms={"defected": Term.of(msg("Changed sides"), msg("Each ended where the other began."))},
    lines=lines,
    briefing=lambda options: [Line(msg("One player on each side may change sides."))],
    lesson=lambda options: [Line(RULE)],
    unmasking=unmasking,
    rules_text=rules_text,
)
