"""The rules in a minute: one round, acted out with the players' own names."""

from collections.abc import Iterator
from enum import StrEnum, auto

from companion.games.resistance import phrases
from companion.games.resistance.board import (
    MAX_REJECTIONS,
    MISSIONS_TO_WIN,
    TEAM_SIZES,
    Tally,
    Team,
    fails_needed,
)
from companion.games.resistance.house_rules import NO_VOTE, TEAM_GOES, fifth_team_goes
from companion.games.resistance.module import in_play
from companion.games.resistance.night import who_sees_whom
from companion.games.resistance.options import SPIES, Options, Votes
from companion.games.resistance.pieces import Card
from companion.messages import Message, Seat, msg, msg_in, names, plural, who
from companion.moments.figures import Count, Figure, LineUp, Mark, SeatRow, Strikes
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment, Setting, roster
from companion.moments.parts import (
    Band,
    Drawing,
    Heading,
    Nameplate,
    Note,
    Parts,
    Poster,
    Round,
    Stamp,
    Tracks,
)
from companion.script import Event

VOTING = {
    Votes.ANONYMOUS: msg("Everyone votes on the team in secret, and I announce the count."),
    Votes.OPEN: msg("Everyone votes on the team, and I announce who voted how."),
    Votes.TOKENS: msg("Everyone votes on the team with a token, and the leader enters the count."),
}


class Topic(StrEnum):
    SPIES = auto()
    NIGHT = auto()
    TEAM = auto()
    VOTE = auto()
    REJECTIONS = auto()
    CARDS = auto()
    PILE = auto()
    ARGUMENT = auto()
    WINNING = auto()
    EXTRAS = auto()
    END = auto()


class LessonStep(Event, tag="lesson_step", frozen=True):
    """The same made-up round in every step. It depends on nothing but the number of players."""

    topic: Topic
    players: int
    spies: tuple[Seat, ...]
    leader: Seat
    team: Team
    tally: Tally
    cards: tuple[Card, ...]
    """The pile, as it is turned."""


def lesson(players: int) -> list[LessonStep]:
    size = TEAM_SIZES[players][0]
    team = tuple(range(1, size + 1))
    spies = (size, *range(players - SPIES[players] + 2, players + 1))
    majority = tuple(range(1, players // 2 + 2))
    tally = Tally(len(majority), players - len(majority), majority)
    cards = (*[Card.SUCCESS] * (size - 1), Card.FAIL)
    return [LessonStep(topic, players, spies, 1, team, tally, cards) for topic in Topic]


def describe(step: LessonStep, options: Options) -> Moment:
    """A step of the lesson, drawn with the same figures as a real game."""
    topic, (headline, figures, brief) = step.topic, acted_out(step, options)
    return Moment(
        headline,
        figures,
        tuple(lines(step, options)),
        brief,
        eyebrow=msg("The practice is over") if topic is Topic.END else msg("A practice round"),
        setting=Setting.NIGHT if topic is Topic.NIGHT else Setting.DAY,
        band=band(step, options),
        seating=seating(step),
    )


def acted_out(step: LessonStep, options: Options) -> tuple[Message, tuple[Figure, ...], Parts]:
    team, spies = step.team, step.spies
    match step.topic:
        case Topic.SPIES:
            title = plural(
                "{count} spy", "{count} spies", len(spies), avalon=("{count} Evil", "{count} Evil")
            )
            poster = Poster(Drawing.SPY, title, msg("For practice:"), spies, good=False)
            return (
                msg("Some of you are spies", avalon="Some of you are evil"),
                (LineUp(spies, spies),),
                (poster,),
            )
        case Topic.NIGHT:
            poster = Poster(Drawing.EYE, msg("Night"), msg("Roles stay secret"))
            return msg("The game begins at night"), (), (poster,)
        case Topic.TEAM:
            leads = Note(msg_in("under a name", "Leads, and chooses"))
            brief: Parts = Nameplate(step.leader), leads, roster(team)
            return msg("The leader chooses a team"), (LineUp(team),), brief
        case Topic.VOTE:
            count = Count(step.tally.approve, step.tally.reject)
            brief = phrases.score(step.tally), Stamp(phrases.approval(True), True)
            return msg("Everyone votes on it"), (count,), brief
        case Topic.REJECTIONS if fifth_team_goes(options):
            poster = Poster(Drawing.WARNING, msg("No vote"), TEAM_GOES)
            return TEAM_GOES, (Strikes(MAX_REJECTIONS - 1),), (poster,)
        case Topic.REJECTIONS:
            rule = msg("rejected in a row, and the spies win")
            poster = Poster(Drawing.WARNING, msg("5 teams"), rule, good=False)
            return msg("Five rejections, and the spies win"), (Strikes(MAX_REJECTIONS),), (poster,)
        case Topic.CARDS:
            cards = phrases.spread((), len(team), options)
            note = Note(msg("Only a spy may Fail", avalon="Only Evil may Fail"))
            return msg("The team plays secret cards"), (cards,), (cards, note)
        case Topic.PILE:
            cards, note = (
                phrases.spread(step.cards, len(team), options),
                Note(msg("One Fail sabotages")),
            )
            return msg("One Fail sabotages the mission"), (cards,), (cards, note)
        case Topic.ARGUMENT:
            poster = Poster(Drawing.QUARREL, msg("Who?"), msg("One is lying:"), team)
            return msg("Who played it?"), (LineUp(team),), (poster,)
        case Topic.WINNING:
            rule = msg("The first side to three wins")
            wins = (
                phrases.results([Card.SUCCESS] * MISSIONS_TO_WIN, msg("The Resistance wins")),
                phrases.results([Card.FAIL] * MISSIONS_TO_WIN, msg("The spies win")),
            )
            poster = Poster(Drawing.SUNRISE, msg("Best of 5"), rule, good=True)
            return msg("Three missions win the game"), wins, (poster,)
        case Topic.EXTRAS:
            return msg("Trust no one"), (), (Poster(Drawing.MASK, msg("Good\nluck")),)
        case Topic.END:
            poster = Poster(Drawing.SUNRISE, msg("Real game"), msg("The practice is over"))
            return msg("Now for the real game"), (), (poster,)


def band(step: LessonStep, options: Options) -> Band:
    if step.topic not in (Topic.REJECTIONS, Topic.WINNING):
        place = msg("{at}/{last}", at=list(Topic).index(step.topic) + 1, last=len(Topic))
        return Heading(msg("Lesson"), (place,))
    played = step.topic is Topic.WINNING
    rounds = tuple(
        Round(str(size), at % 2 == 1 if played else None, False, fails_needed(step.players, at) > 1)
        for at, size in enumerate(TEAM_SIZES[step.players], 1)
    )
    most = MAX_REJECTIONS - fifth_team_goes(options)
    return Tracks(rounds, 0 if played else most, MAX_REJECTIONS)


def seating(step: LessonStep) -> SeatRow:
    match step.topic:
        case Topic.SPIES | Topic.NIGHT:
            return phrases.sides_shown(dict.fromkeys(step.spies, False))
        case Topic.REJECTIONS:
            return SeatRow(step.leader + 1)
        case Topic.VOTE:
            return SeatRow(step.leader, team=step.team, marks=phrases.ballots(step.tally))
        case Topic.ARGUMENT:
            denials = dict.fromkeys(step.team, Mark(msg("Not me")))
            return SeatRow(step.leader, team=step.team, marks=denials)
        case Topic.TEAM | Topic.CARDS | Topic.PILE:
            return SeatRow(step.leader, team=step.team)
    return SeatRow()


def lines(step: LessonStep, options: Options) -> Iterator[Line]:
    match step.topic:
        case Topic.SPIES:
            yield Line(
                msg(
                    "You are the Resistance, but {spies:words} of you are spies.",
                    avalon="You serve King Arthur, but {spies:words} of you are evil.",
                    spies=len(step.spies),
                )
            )
            yield Line(msg("For practice, say they are: {names}.", names=names(step.spies)), 0.4)
        case Topic.NIGHT if any(sight.for_spies for sight in who_sees_whom(step.players, options)):
            yield Line(msg("The spies know each other. Nobody else knows anyone."), 0.4)
        case Topic.NIGHT:
            yield Line(msg("Nobody knows who they are, not even the other spies."), 0.4)
        case Topic.TEAM:
            yield Line(
                msg("{name} leads the first mission, and chooses a team.", name=who(step.leader))
            )
            yield Line(msg("The team: {names}.", names=names(step.team)), 0.4)
        case Topic.VOTE:
            yield Line(VOTING[options.votes])
            yield Line(msg("It takes more than half to approve."), 0.4, sound=Sound.TALLY)
        case Topic.REJECTIONS:
            yield Line(msg("Otherwise, the next player leads."))
            lost = msg("If five teams in a row are rejected, the spies win.")
            yield Line(NO_VOTE if fifth_team_goes(options) else lost, 0.4)
        case Topic.CARDS:
            yield Line(msg("Each player on the team plays a secret card."))
            yield Line(
                msg("The Resistance must play Success. A spy may play Success, or Fail."), 0.4
            )
        case Topic.PILE:
            text = msg("I shuffle the cards. A single Fail sabotages the mission.")
            yield Line(text, 0.4, sound=Sound.SHUFFLE)
            if fails_needed(step.players, mission=4) > 1:
                yield Line(msg("Only the fourth mission takes two."))
        case Topic.ARGUMENT:
            yield Line(msg("Someone on that team is a spy, and all of them will deny it."), 0.6)
        case Topic.WINNING:
            yield Line(msg("Three complete missions win the game for the Resistance."))
            yield Line(msg("Three sabotaged missions win it for the spies."), 0.4)
        case Topic.EXTRAS:
            yield from (
                phrases.explain(options.terms[character]) for character in options.characters
            )
            for module in in_play(options):
                yield from module.lesson(options)
            yield Line(msg("So argue, accuse, and lie if you must. Good luck."), 0.6)
        case Topic.END:
            yield Line(msg("The practice is over, and those spies were made up."), sound=Sound.DRUM)
            yield Line(msg("From here on, it is the real game."), 1)
