"""What the narrator says in a game of The Resistance."""

from collections.abc import Iterator

from companion.games.resistance import events
from companion.games.resistance.board import MAX_REJECTIONS, OpenTally, Tally
from companion.games.resistance.lesson import teach
from companion.games.resistance.options import Roles, Votes
from companion.games.resistance.pieces import Card, Side, titles
from companion.games.resistance.reveal import night_lines
from companion.games.resistance.variants import (
    assassination,
    check_in,
    inquisitor,
    looks,
    targeting,
)
from companion.games.resistance.variants.plots import lines as plots
from companion.script import Event, Line, Sound, capital, listed, number, who

VOTING = {
    Votes.ANONYMOUS: "Votes are anonymous.",
    Votes.OPEN: "Votes are open.",
    Votes.TOKENS: "Vote with the tokens from the box.",
}
VARIANTS = {
    "targeting": "The leader chooses each mission.",
    "blind_spies": "The spies will not know each other.",
    "plots": "Plot cards are in play.",
}
CARD_SOUNDS = {Card.SUCCESS: Sound.CARD, Card.FAIL: Sound.BAD_CARD}


def lines(event: Event) -> Iterator[Line]:
    match event:
        case events.Lesson():
            yield from teach(event)
        case events.GameBegan():
            yield from briefing(event)
        case events.NightFell(options):
            yield from night_lines(options)
        case events.TeamWanted():
            yield from call_for_team(event)
        case events.TeamProposed(team=team):
            names = listed(map(who, team))
            yield Line(f"The team: {names}.", also=(f"Proposed: {names}.",), brief=f"{names}.")
        case events.VoteOpened(rejections) if rejections == MAX_REJECTIONS - 1:
            yield Line("This is the last chance. Vote now.")
        case events.VoteOpened():
            yield Line("Vote now.", also=("Cast your votes.", "Approve, or reject."))
        case events.TokensWanted(leader):
            yield Line(f"Show your tokens. {who(leader)}, count the votes in favour.")
        case events.VotesIn():
            yield Line("The votes are in.", 0.8, also=("I have all the votes.",), flourish=True)
        case events.VoteCounted(tally, approved):
            yield from count(tally)
            verdict = "approved" if approved else "rejected"
            yield Line(f"The team is {verdict}.", 0.5, trailing=True)
        case events.CardsWanted():
            yield Line("Team, play your cards.", also=("Team, choose your cards.",))
        case events.CardsTurned(cards=()):
            shuffled = "The cards are in, and shuffled."
            yield Line(shuffled, 0.8, also=("I have shuffled the cards.",), flourish=True)
        case events.CardsTurned(cards):
            yield Line(f"{cards[-1].capitalize()}.", 0.1, brief="", sound=CARD_SOUNDS[cards[-1]])
        case events.MissionEnded():
            yield from report(event)
        case events.GameEnded(winner, reason):
            if reason is events.Reason.REJECTIONS:
                yield Line("Five teams were rejected.")
            if winner is Side.SPIES:
                yield Line("The game is over, and the spies win.", sound=Sound.DEFEAT)
            else:
                yield Line("The game is over, and the Resistance wins.", sound=Sound.VICTORY)
            yield Line("The debrief is sealed. It shows every role, vote and card.", flourish=True)
        case _:
            for variant in (assassination, check_in, inquisitor, looks, plots, targeting):
                yield from variant.lines(event)


def briefing(game: events.GameBegan) -> Iterator[Line]:
    loyal, spies = number(game.players - game.spy_count), number(game.spy_count)
    yield Line(f"{number(game.players).capitalize()} players: {loyal} Resistance, {spies} spies.")
    options, title = game.options, titles(game.options.avalon_names)
    yield from (Line(f"{capital(title[each])} is in play.") for each in options.characters)
    yield from (Line(text) for name, text in VARIANTS.items() if getattr(options, name))
    if options.inquisitor:
        yield Line(f"{capital(title['inquisitor'])} is in play.")
    if options.roles is Roles.BOX:
        yield Line("Deal the role cards from the box.")
    else:
        yield Line("Your role is on your screen.")
    yield Line(VOTING[options.votes])
    if not options.checks_in:
        yield Line("Look at your role in secret, then press when you are ready.")


def call_for_team(call: events.TeamWanted) -> Iterator[Line]:
    if not call.rejections:
        yield Line(f"Mission {number(call.mission)}.")
        if call.fails_needed > 1:
            yield Line("It takes two fail cards to stop this mission.")
    if call.rejections == MAX_REJECTIONS - 1:
        yield Line("If this team is rejected, the spies win.", sound=Sound.WARNING)
    leader, choose = who(call.leader), f"Choose {number(call.size, 'player')}."
    yield Line(f"{leader}, you lead. {choose}", also=(f"{leader}, it is your turn. {choose}",))


def count(tally: Tally) -> Iterator[Line]:
    if not tally.approve or not tally.reject:
        yield Line("All in favour." if tally.approve else "All against.", sound=Sound.TALLY)
        return
    approve, reject = number(tally.approve).capitalize(), number(tally.reject).capitalize()
    yield Line(f"{approve} in favour. {reject} against.", sound=Sound.TALLY)
    if isinstance(tally, OpenTally):
        yield Line(f"In favour: {listed(map(who, tally.approved_by))}.")


def report(mission: events.MissionEnded) -> Iterator[Line]:
    if mission.result is Card.FAIL:
        yield Line("The mission fails.", brief="Failure.", sound=Sound.FAILURE)
    else:
        yield Line("The mission succeeds.", brief="Success.", sound=Sound.SUCCESS)
    if mission.fails:
        yield Line(f"{number(mission.fails, 'fail card').capitalize()}.", 0.3, trailing=True)
