"""A frame for each step of the lesson, made of what a real game will show."""

from dataclasses import replace
from typing import assert_never

from companion.games.resistance.board import MAX_REJECTIONS, MISSIONS, TEAM_SIZES, fails_needed
from companion.games.resistance.lesson import Topic
from companion.games.resistance.pieces import Card
from companion.messages import msg, msg_in, plural
from companion.script import Facts
from hardware.display.frame import (
    Cards,
    Drawing,
    Frame,
    Heading,
    Nameplate,
    Note,
    Parts,
    Poster,
    Roster,
    Round,
    Score,
    Stamp,
    Tracks,
)
from hardware.display.games.resistance.base_game import AGAINST, FOR

CLOSE_GAME = True, False, True, False, True


def step(told: Facts) -> Frame:
    topic, players = Topic(told["topic"]), told["players"]
    rounds = tuple(
        Round(str(size), None, False, fails_needed(players, mission) > 1)
        for mission, size in zip(MISSIONS, TEAM_SIZES[players], strict=True)
    )
    if topic is Topic.REJECTIONS:
        return Frame(Tracks(rounds, MAX_REJECTIONS, MAX_REJECTIONS), acted_out(topic, told))
    if topic is Topic.WINNING:
        played = tuple(replace(r, won=won) for r, won in zip(rounds, CLOSE_GAME, strict=True))
        return Frame(Tracks(played, 0, MAX_REJECTIONS), acted_out(topic, told))
    place = msg("{at}/{last}", at=list(Topic).index(topic) + 1, last=len(Topic))
    return Frame(Heading(msg("Lesson"), (place,)), acted_out(topic, told))


def acted_out(topic: Topic, told: Facts) -> Parts:
    team, spies = tuple(told["team"]), tuple(told["spies"])
    match topic:
        case Topic.SPIES:
            title = plural("{count} spy", "{count} spies", len(spies))
            return (Poster(Drawing.SPY, title, msg("For practice:"), spies, good=False),)
        case Topic.NIGHT:
            return (Poster(Drawing.EYE, msg("Night"), msg("Roles stay secret")),)
        case Topic.TEAM:
            leads = Note(msg_in("under a name", "Leads, and chooses"))
            return Nameplate(told["leader"]), leads, Roster(team, len(team))
        case Topic.VOTE:
            yes = len(told["approved_by"])
            score = Score(((yes, FOR), (told["players"] - yes, AGAINST)))
            return score, Stamp(msg("Approved"), True)
        case Topic.REJECTIONS:
            rule = msg("rejected in a row, and the spies win")
            return (Poster(Drawing.WARNING, msg("5 teams"), rule, good=False),)
        case Topic.CARDS:
            return Cards((None,) * len(team)), Note(msg("Only a spy may Fail"))
        case Topic.PILE:
            faces = tuple(card == Card.SUCCESS for card in told["cards"])
            return Cards(faces), Note(msg("One Fail sabotages"))
        case Topic.ARGUMENT:
            return (Poster(Drawing.QUARREL, msg("Who?"), msg("One is lying:"), team),)
        case Topic.WINNING:
            rule = msg("The first side to three wins")
            return (Poster(Drawing.SUNRISE, msg("Best of 5"), rule, good=True),)
        case Topic.EXTRAS:
            return (Poster(Drawing.MASK, msg("Good\nluck")),)
        case Topic.END:
            return (Poster(Drawing.SUNRISE, msg("Real game"), msg("The practice is over")),)
    assert_never(topic)
