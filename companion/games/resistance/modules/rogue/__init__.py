"""Rogue: a player on either side who is out to win alone."""

from collections.abc import Iterator, Mapping

from companion.games.resistance.entered_roles import lone_winners
from companion.games.resistance.events import MissionEnded
from companion.games.resistance.missions import Playable
from companion.games.resistance.module import PROMOTIONAL, Module
from companion.games.resistance.modules.rogue.steps import (
    CLAIMS,
    LOYAL,
    ROGUE_SUCCESS,
    SPY,
    WATCH,
    Claim,
    Rogues,
    RogueShown,
    RogueWanted,
    played_as,
)
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, CharacterCard, Role, Side
from companion.games.resistance.record import Proposal
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.script import (
    Event,
    Facts,
    Line,
    Message,
    Record,
    Seat,
    Sound,
    Term,
    Undo,
    msg,
    msg_in,
    who,
)

CHARACTERS = {
    LOYAL: CharacterCard.of(
        Side.RESISTANCE,
        msg("Resistance Rogue"),
        msg("the Resistance Rogue"),
        msg("Wins alone by playing Rogue Success on the third complete mission, and once before."),
    ),
    SPY: CharacterCard.of(
        Side.SPIES,
        msg("Spy Rogue"),
        msg("the Spy Rogue"),
        msg("Unseen at night. Wins alone by playing Fail on the third sabotage, and once before."),
    ),
}
WATCH_RULE = msg(
    "The leader puts one of the team under watch, and they may not play Rogue Success."
    " With five or six players, that starts on the third mission."
)
OTHERWISE = msg("A Rogue who does not win alone shares their side's result.")


def cards(players: int, options: Options, others: Playable) -> Playable:
    return others | {ROGUE_SUCCESS: (LOYAL,)} if LOYAL in options.characters else others


def advice(players: int, options: Options) -> Iterator[Message]:
    if SPY in options.characters and players < 7:
        yield msg("With two spies, a Spy Rogue leaves both in the dark.")


def records(proposal: Proposal, event: Facts) -> None:
    if WATCH in proposal.marks:
        proposal.barred[proposal.marks[WATCH]] = ROGUE_SUCCESS


def shows(event: Facts, options: Options) -> Iterator[tuple[Seat, Role]]:
    if event["event"] == RogueShown.event:
        yield event["seat"], event["rogue"]


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case MissionEnded() if ROGUE_SUCCESS in event.cards:
            yield Line(msg("There was a Rogue Success in the pile."), 0.3)
        case RogueWanted(rogue, leader):
            title = options.terms[rogue].phrase
            yield Line(msg("If you are {role}, show your card.", role=title), sound=Sound.WARNING)
            yield Line(msg("{name}, enter who it is.", name=who(leader)))
        case RogueShown(rogue, seat, wins):
            title = options.terms[rogue].phrase
            yield Line(msg("{name} is {title}.", name=who(seat), title=title), 1, sound=Sound.DRUM)
            if wins:
                card = options.terms[CLAIMS[options.side_of(rogue)][1]].title
                text = msg("They played {card} on this mission, and once before.", card=card)
                yield Line(text, 0.8, sound=Sound.SHOT)
            else:
                yield Line(msg("Their cards were not enough to win alone."), 0.5)


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    return secret_told("won_alone", lone_winners(record, options, roles))


def rules(options: Options) -> Iterator[Term]:
    yield Term.of(msg("Rogue"), OTHERWISE)
    if LOYAL in options.characters:
        yield options.terms[WATCH]


ROGUE = Module(
    name="rogue",
    box=PROMOTIONAL,
    characters=CHARACTERS,
    changes_cards=lambda players: msg("Rogue"),
    advice=advice,
    pieces=lambda players, options: Claim(),
    steps=Rogues,
    hides=lambda options, sight: sight.without(SPY),
    mission_cards={ROGUE_SUCCESS: Card.SUCCESS},
    cards=cards,
    played_as=played_as,
    records=records,
    shows=shows,
    terms={
        ROGUE_SUCCESS: Term.of(
            msg("Rogue Success"),
            msg("Only the Resistance Rogue, unwatched, may play Rogue Success."),
        ),
        WATCH: Term.of(
            msg_in("the Rogue module's token", "Watch"),
            WATCH_RULE,
            phrase=msg("the one under watch"),
        ),
        "won_alone": Term.of(msg("Won alone"), msg("Everyone else has lost, on both sides.")),
    },
    prompts={
        WATCH: Undo(msg("Take back the Watch"), msg("The host has taken back the Watch.")),
        "name_rogue": Undo(
            msg("Take back the Rogue's name"), msg("The host has taken back the Rogue's name.")
        ),
    },
    lines=lines,
    briefing=lambda options: [Line(msg("A Rogue who plays their card twice may win alone."))],
    lesson=lambda options: [Line(term.explanation) for term in rules(options)],
    unmasking=unmasking,
    rules_text=lambda players, options: rules(options),
)
