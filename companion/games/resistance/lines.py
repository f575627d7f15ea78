"""What the narrator says in a game of The Resistance.

A card is a Success or a Fail, and a mission is complete or sabotaged: they never share a word.
"""

from collections.abc import Iterator

from companion.games.resistance import check_in, duties, events, lesson, looks, remarks, unmasking
from companion.games.resistance.board import MAX_REJECTIONS, OpenTally
from companion.games.resistance.night import night_lines
from companion.games.resistance.operations import operation
from companion.games.resistance.options import Options, Roles, Votes
from companion.games.resistance.pieces import Card, Side
from companion.script import Event, Line, Sound, colour, listed, msg, plural, sentences, who
from companion.moments.lines import HOLD

VOTING = {
    Votes.ANONYMOUS: msg("Votes are anonymous."),
    Votes.OPEN: msg("Votes are open."),
    Votes.TOKENS: msg("Vote with the tokens from the box."),
}
INVITATION = colour(
    msg("Shall we see who was lying?"),
    msg("I believe some of you have something to confess."),
    msg("Would anyone like to know the truth?"),
    msg("Now for the awkward part."),
    msg("It is time to take off the masks."),
    msg("Somebody here owes somebody an apology."),
)


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case events.GameBegan():
            yield from briefing(event)
        case events.NightFell(players):
            yield from night_lines(players, options)
        case events.TeamWanted():
            yield from call_for_team(event)
        case events.TeamProposed():
            yield name_team(event)
            yield from remarks.on_the_team(event)
        case events.VoteOpened(rejections) if rejections == MAX_REJECTIONS - 1:
            yield Line(msg("This is the last chance. Vote now."))
        case events.VoteOpened():
            yield Line(msg("Vote now."), also=(msg("Cast your votes."), msg("Approve, or reject.")))
        case events.TokensWanted(leader):
            yield Line(
                msg("Show your tokens. {name}, count the votes in favour.", name=who(leader))
            )
        case events.VotesIn():
            yield Line(msg("The votes are in."), 0.7, sound=Sound.DRUM, fades=True, flourish=True)
        case events.VoteCounted():
            yield from count(event)
        case events.CardsWanted():
            yield Line(msg("Team, play your cards."), also=(msg("Team, choose your cards."),))
        case events.CardsTurned():
            yield from turn(event, options)
        case events.MissionEnded():
            yield from report(event, options)
        case events.GameEnded():
            yield from ending(event, options)
        case _:
            yield from check_in.lines(event)
            yield from duties.lines(event, options)
            yield from looks.lines(event)
            yield from lesson.lines(event, options)
            yield from unmasking.lines(event, options)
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
        if options.character_cards[character].copies(game.players) > 1:
            yield Line(msg("There is a second one, too."))
    for module in options.in_play:
        yield from module.briefing(options)
    if options.roles is Roles.BOX:
        yield Line(msg("Deal the role cards from the box."))
    else:
        yield Line(msg("Your role is on your screen."))
    yield Line(VOTING[options.votes])
    if not options.checks_in:
        yield Line(msg("Look at your role in secret, then press when you are ready."))


def name_mission(mission: int, fails_needed: int, title: Line | None = None) -> Iterator[Line]:
    yield Line(msg("Mission {number:words}.", number=mission))
    yield from filter(None, [title])
    if fails_needed > 1:
        yield Line(msg("It takes two Fail cards to sabotage this mission."))


def call_for_team(call: events.TeamWanted) -> Iterator[Line]:
    now = call.situation
    if not call.rejections:
        title = msg("{operation}.", operation=operation(now.game_number, call.mission).title)
        yield from remarks.on_the_score(now)
        yield from name_mission(call.mission, call.fails_needed, colour(title))
    if call.rejections == MAX_REJECTIONS - 1:
        yield Line(msg("If this team is rejected, the spies win."), sound=Sound.WARNING)
    yield from remarks.on_the_rejections(now)
    leader = who(call.leader)
    choose = plural("Choose {count:words} player.", "Choose {count:words} players.", call.size)
    yield Line(
        sentences(msg("{name}, you lead.", name=leader), choose),
        also=(sentences(msg("{name}, it is your turn.", name=leader), choose),),
    )


def name_team(proposed: events.TeamProposed) -> Line:
    if proposed.team == proposed.situation.last_team:
        size = len(proposed.team)
        return Line(msg("The same {size:words} again.", size=size), trailing=True)
    names = listed(map(who, proposed.team))
    return Line(
        msg("The team: {names}.", names=names),
        also=(msg("Proposed: {names}.", names=names),),
        brief=msg("{names}.", names=names),
        trailing=True,
    )


def count(vote: events.VoteCounted) -> Iterator[Line]:
    tally = vote.tally
    if not tally.approve or not tally.reject:
        text = msg("All in favour.") if tally.approve else msg("All against.")
    elif not isinstance(tally, OpenTally) or tally.approve == tally.reject:
        text = msg("{yes:Words} in favour. {no:Words} against.", yes=tally.approve, no=tally.reject)
    elif vote.approved:
        seats = range(1, vote.situation.players + 1)
        against = [seat for seat in seats if seat not in tally.approved_by]
        text = msg("Against: {names}.", names=listed(map(who, against)))
    else:
        text = msg("In favour: {names}.", names=listed(map(who, tally.approved_by)))
    yield Line(text, sound=Sound.TALLY)
    verdict = msg("The team is approved.") if vote.approved else msg("The team is rejected.")
    yield Line(verdict, 0.3, trailing=True)
    yield from remarks.on_the_vote(tally)


def turn(turned: events.CardsTurned, options: Options) -> Iterator[Line]:
    if not turned.cards:
        shuffled = msg("The cards are in, and shuffled.")
        yield Line(shuffled, 0.8, sound=Sound.SHUFFLE, fades=True, flourish=True)
    elif len(turned.cards) == turned.pile:
        # The result says the rest.
        sound = sound_of(turned.cards[-1], options)
        cards = listed((options.terms[card].title for card in turned.cards), "comma")
        yield Line(msg("{cards}.", cards=cards), 0.7, sound=sound, silent=True)
    else:
        card = turned.cards[-1]
        sound = sound_of(card, options)
        yield Line(msg("{card}.", card=options.terms[card].title), 0.4, sound=sound)
    if turned.held:
        long = turned.situation.match_point
        sound, wait = (Sound.LONG_PULSE, 2 * HOLD) if long else (Sound.PULSE, HOLD)
        yield Line(msg("One card left."), wait, sound=sound, silent=True)


def sound_of(card: str, options: Options) -> Sound:
    return Sound.CARD if options.counts_as(card) is Card.SUCCESS else Sound.BAD_CARD


def report(mission: events.MissionEnded, options: Options) -> Iterator[Line]:
    story = operation(mission.situation.game_number, mission.mission)
    if mission.result is Card.FAIL:
        yield Line(msg("The mission is sabotaged."), sound=Sound.FAILURE)
    else:
        yield Line(msg("Mission complete."), sound=Sound.SUCCESS)
    if mission.fails:
        fails = plural("{count:Words} Fail card.", "{count:Words} Fail cards.", mission.fails)
        yield Line(fails, 0.3, trailing=True)
    for module in options.in_play:
        yield from module.lines(mission, options)
    yield colour(story.sabotaged if mission.result is Card.FAIL else story.complete, wait=0.6)


def ending(end: events.GameEnded, options: Options) -> Iterator[Line]:
    if end.reason == events.Reason.REJECTIONS:
        yield Line(msg("Five teams were rejected."))
    if end.winner == Side.SPIES:
        yield Line(msg("The game is over, and the spies win."), 1, sound=Sound.DEFEAT)
    elif end.winner == Side.RESISTANCE:
        yield Line(msg("The game is over, and the Resistance wins."), 1, sound=Sound.VICTORY)
    else:
        title = options.terms[end.winner].phrase
        text = msg("The game is over, and {title} wins alone.", title=title)
        yield Line(text, 1, sound=Sound.DEFEAT)
    yield INVITATION
    if options.roles is Roles.BOX and not options.checks_in:
        yield Line(msg("Turn your cards over, and the host will mark the spies."))
    else:
        yield Line(msg("The host can now unmask the spies."), fades=True)
