"""The spies' last chance, for the voice and every screen."""

from collections.abc import Sequence

from companion.games.resistance.module import Ending
from companion.games.resistance.modules.characters import assassination
from companion.games.resistance.modules.characters.cards import (
    COMMANDER,
    LOVER,
    LOVERS_CHOSEN,
    Character,
)
from companion.games.resistance.moments import ARGUED, asking, confession
from companion.games.resistance.options import Options
from companion.games.resistance.phrases import found, who_is
from companion.games.resistance.pieces import CROSSHAIR, Role, Side
from companion.messages import Message, Seat, listed, msg, msg_in, names, sentences, who
from companion.moments.figures import LineUp, Text
from companion.moments.lines import HOLD, Line, Sound
from companion.moments.moment import Moment, Setting, Style, news
from companion.moments.parts import (
    Drawing,
    Heading,
    Headline,
    Nameplate,
    Note,
    Parts,
    Poster,
    Stamp,
)
from companion.moments.questions import Live
from companion.script import Event, Outcome

TITLE = COMMANDER.phrase


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case assassination.NameWanted(scribe):
            again = LOVERS_CHOSEN in options["characters"]
            return last_chance(scribe, options, TITLE, who_is(TITLE), again=again)
        case assassination.SuspectNamed(seat):
            text = msg("The spies name {name}.", name=who(seat))
            lines = Line(text), Line(msg("Were they right?"), HOLD, sound=Sound.PULSE, silent=True)
            poster = Poster(Drawing.SIGHTS, (seat,), msg_in("under a name", "Named by the spies"))
            return Moment(text, (), lines, (poster,), record=text, icon=CROSSHAIR)
        case assassination.ConfessionWanted(seat):
            said = msg("{name}, show your card. Are you {title}?", name=who(seat), title=TITLE)
            return confession(seat, said, [COMMANDER])
        case assassination.ShotFired(seat, hit):
            missed = msg("{name} was not {title}.", name=who(seat), title=TITLE)
            line = Line(was_commander(seat) if hit else missed, 0.8, sound=Sound.SHOT)
            return news(line, Nameplate(seat), Stamp(found(hit), not hit), icon=CROSSHAIR)
        case assassination.ShotRecalled():
            return recalled(event)
    return None


def last_chance(
    scribe: Seat | None,
    options: Options,
    sought: Message,
    question: Message,
    count: int = 1,
    again: bool = False,
) -> Moment:
    """With `again`, the last chance has been announced by an earlier question."""
    lines = [
        Line(
            msg("The spies have one last chance.", avalon="Evil has one last chance."),
            sound=Sound.WARNING,
        ),
        Line(
            msg(
                "Spies, talk it over, and name {title}.",
                avalon="Evil players, talk it over, and name {title}.",
                title=sought,
            )
        ),
    ]
    if role := assassination.chosen_assassin(options):
        lines.append(
            Line(msg("{title:capital} has the last word.", title=options.terms[role].phrase))
        )
    if scribe:
        lines.append(Line(msg("{name}, enter their choice.", name=who(scribe))))
    else:
        lines.append(Line(msg("Every spy must enter that name on their screen.")))

    def brief(live: Live) -> Parts:
        if scribe:
            return Nameplate(scribe), *live.picking(
                msg_in("before a name", "Spies name", avalon="Evil names"), count
            )
        return Headline(msg("Last chance")), Note(msg("The spies confer", avalon="Evil confers"))

    eyebrow = msg("The spies’ last chance")
    return Moment(
        question,
        (Text(msg("The spies talk it over, and name one player.")),) if sought == TITLE else (),
        tuple(lines[again:]),
        brief,
        eyebrow=eyebrow,
        style=Style.TITLE,
        choices=ARGUED,
        own=asking(eyebrow, question, msg("Enter the spies’ choice.")),
    )


def was_commander(seat: Seat) -> Message:
    return msg("{name} was {title}.", name=who(seat), title=TITLE)


def was_assassin(shot: assassination.ShotRecalled) -> Message | None:
    return msg("{name} was the Assassin.", name=who(shot.assassin)) if shot.assassin else None


def recalled(shot: assassination.ShotRecalled) -> Moment:
    named, shooter = msg("The spies named {name}.", name=who(shot.named)), was_assassin(shot)
    # The table has already heard who was named, and whether they were right.
    if shot.assassin:
        said = Line(msg("{name} took the shot.", name=who(shot.assassin)), sound=Sound.SHOT)
    else:
        said = Line(named, 0.8, sound=Sound.SHOT, silent=True)
    brief = sentences(
        msg("The right target.") if shot.hit else msg("The wrong person."),
        msg("Named by {name}.", name=who(shot.assassin)) if shot.assassin else None,
    )
    report = sentences(shooter, was_commander(shot.commander) if shot.commander else None)
    return Moment(
        found(shot.hit),
        (LineUp((shot.named,)), Text(report)),
        (said,),
        (Poster(Drawing.SIGHTS, (shot.named,), brief, good=not shot.hit),),
        eyebrow=named,
        icon=CROSSHAIR,
        good=not shot.hit,
        setting=Setting.SHOT,
        band=Heading(msg("Assassination")),
    )


def ending(outcome: Outcome, told: Sequence[Event], options: Options) -> Ending | None:
    """How an assassination ended the game. It names the Assassin once the unmasking has."""
    recalls = [was_assassin(each) for each in told if isinstance(each, assassination.ShotRecalled)]
    for shot in (each for each in told if isinstance(each, assassination.ShotFired)):
        name = who(shot.seat)
        if shot.hit:
            text = msg("The spies named {name}, and found {commander}.", name=name, commander=TITLE)
            return Ending(sentences(text, *recalls), msg("By assassination"))
        text = msg(
            "Three missions were completed. The spies named {name}, who was not {commander}.",
            name=name,
            commander=TITLE,
        )
        return Ending(sentences(text, *recalls))
    return None


def goal(side: Side, role: Role | None, options: Options) -> Message | None:
    if Character.COMMANDER not in options.characters or role == LOVER:
        return None
    if role == Character.COMMANDER:
        return msg(
            "Complete three missions. If the spies find you, you lose.",
            avalon="Complete three quests. If Evil finds you, you lose.",
        )
    if side is Side.SPIES:
        quarries = [TITLE]
        if LOVERS_CHOSEN in options["characters"]:
            quarries.append(options.terms[LOVERS_CHOSEN].phrase)
        sought = listed(quarries, "or")
        return msg("Sabotage three missions, or find {commander} at the end.", commander=sought)
    return msg("Complete three missions, and keep {commander} hidden.", commander=TITLE)


def shown_as_commanders(seats: Sequence[Seat]) -> Message:
    if len(seats) > 1:
        return msg("One is {commander}, one is false: {names}", commander=TITLE, names=names(seats))
    return msg("As {commander}: {names}", commander=TITLE, names=names(seats))
