"""The Lovers know each other, and the spies may name both in place of the Commander."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from companion.games.resistance.court import needs_two_cards
from companion.games.resistance.module import AVALON, Ending, Module
from companion.games.resistance.modules.characters import assassination
from companion.games.resistance.modules.characters.cards import (
    COMMANDER,
    LOVER,
    LOVERS_CHOSEN,
    Character,
)
from companion.games.resistance.modules.characters.moments import last_chance
from companion.games.resistance.moments import CONFESSION
from companion.games.resistance.options import SPIES, Options
from companion.games.resistance.phrases import found
from companion.games.resistance.pieces import CROSSHAIR, CharacterCard, Role, Side, Sight
from companion.games.resistance.portraits import BUST, OVAL_FACE
from companion.messages import Message, Seat, listed, msg, names
from companion.moments.lines import HOLD, Line, Sound
from companion.moments.moment import Moment, news, roster
from companion.moments.parts import Headline, Nameplate, Note, Stamp, Term
from companion.moments.portraits import circle, ink, pen, shade
from companion.moments.questions import Buttons, Choices, Label
from companion.script import Event, Outcome, Script, announce, ask, ask_each, ask_seats, say

NAME = LOVERS_CHOSEN
RULE = msg("Two loyal players who know each other. They lose if the spies name both at the end.")
PORTRAIT = (
    BUST
    + OVAL_FACE
    + shade("M24 82q6-18 5-38 0-25 21-25t21 25q-1 20 5 38l-13-4 1-34-14-11-14 11 1 34z")
    + ink(*(circle(x, y, 3) for x, y in ((35, 32), (42, 27), (50, 25), (58, 27), (65, 32))))
    + ink("M50 108Q33 97 36 89q5-8 14 0 9-8 14 0 3 8-14 19z")
    + pen("M33 48q1 14-3 28M67 48q-1 14 3 28M22 94l-3 15M78 94l3 15")
)
CARD = CharacterCard.of(
    Side.RESISTANCE, msg("Lover"), msg("a Lover"), RULE, second_from=min(SPIES), portrait=PORTRAIT
)
BOTH = Term.of(msg("Lovers"), RULE, phrase=msg("the Lovers"))
QUARRY = Choices(
    {Character.COMMANDER: Label(COMMANDER.title), NAME: Label(BOTH.title)},
    Buttons(
        msg("Yes: {one}  No: {other}", one=COMMANDER.title, other=BOTH.title),
        msg(
            "On a pad, press yes for {one}, or no for {other}.",
            one=COMMANDER.phrase,
            other=BOTH.phrase,
        ),
    ),
    argued=True,
)


class QuarryWanted(Event, tag="quarry_wanted", frozen=True):
    scribe: Seat | None
    """With box roles, who enters the spies' choice."""


class PairWanted(Event, tag="pair_wanted", frozen=True):
    scribe: Seat | None


class PairNamed(Event, tag="pair_named", frozen=True):
    seats: tuple[Seat, ...]


class PairAsked(Event, tag="pair_asked", frozen=True):
    seats: tuple[Seat, ...]


class PairShot(Event, tag="pair_shot", frozen=True):
    seats: tuple[Seat, ...]
    hit: bool


class EitherQuarry(assassination.Assassination):
    """An assassination in which the spies may name the Lovers, or the Commander if there is one."""

    def is_due(self) -> bool:
        return True

    def shoot(self, chooser: Seat, dealt: bool) -> Script[bool]:
        board, scribe = self.board, None if dealt else chooser
        if Character.COMMANDER in board.options.characters:
            yield from say(QuarryWanted(scribe))
            if (yield from ask(chooser, "quarry", QUARRY.labels, anonymous=dealt)) != NAME:
                return (yield from super().shoot(chooser, dealt))
        yield from say(PairWanted(scribe))
        named = yield from ask_seats(chooser, "name_lovers", board.seats, 2, anonymous=dealt)
        yield from announce(PairNamed(named))
        if dealt:
            hit = set(named) == self.hidden.holders(LOVER)
        else:
            yield from say(PairAsked(named))
            answers = yield from ask_each(named, "was_lover", ["yes", "no"], secret=True)
            hit = "no" not in answers.values()
        yield from announce(PairShot(named, hit))
        return hit


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case QuarryWanted(scribe):
            either = listed((COMMANDER.phrase, BOTH.phrase), "or")
            asked = last_chance(
                scribe,
                options,
                either,
                msg("Which will the spies name?", avalon="Which will Evil name?"),
            )
            brief = (Nameplate(scribe), Note(msg("Last chance"))) if scribe else asked.brief
            return structs.replace(asked, brief=brief, choices=QUARRY)
        case PairWanted(scribe):
            again = Character.COMMANDER in options.characters
            return last_chance(scribe, options, BOTH.phrase, msg("Who are the Lovers?"), 2, again)
        case PairNamed(seats):
            text = msg("The spies name {name}.", name=names(seats))
            lines = Line(text), Line(msg("Were they right?"), HOLD, sound=Sound.PULSE, silent=True)
            brief = Headline(BOTH.title), roster(seats)
            return Moment(text, (), lines, brief, record=text, icon=CROSSHAIR)
        case PairAsked(seats):
            said = msg("{names}, show your cards. Are you the Lovers?", names=names(seats))
            brief = Headline(msg("{title}?", title=BOTH.title)), roster(seats)
            return Moment(said, (), (Line(said),), brief, choices=CONFESSION)
        case PairShot(seats, hit):
            line = Line(verdict(event), 0.8, sound=Sound.SHOT)
            return news(line, Note(BOTH.title), Stamp(found(hit), not hit), icon=CROSSHAIR)
    return None


def verdict(shot: PairShot) -> Message:
    if shot.hit:
        return msg("The spies named both Lovers: {names}.", names=names(shot.seats))
    return msg("The spies named {names}, who were not the two Lovers.", names=names(shot.seats))


def ending(outcome: Outcome, told: Sequence[Event], options: Options) -> Ending | None:
    for shot in (each for each in told if isinstance(each, PairShot)):
        return Ending(verdict(shot), msg("By assassination") if shot.hit else None)
    return None


def goal(side: Side, role: Role | None, options: Options) -> Message:
    if side is Side.SPIES:
        return msg(
            "Sabotage three missions, or find {commander} at the end.", commander=BOTH.phrase
        )
    return msg("Complete three missions, and keep {commander} hidden.", commander=BOTH.phrase)


def objections(players: int, options: Options) -> Iterator[Message]:
    yield from needs_two_cards(NAME)(players, options)
    if options["hunter"]:
        yield msg("Hunter does not mix with the Lovers: each has its own way to end the game.")


def shows(event: Event, options: Options) -> Iterator[tuple[Seat, Role]]:
    if isinstance(event, PairShot) and event.hit:
        yield from ((seat, LOVER) for seat in event.seats)


LOVERS = Module(
    name=NAME,
    box=AVALON,
    chosen_as=BOTH,
    cast={LOVER: CARD},
    terms={NAME: BOTH},
    objections=objections,
    steps=EitherQuarry,
    sights=lambda players, options: [Sight((LOVER,), (LOVER,), NAME)],
    shown={
        NAME: lambda seats: msg(
            "As {commander}: {names}", commander=CARD.term.phrase, names=names(seats)
        )
    },
    prompts={
        "quarry": assassination.UNDO_GUESS,
        "name_lovers": assassination.UNDO_GUESS,
        "was_lover": assassination.UNDO_ANSWER,
    },
    describe=describe,
    ending=ending,
    goal=goal,
    shows=shows,
)
