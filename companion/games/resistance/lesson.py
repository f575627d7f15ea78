"""The rules in a minute: one round, acted out with the players' own names."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from companion.games.resistance.board import TEAM_SIZES, Team, fails_needed
from companion.games.resistance.options import SPIES, Options, Votes
from companion.games.resistance.pieces import Card
from companion.games.resistance.sights import who_sees_whom
from companion.script import Event, Line, Seat, Sound, Term, listed, msg, who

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


@dataclass(frozen=True)
class LessonStep(Event, name="lesson_step"):
    """The same made-up round in every step. It depends on nothing but the number of players."""

    topic: Topic
    players: int
    spies: tuple[Seat, ...]
    leader: Seat
    team: Team
    approved_by: tuple[Seat, ...]
    cards: tuple[Card, ...]
    """The pile, as it is turned."""


def lesson(players: int) -> list[LessonStep]:
    size = TEAM_SIZES[players][0]
    team = tuple(range(1, size + 1))
    spies = (size, *range(players - SPIES[players] + 2, players + 1))
    majority = tuple(range(1, players // 2 + 2))
    cards = (*[Card.SUCCESS] * (size - 1), Card.FAIL)
    return [LessonStep(topic, players, spies, 1, team, majority, cards) for topic in Topic]


def lines(step: Event, options: Options) -> Iterator[Line]:
    if not isinstance(step, LessonStep):
        return
    match step.topic:
        case Topic.SPIES:
            yield Line(
                msg(
                    "You are the Resistance, but {spies:words} of you are spies.",
                    spies=len(step.spies),
                )
            )
            yield Line(
                msg("For practice, say they are: {names}.", names=listed(map(who, step.spies))), 0.4
            )
        case Topic.NIGHT if any(sight.for_spies for sight in who_sees_whom(step.players, options)):
            yield Line(msg("The spies know each other. Nobody else knows anyone."), 0.4)
        case Topic.NIGHT:
            yield Line(msg("Nobody knows who they are, not even the other spies."), 0.4)
        case Topic.TEAM:
            yield Line(
                msg("{name} leads the first mission, and chooses a team.", name=who(step.leader))
            )
            yield Line(msg("The team: {names}.", names=listed(map(who, step.team))), 0.4)
        case Topic.VOTE:
            yield Line(VOTING[options.votes])
            yield Line(msg("It takes more than half to approve."), 0.4, sound=Sound.TALLY)
        case Topic.REJECTIONS:
            yield Line(msg("Otherwise, the next player leads."))
            yield Line(msg("If five teams in a row are rejected, the spies win."), 0.4)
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
            yield from (explain(options.terms[character]) for character in options.characters)
            for module in options.in_play:
                yield from module.lesson(options)
            yield Line(msg("So argue, accuse, and lie if you must. Good luck."), 0.6)
        case Topic.END:
            yield Line(msg("The practice is over, and those spies were made up."), sound=Sound.DRUM)
            yield Line(msg("From here on, it is the real game."), 1)


def explain(term: Term) -> Line:
    return Line(msg("{title:capital}. {rule}", title=term.phrase, rule=term.explanation))
