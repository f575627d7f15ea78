"""The Inquisitor: a token whose holder learns one player's side, and passes it to them."""

from collections.abc import Iterator

from companion.games.resistance.lesson import explain
from companion.games.resistance.module import HOSTILE_INTENT, Module
from companion.games.resistance.modules.inquisitor import steps
from companion.games.resistance.options import Options
from companion.script import Event, Line, Message, Switch, Term, Undo, msg, who

NAME = "inquisitor"
RULE = msg(
    "After the second, third and fourth missions played, its holder learns one player's side,"
    " and passes it to them."
)


def lines(event: Event, options: Options) -> Iterator[Line]:
    title = options.terms[NAME].phrase
    match event:
        case steps.InquiryWanted(holder):
            text = msg(
                "{name}, you are {title}. Choose a player to investigate.",
                name=who(holder),
                title=title,
            )
            yield Line(text)
        case steps.TokenPassed(holder):
            yield Line(msg("{name} is now {title}.", name=who(holder), title=title))


def advice(players: int, options: Options) -> Iterator[Message]:
    if players < 7:
        yield msg("The Inquisitor is best with seven or more.")


INQUISITOR = Module(
    name=NAME,
    box=HOSTILE_INTENT,
    options=(Switch(NAME, msg("Inquisitor"), RULE),),
    advice=advice,
    pieces=lambda players, options: steps.Token(),
    steps=steps.Inquisitor,
    terms={NAME: Term.of(msg("Inquisitor"), RULE, phrase=msg("the Inquisitor"))},
    prompts={
        "inquire": Undo(
            msg("Take back the investigation"), msg("The host has taken back the investigation.")
        )
    },
    lines=lines,
    briefing=lambda options: [
        Line(msg("{title:capital} is in play.", title=options.terms[NAME].phrase))
    ],
    lesson=lambda options: [explain(options.terms[NAME])],
    rules_text=lambda players, options: [options.terms[NAME]],
)
