"""What the narrator says in a game of The Resistance."""

from collections.abc import Iterator

from companion.games.resistance import events
from companion.games.resistance.board import Card, OpenTally, Side, Tally
from companion.games.resistance.options import Roles, Votes
from companion.script import Event, Line, listed, number, who

VOTING = {
    Votes.ANONYMOUS: "Votes are anonymous.",
    Votes.OPEN: "Votes are open.",
    Votes.TOKENS: "Vote with the tokens from the box.",
}


def lines(event: Event) -> Iterator[Line]:
    match event:
        case events.GameBegan():
            yield from briefing(event)
        case events.NightFell():
            yield Line("Everyone, close your eyes.", wait=2)
            yield Line("Spies, open your eyes, and find each other.", wait=5)
            yield Line("Spies, close your eyes.", wait=2)
            yield Line("Everyone, open your eyes.", wait=1)
        case events.TeamWanted(mission, leader, size, rejections):
            if not rejections:
                yield Line(f"Mission {number(mission)}.")
            yield Line(f"{who(leader)}, you lead. Choose {number(size, 'player')}.")
        case events.TeamProposed(team=team):
            yield Line(f"The team is {listed(map(who, team))}.")
        case events.VoteOpened():
            yield Line("Vote now.")
        case events.TokensWanted(leader):
            yield Line(f"Show your tokens. {who(leader)}, enter how many approve.")
        case events.VotesIn():
            yield Line("The votes are in.", wait=0.8, flourish=True)
        case events.VoteCounted(tally, approved):
            yield from count(tally)
            yield Line("The team is approved." if approved else "The team is rejected.")
        case events.CardsWanted():
            yield Line("Team, play your cards.")
        case events.CardsTurned(cards=()):
            yield Line("The cards are in, and shuffled.", wait=0.8, flourish=True)
        case events.CardsTurned(cards):
            yield Line(f"{cards[-1].capitalize()}.", wait=0.3)
        case events.MissionEnded(result=result):
            yield Line("The mission succeeds." if result is Card.SUCCESS else "The mission fails.")
        case events.GameEnded(winner, reason):
            if reason is events.Reason.REJECTIONS:
                yield Line("Five teams rejected.")
            yield Line("The spies win." if winner is Side.SPIES else "The Resistance wins.")


def briefing(game: events.GameBegan) -> Iterator[Line]:
    loyal, spies = number(game.players - game.spy_count), number(game.spy_count)
    yield Line(f"{number(game.players).capitalize()} players: {loyal} Resistance, {spies} spies.")
    if game.roles is Roles.BOX:
        yield Line("Deal the role cards from the box.")
    else:
        yield Line("Your role is on your screen.")
    yield Line(VOTING[game.votes])
    yield Line("Look at your role in secret, then press when you are ready.")


def count(tally: Tally) -> Iterator[Line]:
    if not tally.approve or not tally.reject:
        yield Line("All in favour." if tally.approve else "All against.")
        return
    approve, reject = number(tally.approve).capitalize(), number(tally.reject).capitalize()
    yield Line(f"{approve} in favour. {reject} against.")
    if isinstance(tally, OpenTally):
        yield Line(f"In favour: {listed(map(who, tally.approved_by))}.")
