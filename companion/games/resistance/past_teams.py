"""The record for a table on pads, a team at a time: who led, who went, the vote and the Fails."""

from companion.games.resistance import phrases
from companion.games.resistance.board import Board
from companion.games.resistance.claims import talk
from companion.games.resistance.events import TeamProposed
from companion.games.resistance.house_rules import UNVOTED
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card
from companion.games.resistance.proposal import Proposal
from companion.messages import Message, msg, msg_in, names, plural, sentences, who
from companion.moments.lines import Line
from companion.moments.moment import Moment, roster
from companion.moments.parts import NO, YES, Credits, Heading, Headline, Note, Part
from companion.moments.talk import Topic
from companion.script import Play


def past_teams(play: Play[Board], proposals: list[Proposal]) -> tuple[Moment, ...]:
    """A page for each team, look and claim, newest first. Empty before any vote, look or claim."""
    claims = [(topic.at - 0.5, past_claim(topic)) for topic in talk(play).shown]
    if not (claims or any(each.tally for each in proposals)):
        return ()
    places = (at for at, event in enumerate(play.events) if isinstance(event, TeamProposed))
    teams = zip(places, (past_team(each, play.board.options) for each in proposals), strict=False)
    pages: list[tuple[float, Moment]] = [*teams, *claims]
    return tuple(page for _, page in sorted(pages, key=lambda each: -each[0]))


def past_claim(topic: Topic) -> Moment:
    title = msg("Look {number}", number=topic.look) if topic.look else msg("A claim")
    changed = (msg_in("a claim", "Changed"),) if topic.revised else ()
    said = Headline(topic.said.label) if topic.said else Note(msg("Said nothing"))
    by = msg_in("before a name", "Seen by") if topic.look else msg_in("before a name", "Made by")
    about = [Note(msg_in("before a name", "About"), topic.target)] if topic.target else []
    return Moment(
        title,
        lines=(Line(topic.sentence),),
        brief=(Note(by, topic.seat), *about, said),
        band=Heading(title, changed),
    )


def past_team(team: Proposal, options: Options) -> Moment:
    terms, led = options.terms, Note(msg_in("before a name", "Led by"), team.leader)
    said: list[Message | None] = [msg("The team: {names}.", names=names(team.team))]
    for mark, seat in team.marks.items():
        said.append(msg("{award}: {names}.", award=terms[mark].title, names=who(seat)))
    if team.approved is not None:
        twists = (msg("{title}.", title=terms[twist].title) for twist in team.twists)
        split = phrases.how_it_split(team.tally) if team.tally else UNVOTED
        said += split, result(team), *twists
    else:
        said.append(msg("The vote is still open."))
    extras = *phrases.titles(team.twists, options), *phrases.marked(team.marks.items(), options)
    return Moment(
        msg("Mission {mission:words}, led by {name}", mission=team.mission, name=who(team.leader)),
        lines=(Line(sentences(*said)),),
        brief=(led, roster(team.team), vote(team), *extras),
        band=heading(team),
    )


def heading(team: Proposal) -> Heading:
    mission = phrases.mission_title(team.mission)
    if team.result:
        good = team.result == Card.SUCCESS
        fails = plural("{count} Fail", "{count} Fails", team.fails or 0)
        return Heading(phrases.RESULTS[good], (mission, fails), good)
    asides = mission, msg("Team {number}", number=team.attempt)
    if not team.tally:
        return Heading(msg("No vote") if team.unvoted else msg("Proposed"), asides)
    verdict = msg("Thrown out") if team.vetoed else phrases.approval(team.tally.approved)
    return Heading(verdict, asides)


def vote(team: Proposal) -> Part:
    if not (tally := team.tally):
        return Note(msg("No vote") if team.unvoted else msg("Not yet voted on"))
    if tally.approved and tally.rejected_by:
        return Credits(msg("{no} against", no=tally.reject), tally.rejected_by, NO, most_lines=2)
    if not tally.approved and tally.approved_by:
        return Credits(msg("{yes} for", yes=tally.approve), tally.approved_by, YES, most_lines=2)
    return Note(msg("{yes} for, {no} against", yes=tally.approve, no=tally.reject))


def result(team: Proposal) -> Message | None:
    if team.unvoted and not team.result:
        return None
    if not team.approved:
        return msg("Rejected.")
    if not team.result:
        return msg("Approved, then thrown out.") if team.vetoed else msg("Approved.")
    outcome = msg("Mission complete.") if team.result == Card.SUCCESS else msg("Sabotaged.")
    return sentences(outcome, phrases.fail_cards(team.fails) if team.fails else None)
