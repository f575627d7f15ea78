"""What the narrator says in a game of The Resistance."""

from collections.abc import Iterator

from companion.games.resistance import check_in, events, looks
from companion.games.resistance.board import MAX_REJECTIONS, OpenTally, Tally
from companion.games.resistance.lesson import teach
from companion.games.resistance.night import night_lines
from companion.games.resistance.options import Options, Roles, Votes
from companion.games.resistance.pieces import Card, Side
from companion.script import ONLY_SOUND, Event, Line, Sound, listed, msg, plural, sentences, who

VOTING = {
    Votes.ANONYMOUS: msg("Votes are anonymous."),
    Votes.OPEN: msg("Votes are open."),
    Votes.TOKENS: msg("Vote with the tokens from the box."),
}


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case events.Lesson(players):
            yield from teach(players, options)
        case events.GameBegan():
            yield from briefing(event)
        case events.NightFell():
            yield from night_lines(options)
        case events.TeamWanted():
            yield from call_for_team(event)
        case events.TeamProposed(team=team):
            names = listed(map(who, team))
            yield Line(
                msg("The team: {names}.", names=names),
                also=(msg("Proposed: {names}.", names=names),),
                brief=msg("{names}.", names=names),
            )
        case events.VoteOpened(rejections) if rejections == MAX_REJECTIONS - 1:
            yield Line(msg("This is the last chance. Vote now."))
        case events.VoteOpened():
            yield Line(msg("Vote now."), also=(msg("Cast your votes."), msg("Approve, or reject.")))
        case events.TokensWanted(leader):
            yield Line(
                msg("Show your tokens. {name}, count the votes in favour.", name=who(leader))
            )
        case events.VotesIn():
            also = (msg("I have all the votes."),)
            yield Line(msg("The votes are in."), 0.8, also=also, flourish=True)
        case events.VoteCounted(tally, approved):
            yield from count(tally)
            verdict = msg("The team is approved.") if approved else msg("The team is rejected.")
            yield Line(verdict, 0.5, trailing=True)
        case events.CardsWanted():
            yield Line(msg("Team, play your cards."), also=(msg("Team, choose your cards."),))
        case events.CardsTurned(cards=()):
            also = (msg("I have shuffled the cards."),)
            yield Line(msg("The cards are in, and shuffled."), 0.8, also=also, flourish=True)
        case events.CardsTurned([*_, card]):
            sound = Sound.CARD if card == Card.SUCCESS else Sound.BAD_CARD
            called = msg("{card}.", card=options.terms[card].title)
            yield Line(called, 0.1, brief=ONLY_SOUND, sound=sound)
        case events.MissionEnded():
            yield from report(event)
        case events.GameEnded():
            yield from ending(event)
        case _:
            yield from check_in.lines(event)
            yield from looks.lines(event)
            for module in options.in_play:
                yield from module.lines(event, options)


def briefing(game: events.GameBegan) -> Iterator[Line]:
    options = game.options
    yield Line(
        msg(
            "{players:Words} players: {loyal:words} Resistance, {spies:words} spies.",
            players=game.players,
            loyal=game.players - game.spy_count,
            spies=game.spy_count,
        )
    )
    for character in options.characters:
        yield Line(msg("{title:capital} is in play.", title=options.terms[character].phrase))
    for module in options.in_play:
        yield from module.briefing(options)
    if options.roles is Roles.BOX:
        yield Line(msg("Deal the role cards from the box."))
    else:
        yield Line(msg("Your role is on your screen."))
    yield Line(VOTING[options.votes])
    if not options.checks_in:
        yield Line(msg("Look at your role in secret, then press when you are ready."))


def name_mission(mission: int, fails_needed: int) -> Iterator[Line]:
    yield Line(msg("Mission {number:words}.", number=mission))
    if fails_needed > 1:
        yield Line(msg("It takes two fail cards to stop this mission."))


def call_for_team(call: events.TeamWanted) -> Iterator[Line]:
    if not call.rejections:
        yield from name_mission(call.mission, call.fails_needed)
    if call.rejections == MAX_REJECTIONS - 1:
        yield Line(msg("If this team is rejected, the spies win."), sound=Sound.WARNING)
    leader = who(call.leader)
    choose = plural("Choose {count:words} player.", "Choose {count:words} players.", call.size)
    yield Line(
        sentences(msg("{name}, you lead.", name=leader), choose),
        also=(sentences(msg("{name}, it is your turn.", name=leader), choose),),
    )


def count(tally: Tally) -> Iterator[Line]:
    if not tally.approve or not tally.reject:
        yield Line(
            msg("All in favour.") if tally.approve else msg("All against."), sound=Sound.TALLY
        )
        return
    text = msg("{yes:Words} in favour. {no:Words} against.", yes=tally.approve, no=tally.reject)
    yield Line(text, sound=Sound.TALLY)
    if isinstance(tally, OpenTally):
        yield Line(msg("In favour: {names}.", names=listed(map(who, tally.approved_by))))


def report(mission: events.MissionEnded) -> Iterator[Line]:
    if mission.result is Card.FAIL:
        yield Line(msg("The mission fails."), brief=msg("Failure."), sound=Sound.FAILURE)
    else:
        yield Line(msg("The mission succeeds."), brief=msg("Success."), sound=Sound.SUCCESS)
    if mission.fails:
        fails = plural("{count:Words} fail card.", "{count:Words} fail cards.", mission.fails)
        yield Line(fails, 0.3, trailing=True)


def ending(end: events.GameEnded) -> Iterator[Line]:
    if end.reason == events.Reason.REJECTIONS:
        yield Line(msg("Five teams were rejected."))
    if end.winner == Side.SPIES:
        yield Line(msg("The game is over, and the spies win."), sound=Sound.DEFEAT)
    elif end.winner == Side.RESISTANCE:
        yield Line(msg("The game is over, and the Resistance wins."), sound=Sound.VICTORY)
    yield Line(msg("The debrief is sealed. It shows every role, vote and card."), flourish=True)
