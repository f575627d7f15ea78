"""Hunter: three missions only earn a side the chance to name the other's Chief."""

from collections.abc import Iterator

from companion.games.resistance.module import HOSTILE_INTENT, Module
from companion.games.resistance.modules.hunter import cards, moments, steps
from companion.games.resistance.modules.hunter.cards import CHIEF_FAIL, LARGE_TABLE, Character
from companion.games.resistance.modules.hunter.looks import LOOKS
from companion.games.resistance.modules.hunter.steps import INVESTIGATOR, Hunters
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card
from companion.messages import Message, msg, names
from companion.moments.lines import Line
from companion.moments.parts import Term
from companion.script import Switch, Undo

CROWN = "M4 19 2.5 6l5.5 5 4-7.5 4 7.5 5.5-5L20 19Z"
QUESTION_MARK = "M7 8a5 5 0 1 1 7.5 4.3C13 13.2 12 14 12 16M12 21h.01"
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
    INVESTIGATOR: Term.of(
        msg("Investigator"), INVESTIGATION, phrase=msg("the Investigator"), icon=QUESTION_MARK
    ),
    CHIEF_FAIL: Term.of(msg("Chief Fail"), CHIEFS_CARD, icon=CROWN),
    "chief": Term.of(msg("Chief"), INVESTIGATION),
    "not_chief": Term.of(msg("Not a Chief"), INVESTIGATION),
    steps.TURNED_OVER: Term.of(msg("Turned over"), ACCUSATION, icon="M7 21V4L3 8M17 3v17l4-4"),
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
    yield Term.of(moments.EARLY, EARLY)
    yield TERMS[INVESTIGATOR]
    if players >= LARGE_TABLE:
        yield TERMS[CHIEF_FAIL]


HUNTER = Module(
    name="hunter",
    box=HOSTILE_INTENT,
    options=(
        Switch("hunter", moments.TITLE, msg("To win, a side must also find the other's Chief.")),
    ),
    night_options=("hunter",),
    characters=cards.OPTIONAL,
    cast=cards.CAST,
    objections=objections,
    changes_cards=lambda players: (
        msg("Hunter for seven or more") if players >= LARGE_TABLE else None
    ),
    advice=advice,
    from_the_box=lambda players, options: [msg("the loyalty cards for investigations")],
    steps=Hunters,
    sights=cards.sights,
    hides=lambda options, sight: sight.with_sleeping_spy(Character.DEEP_AGENT),
    mission_cards={CHIEF_FAIL: Card.FAIL},
    cards=cards.cards,
    played_as=cards.played_as,
    records=steps.records,
    shows=steps.shows,
    looks=LOOKS,
    terms=TERMS,
    prompts=PROMPTS,
    describe=moments.describe,
    on_the_pile=moments.on_the_pile,
    ending=moments.ending,
    goal=moments.goal,
    shown={
        "chiefs": lambda seats: msg("As a Chief: {names}", names=names(seats)),
        "coordinators": lambda seats: msg(
            "As {commander}: {names}", commander=msg("the Coordinator"), names=names(seats)
        ),
        "deep_agents": lambda seats: msg("As Deep Agent or Pretender: {names}", names=names(seats)),
    },
    end_rule=msg(
        "A side with three missions wins only if its Hunter finds the other side’s Chief."
    ),
    briefing=lambda options: [Line(msg("To win, a side must also find the other's Chief."))],
    lesson=lambda options: [Line(ACCUSATION), Line(INVESTIGATION), Line(EARLY)],
    unmasking=steps.unmasking,
    rules_text=rules_text,
    avalon={"the Resistance Hunter": "the Good Hunter"},
)
