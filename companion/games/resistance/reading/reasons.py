"""What a stand-in says of its choice. Nothing secret is passed in, so its words cannot tell."""

from collections.abc import Iterator, Sequence
from random import Random

from companion.games.resistance.board import MAX_REJECTIONS, Team
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.story import completed, sabotaged
from companion.messages import Message, Seat, msg, who

BEST_FEW = 2
"""Facts are listed strongest first, and one of the first few is said."""


def for_leading(team: Team, seat: Seat, past: Sequence[Proposal], words: Random) -> Message:
    others = words.sample([s for s in team if s != seat], len(team) - (seat in team))
    missions = [each for each in past if each.result]
    if not missions:
        return words.choice(
            (
                msg("No mission has been played. We have to start somewhere."),
                msg("{name} has a clean record. So has everyone.", name=who(others[0])),
            )
        )
    left_out = {s for each in missions for s in each.team} - {seat, *team}
    facts = [*in_favour(team, others, missions)]
    facts[1:1] = (
        msg("I left out {name}, who was on both sabotaged missions.", name=who(other))
        for other in on_both(sorted(left_out), missions)
    )
    for other in others:
        if not any(other in each.team for each in missions):
            facts.append(msg("{name} has not been on a mission yet.", name=who(other)))
    fallback = msg("{name} has been on a mission before.", name=who(others[0]))
    return words.choice(facts[:BEST_FEW] or [fallback])


def for_voting(
    approves: bool, seat: Seat, past: Sequence[Proposal], words: Random
) -> Message | None:
    """A reason for a vote on the latest team, or None if no public fact supports it."""
    team, missions = past[-1].team, [each for each in past if each.result]
    others = words.sample([s for s in team if s != seat], len(team) - (seat in team))
    if approves and past[-1].attempt == MAX_REJECTIONS:
        return msg("It was the fifth team.")
    if approves:
        facts = [*in_favour(team, others, missions)]
        facts += [msg("I was picked for that team.")] * (seat in team and seat != past[-1].leader)
    else:
        facts = [*against(others, missions)]
        facts += [msg("I was left off that team.")] * (seat not in team)
    return words.choice(facts[:BEST_FEW]) if facts else None


def in_favour(
    team: Team, others: Sequence[Seat], missions: Sequence[Proposal]
) -> Iterator[Message]:
    stained = {seat for each in sabotaged(missions) for seat in each.team}
    if any(set(each.team) == set(team) and not each.fails for each in missions):
        yield msg("The same team has completed a mission.")
    if stained and stained.isdisjoint(team):
        yield msg("Nobody on the team has been on a sabotaged mission.")
    for other in others:
        went = [each.mission for each in completed(missions) if other in each.team]
        if went and other not in stained:
            yield msg(
                "{name} was on mission {mission:words}, and it succeeded.",
                name=who(other),
                mission=went[-1],
            )


def against(others: Sequence[Seat], missions: Sequence[Proposal]) -> Iterator[Message]:
    twice = on_both(others, missions)
    for other in twice:
        yield msg("{name} was on both sabotaged missions.", name=who(other))
    for each in reversed(sabotaged(missions)):
        for other in (seat for seat in others if seat in each.team and seat not in twice):
            yield msg(
                "{name} was on mission {mission:words}, and it was sabotaged.",
                name=who(other),
                mission=each.mission,
            )


def on_both(seats: Sequence[Seat], missions: Sequence[Proposal]) -> list[Seat]:
    lost = sabotaged(missions)
    return [seat for seat in seats if len(lost) == 2 and all(seat in each.team for each in lost)]
