"""What the narrator says of Chiefs and Hunters."""

from collections.abc import Iterator

from companion.games.resistance.board import Looking
from companion.games.resistance.events import MissionEnded
from companion.games.resistance.looks import LookTaken
from companion.games.resistance.modules.hunter import events
from companion.games.resistance.modules.hunter.cards import CHIEF_FAIL, HUNTERS, targets
from companion.games.resistance.modules.hunter.steps import ON_SCREEN, REAL_CARD
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import Card, Side
from companion.script import Event, Line, Message, Sound, listed, msg, plural, who
from companion.moments.lines import HOLD


def target_of(side: Side, options: Options) -> Message:
    return listed((options.terms[role].phrase for role in targets(side, options)), "or")


def lines(event: Event, options: Options) -> Iterator[Line]:
    yield from investigation(event)
    yield from accusation(event, options)


def investigation(event: Event) -> Iterator[Line]:
    match event:
        case MissionEnded() if CHIEF_FAIL in event.cards:
            count = event.cards.count(CHIEF_FAIL)
            text = plural(
                "That includes {count:words} Chief Fail.",
                "That includes {count:words} Chief Fails.",
                count,
            )
            yield Line(text, 0.3)
        case events.InvestigationWanted(asker):
            yield Line(msg("{name}, choose whom to ask if they are a Chief.", name=who(asker)))
        case events.PoseWanted(seat):
            yield Line(msg("{name}, you are being investigated. Answer in secret.", name=who(seat)))
        case LookTaken(Looking(looker, target, what)) if what == ON_SCREEN:
            yield Line(msg("Investigated: {name}.", name=who(target)))
            yield Line(msg("{name}, the answer is on your screen.", name=who(looker)))
        case LookTaken(Looking(looker, target, what)) if what == REAL_CARD:
            text = msg(
                "{name}, pass your loyalty card to one player only: {looker}.",
                name=who(target),
                looker=who(looker),
            )
            yield Line(text)
            yield Line(msg("{name}, press when you have seen it.", name=who(looker)))


def accusation(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case events.EarlyAccusationOffered():
            yield Line(msg("The Spy Hunter may accuse now. Everyone, answer in secret."))
        case events.EarlyAccusationPassed():
            yield Line(msg("There is no accusation."), trailing=True)
        case events.HunterRevealed(side, again=True):
            title = options.terms[HUNTERS[side]].phrase
            yield Line(msg("{title:capital} accuses again.", title=title), sound=Sound.WARNING)
        case events.HunterRevealed(side, seat, early):
            title = options.terms[HUNTERS[side]].phrase
            why = (
                msg("The Spy Hunter will not wait.")
                if early
                else msg("Three missions are not enough.")
            )
            yield Line(why, sound=Sound.WARNING)
            if seat:
                yield Line(msg("{name} is {title}.", name=who(seat), title=title), 0.6)
            else:
                yield Line(msg("If you are {role}, show your card.", role=title), 1)
        case events.AccusationWanted(side, chooser):
            yield Line(msg("Hunter, find {title}.", title=target_of(side, options)))
            if options.roles is Roles.BOX:
                yield Line(msg("{name}, enter their choice.", name=who(chooser)))
        case events.Accused(_, seat):
            yield Line(msg("Accused: {name}.", name=who(seat)))
            yield Line(msg("Is the Hunter right?"), HOLD, sound=Sound.PULSE, silent=True)
        case events.AnswerWanted(side, seat):
            title = target_of(side, options)
            yield Line(msg("{name}, tell the truth. Are you {title}?", name=who(seat), title=title))
        case events.AccusationJudged(right=right):
            verdict = msg("The Hunter is right.") if right else msg("The Hunter is wrong.")
            yield Line(verdict, 0.8, sound=Sound.SHOT)
        case events.MissionTurnedOver(result=Card.SUCCESS):
            yield Line(msg("The mission now counts as complete."), 0.6, sound=Sound.SUCCESS)
        case events.MissionTurnedOver():
            yield Line(msg("The mission now counts as sabotaged."), 0.6, sound=Sound.FAILURE)
