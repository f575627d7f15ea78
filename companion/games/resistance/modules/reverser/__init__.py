"""Reverser: a third card, which turns a mission's result over."""

from collections.abc import Iterator, Mapping, Sequence

from companion.games.resistance.module import HOSTILE_INTENT, Module
from companion.games.resistance.modules.reverser import portraits
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import (
    Card,
    CharacterCard,
    Playable,
    Result,
    Role,
    Side,
    Sight,
    barring,
    beside,
)
from companion.games.resistance.record import proposals_in
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.messages import Message, Seat, msg, plural
from companion.moments.lines import Line
from companion.moments.parts import Term
from companion.script import Record, Switch

LOYAL, SPY, REVERSE = "resistance_reverser", "spy_reverser", "reverse"
RULE = msg("Exactly one Reverse card turns a mission's result over. Two cancel out.")
U_TURN = "M5 9h10a5.5 5.5 0 0 1 0 11H9M10 4 5 9l5 5"
CHARACTERS = {
    LOYAL: CharacterCard.of(
        Side.RESISTANCE,
        msg("Resistance Reverser"),
        msg("the Resistance Reverser"),
        msg("Loyal, and may play Reverse, which turns the result over."),
        msg(
            "Reverse only when you are sure of a Fail. On a clean team it is sabotage.",
            avalon="Use Magic only when you are sure of a Fail. On a clean team it is sabotage.",
        ),
        portrait=portraits.LOYAL,
    ),
    SPY: CharacterCard.of(
        Side.SPIES,
        msg("Spy Reverser"),
        msg("the Spy Reverser"),
        msg("A spy who may play Reverse, but never Fail."),
        msg("Reverse is your only weapon. Beside another spy’s Fail, it saves the mission."),
        portrait=portraits.SPY,
    ),
}
BLIND = Switch(
    "blind_reverser",
    msg("Blind Reverser"),
    msg("The Spy Reverser neither sees the other spies nor is seen by them."),
    applies=beside(SPY),
)


def cards(players: int, options: Options, others: Playable) -> Playable:
    reversers = tuple(role for role in CHARACTERS if role in options.characters)
    return barring(SPY, Card.FAIL, others) | {REVERSE: reversers}


def judge(pile: Sequence[str], result: Result) -> Result:
    return Result(result.fails, result.outcome.opposite) if pile.count(REVERSE) == 1 else result


def hides(options: Options, sight: Sight) -> Sight:
    return sight.with_blind_spy(SPY) if options[BLIND.name] else sight


def advice(players: int, options: Options) -> Iterator[Message]:
    if SPY not in options.characters:
        yield msg("With no Spy Reverser, a Reverse card proves that a loyal player went.")
        if options[BLIND.name]:
            yield msg("{option} does nothing here.", option=BLIND.title)


def on_the_pile(pile: Sequence[str]) -> Iterator[Line]:
    if (count := pile.count(REVERSE)) == 1:
        yield Line(msg("One Reverse card turned the result over."), 0.3)
    elif count:
        text = plural(
            "{count:Words} Reverse card changed nothing.",
            "{count:Words} Reverse cards changed nothing.",
            count,
        )
        yield Line(text, 0.3)


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    proposals = proposals_in(record.events, options)
    return secret_told("reversed", (seat for each in proposals for seat in each.third_cards))


def rules_text(players: int, options: Options) -> Iterator[Term]:
    yield Term.of(options.terms[REVERSE].title, RULE)
    if options[BLIND.name] and SPY in options.characters:
        yield Term.of(BLIND.title, BLIND.explanation)


REVERSER = Module(
    name="reverser",
    box=HOSTILE_INTENT,
    options=(BLIND,),
    night_options=(BLIND.name,),
    characters=CHARACTERS,
    changes_cards=lambda players: msg("Reverser"),
    advice=advice,
    hides=hides,
    mission_cards={REVERSE: None},
    cards=cards,
    judge=judge,
    terms={
        REVERSE: Term.of(msg("Reverse"), msg("Only a Reverser may play Reverse."), icon=U_TURN),
        "reversed": Term.of(msg("Played Reverse"), msg("That is who was turning things around.")),
    },
    on_the_pile=on_the_pile,
    briefing=lambda options: [Line(RULE)],
    lesson=lambda options: [
        Line(RULE),
        Line(
            msg(
                "So a Fail and a Reverse make a success.",
                avalon="So a Fail and a Magic card make a success.",
            )
        ),
    ],
    unmasking=unmasking,
    rules_text=rules_text,
    avalon={
        "Reverse": "Magic",
        "Reverser": "Sorcerer",
        "the Resistance Reverser": "the Good Sorcerer",
    },
)
