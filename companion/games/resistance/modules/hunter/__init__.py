"""Hunter: three missions only earn a side the chance to name the other's Chief."""

from collections.abc import Iterator

from companion.games.resistance.module import HOSTILE_INTENT, Module
from companion.games.resistance.modules.hunter import cards, record
from companion.games.resistance.modules.hunter.cards import CHIEF_FAIL, LARGE_TABLE, Character
from companion.games.resistance.modules.hunter.lines import lines
from companion.games.resistance.modules.hunter.steps import INVESTIGATOR, Hunt, Hunters
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card
from companion.script import Line, Message, Switch, Term, Undo, msg

TITLE = msg("Hunter")
ACCUSATION = msg(
    "Three missions do not win. That side's Hunter must then name the other side's Chief."
    " If they are wrong, the last mission is turned over."
)
EARLY = msg(
    "Once a game, the Spy Hunter may accuse straight after a mission that a Spy Chief sabotaged."
)
INVESTIGATION = msg(
    "After each of the first four missions, one player is asked in private if they are a Chief:"
    " by the leader if it was complete, and otherwise by the Investigator."
)
CHIEFS_CARD = msg("Only a Spy Chief may play Chief Fail, which is their Fail.")
TERMS = {
    INVESTIGATOR: Term.of(msg("Investigator"), INVESTIGATION, phrase=msg("the Investigator")),
    CHIEF_FAIL: Term.of(msg("Chief Fail"), CHIEFS_CARD),
    "chief": Term.of(msg("Chief"), INVESTIGATION),
    "not_chief": Term.of(msg("Not a Chief"), INVESTIGATION),
    record.TURNED_OVER: Term.of(msg("Turned over"), ACCUSATION),
    "wrongly_accused": Term.of(msg("Wrongly accused"), msg("A Hunter had the wrong person.")),
    "hunted_down": Term.of(msg("Hunted down"), msg("That accusation won the game.")),
}
PROMPTS = {
    INVESTIGATOR: Undo(
        msg("Take back the choice of Investigator"),
        msg("The host has taken back the choice of Investigator."),
    ),
    **dict.fromkeys(
        ("investigate", "pose"),
        Undo(msg("Take back the investigation"), msg("The host has taken back the investigation.")),
    ),
    "accuse_early": Undo(
        msg("Take back the chance to accuse"), msg("The host has taken back the chance to accuse.")
    ),
    "accuse": Undo(msg("Take back the accusation"), msg("The host has taken back the accusation.")),
    "was_chief": Undo(
        msg("Take back the answer to the accusation"),
        msg("The host has taken back the answer to the accusation."),
    ),
}


def objections(players: int, options: Options) -> Iterator[Message]:
    if not options["hunter"]:
        chosen = next(role for role in cards.OPTIONAL if role in options.characters)
        yield msg("{title:capital} needs the Hunter module.", title=options.terms[chosen].phrase)
    if "commander" in options.characters:
        yield msg("Hunter does not mix with the Commander: each has its own way to end the game.")


def advice(players: int, options: Options) -> Iterator[Message]:
    if Character.PRETENDER in options.characters and Character.DEEP_AGENT not in options.characters:
        yield msg("With no Deep Agent, the spies know that the Pretender is loyal.")


def rules_text(players: int, options: Options) -> Iterator[Term]:
    yield Term.of(msg("The accusation"), ACCUSATION)
    yield Term.of(msg("An early accusation"), EARLY)
    yield TERMS[INVESTIGATOR]
    if players >= LARGE_TABLE:
        yield TERMS[CHIEF_FAIL]


HUNTER = Module(
    name="hunter",
    box=HOSTILE_INTENT,
    options=(Switch("hunter", TITLE, msg("To win, a side must also find the other's Chief.")),),
    night_options=("hunter",),
    characters=cards.OPTIONAL,
    cast=cards.CAST,
    objections=objections,
    changes_cards=lambda players: (
        msg("Hunter for seven or more") if players >= LARGE_TABLE else None
    ),
    advice=advice,
    from_the_box=lambda players, options: [msg("the loyalty cards for investigations")],
    pieces=lambda players, options: Hunt(),
    steps=Hunters,
    sights=cards.sights,
    hides=lambda options, sight: sight.with_sleeping_spy(Character.DEEP_AGENT),
    mission_cards={CHIEF_FAIL: Card.FAIL},
    cards=cards.cards,
    played_as=cards.played_as,
    records=record.records,
    shows=record.shows,
    terms=TERMS,
    prompts=PROMPTS,
    lines=lines,
    briefing=lambda options: [Line(msg("To win, a side must also find the other's Chief."))],
    lesson=lambda options: [Line(ACCUSATION), Line(INVESTIGATION), Line(EARLY)],
    unmasking=record.unmasking,
    rules_text=rules_text,
)
