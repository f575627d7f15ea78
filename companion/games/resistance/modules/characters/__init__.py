"""The Commander and four other characters, with the assassination."""

from collections.abc import Iterator

from companion.games.resistance.module import HIDDEN_AGENDA, Module
from companion.games.resistance.modules.characters import assassination, moments
from companion.games.resistance.modules.characters.cards import CARDS, Character, sights
from companion.games.resistance.options import SPIES, Options
from companion.messages import Message, msg
from companion.moments.parts import Term


def advice(players: int, options: Options) -> Iterator[Message]:
    chosen = set(options.characters)
    guarded = Character.BODY_GUARD in chosen
    needy = chosen & {Character.BODY_GUARD, Character.FALSE_COMMANDER, Character.DEEP_COVER}
    if needy and Character.COMMANDER not in chosen:
        yield msg("These characters have little to do without the Commander.")
    elif Character.FALSE_COMMANDER in chosen and not guarded:
        yield msg("The False Commander has no Body Guard to fool.")
    elif guarded and players == min(SPIES) and len(needy) == 1:
        yield msg(
            "With five, a Body Guard is fairer against Deep Cover or a False Commander.",
            avalon="With five, Percival is fairer against Mordred or Morgana.",
        )
    if options["assassin"] != assassination.ANY_SPY and not assassination.chosen_assassin(options):
        yield msg("The chosen Assassin needs the Commander in play, and a card of their own.")


def rules_text(players: int, options: Options) -> Iterator[Term]:
    if Character.COMMANDER in options.characters:
        rule = msg(
            "After three complete missions, the spies name one player."
            " If that is {title}, the spies win.",
            title=options.terms[Character.COMMANDER].phrase,
        )
        yield Term.of(msg("The assassination"), rule)


CHARACTERS = Module(
    name="characters",
    box=HIDDEN_AGENDA,
    options=(assassination.ASSASSIN,),
    characters=CARDS,
    advice=advice,
    steps=assassination.Assassination,
    sights=sights,
    hides=lambda options, sight: sight.with_blind_spy(Character.BLIND_SPY),
    prompts={
        "assassinate": assassination.UNDO_GUESS,
        "was_commander": assassination.UNDO_ANSWER,
    },
    describe=moments.describe,
    ending=moments.ending,
    goal=moments.goal,
    shown={"commanders": moments.shown_as_commanders},
    unmasking=assassination.unmasking,
    shows=assassination.shows,
    rules_text=rules_text,
    avalon={
        "Commander": "Merlin",
        "the Commander": "Merlin",
        "Body Guard": "Percival",
        "the Body Guard": "Percival",
        "False Commander": "Morgana",
        "the False Commander": "Morgana",
        "Deep Cover": "Mordred",
        "Blind Spy": "Oberon",
        "the Blind Spy": "Oberon",
    },
)
