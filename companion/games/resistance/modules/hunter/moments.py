"""Investigations and accusations, for the voice and every screen."""

from collections.abc import Iterator, Sequence

from companion.games.resistance.events import LookTaken
from companion.games.resistance.module import Ending
from companion.games.resistance.modules.hunter import steps
from companion.games.resistance.modules.hunter.cards import CAST, CHIEF_FAIL, HUNTERS, targets
from companion.games.resistance.moments import ARGUED, PASSING, confession, private_look
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.phrases import RESULTS, found, mission_title, who_is
from companion.games.resistance.pieces import CROSSHAIR, Card, Role, Side
from companion.messages import Message, listed, msg, msg_in, plural, sentences, who
from companion.moments.figures import Text
from companion.moments.lines import HOLD, Line, Sound
from companion.moments.moment import Moment, answers_in, choosing, news
from companion.moments.parts import Drawing, Nameplate, Note, Poster, Stamp, Term
from companion.moments.questions import Buttons, Choices, Label
from companion.script import PASS, Event, Outcome

TITLE, EARLY = msg("Hunter"), msg("An early accusation")
POSING = Choices(
    {"truth": Label(msg("Tell the truth")), "chief": Label(msg("Pose as a Chief"))},
    Buttons(
        msg("Yes: truth  No: Chief"),
        msg("On a pad, press yes for the truth, or no to pose as a Chief."),
    ),
)
ACCUSING = Choices(
    {"accuse": Label(msg_in("as a Hunter", "Accuse")), PASS: PASSING},
    Buttons(msg("Yes: accuse  No: pass"), msg("On a pad, press yes to accuse, or no to pass.")),
)


def describe(event: Event, options: Options) -> Moment | None:
    return investigation(event) or accusation(event, options)


def investigation(event: Event) -> Moment | None:
    match event:
        case steps.InvestigationWanted(asker):
            order = msg("{name}, choose whom to ask if they are a Chief.", name=who(asker))
            return choosing(asker, order, msg_in("before a name", "Question"), choices=ARGUED)
        case steps.PoseWanted(seat):
            order = msg("{name}, you are being investigated. Answer in secret.", name=who(seat))
            rule = Text(msg("Anyone is asked. Only the Dummy Agent’s answer counts."))
            asked = Note(msg("{title}?", title=msg("Chief")))
            brief = Nameplate(seat), asked, Note(msg("In secret"), optional=True)
            return Moment(order, (rule,), (Line(order),), brief, choices=POSING)
        case LookTaken(looking) if looking.what in (steps.ON_SCREEN, steps.REAL_CARD):
            looker, target = who(looking.looker), who(looking.target)
            text = msg("{looker} investigates {target}.", looker=looker, target=target)
            if looking.what == steps.REAL_CARD:
                order = msg(
                    "{name}, pass your loyalty card to one player only: {looker}.",
                    name=target,
                    looker=looker,
                )
                which = msg("It is the card that says whether you are a Chief.")
                return private_look(
                    looking, text, msg("Loyalty card"), Line(order), by_hand=sentences(order, which)
                )
            return private_look(
                looking,
                text,
                msg_in("between two names", "Looks at"),
                Line(msg("Investigated: {name}.", name=target)),
                Line(msg("{name}, the answer is on your screen.", name=looker)),
            )
    return None


def accusation(event: Event, options: Options) -> Moment | None:
    match event:
        case steps.EarlyAccusationOffered():
            return early_accusation()
        case steps.EarlyAccusationPassed():
            text = msg("There is no accusation.")
            poster = Poster(Drawing.SIGHTS, TITLE, text)
            return Moment(text, (), (Line(text, trailing=True),), (poster,))
        case steps.HunterRevealed():
            return revealed(event)
        case steps.AccusationWanted(side, chooser):
            title, by_hand = sought(side, options), options.roles is Roles.BOX
            enter = [msg("{name}, enter their choice.", name=who(chooser))] * by_hand
            return choosing(
                chooser,
                who_is(title),
                msg_in("before a name", "Accuse"),
                *map(Text, enter),
                eyebrow=CAST[HUNTERS[side]].term.title,
                choices=ARGUED,
                lines=(Line(msg("Hunter, find {title}.", title=title)), *map(Line, enter)),
            )
        case steps.Accused(_, seat):
            text, asked = msg("Accused: {name}.", name=who(seat)), msg("Is the Hunter right?")
            lines = Line(text), Line(asked, HOLD, sound=Sound.PULSE, silent=True)
            poster = Poster(Drawing.SIGHTS, (seat,), asked)
            return Moment(text, (), lines, (poster,), record=text, icon=CROSSHAIR)
        case steps.AnswerWanted(side, seat):
            title = sought(side, options)
            said = msg("{name}, tell the truth. Are you {title}?", name=who(seat), title=title)
            return confession(seat, said, [options.terms[role] for role in targets(side, options)])
        case steps.AccusationJudged(side, seat, right):
            text = msg("The Hunter is right.") if right else msg("The Hunter is wrong.")
            stamp = Stamp(found(right), right == (side is Side.RESISTANCE))
            return news(Line(text, 0.8, sound=Sound.SHOT), Nameplate(seat), stamp, icon=CROSSHAIR)
        case steps.MissionTurnedOver(mission, result):
            return turned_over(mission, result is Card.SUCCESS, options.terms[steps.TURNED_OVER])
    return None


def sought(side: Side, options: Options) -> Message:
    return listed((options.terms[role].phrase for role in targets(side, options)), "or")


def early_accusation() -> Moment:
    text = msg("Will the Spy Hunter accuse now?")
    rule = msg("Only the Spy Hunter may, and only if a Spy Chief sabotaged this mission.")
    return Moment(
        text,
        lines=(Line(msg("The Spy Hunter may accuse now. Everyone, answer in secret.")),),
        brief=(Poster(Drawing.SIGHTS, TITLE, msg("{title}?", title=EARLY)),),
        icon=CROSSHAIR,
        then=Moment(
            text,
            brief=lambda live: (answers_in(live), Note(EARLY), *live.countdown),
            choices=ACCUSING,
            own=Moment(text, (Text(sentences(rule, msg("Silence is a pass."))),)),
        ),
    )


def revealed(hunter: steps.HunterRevealed) -> Moment:
    term, seat = CAST[HUNTERS[hunter.side]].term, hunter.seat
    if seat:
        text = msg("{name} is {title}.", name=who(seat), title=term.phrase)
        shown = Line(text, 0.6)
    else:
        text = msg("{title:capital} steps forward.", title=term.phrase)
        shown = Line(msg("If you are {role}, show your card.", role=term.phrase), 1)
    why = msg("Three missions are not enough.")
    if hunter.again:
        why = msg("{title:capital} accuses again.", title=term.phrase)
    elif hunter.early:
        why = msg("The Spy Hunter will not wait.")
    lines = Line(why, sound=Sound.WARNING), *[shown] * (not hunter.again)
    loyal = hunter.side is Side.RESISTANCE
    poster = Poster(Drawing.SIGHTS, (seat,) if seat else msg("Who?"), term.title, good=loyal)
    return Moment(text, (), lines, (poster,), record=text, icon=CROSSHAIR)


def turned_over(mission: int, won: bool, term: Term) -> Moment:
    if won:
        said = Line(msg("The mission now counts as complete."), 0.6, sound=Sound.SUCCESS)
        text = msg("Mission {number} now counts as complete.", number=mission)
    else:
        said = Line(msg("The mission now counts as sabotaged."), 0.6, sound=Sound.FAILURE)
        text = msg("Mission {number} now counts as sabotaged.", number=mission)
    brief = Note(mission_title(mission)), Stamp(RESULTS[won], won), Note(term.title)
    return news(said, *brief, icon=term.icon, text=text)


def on_the_pile(pile: Sequence[str]) -> Iterator[Line]:
    if count := pile.count(CHIEF_FAIL):
        text = plural(
            "That includes {count:words} Chief Fail.",
            "That includes {count:words} Chief Fails.",
            count,
        )
        yield Line(text, 0.3)


def ending(outcome: Outcome, told: Sequence[Event], options: Options) -> Ending | None:
    if outcome.reason != steps.ACCUSATION:
        return None
    *_, last = (each for each in told if isinstance(each, steps.AccusationJudged))
    title = CAST[HUNTERS[last.side]].term.phrase
    if not last.right:
        return Ending(msg("{title:capital} has named everyone.", title=title))
    text = msg("{title:capital} named {name}, and was right.", title=title, name=who(last.seat))
    return Ending(text, msg("The Hunter is right."))


def goal(side: Side, role: Role | None, options: Options) -> Message:
    if side is Side.SPIES:
        return msg("Sabotage three missions, and find a Resistance Chief.")
    return msg("Complete three missions, and find a Spy Chief.")
