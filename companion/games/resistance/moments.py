"""Each moment of a game with no modules, for the voice and every screen.

A card is a Success or a Fail, and a mission is complete or sabotaged: they never share a word.
"""

from collections.abc import Iterator, Sequence

from msgspec import structs

from companion.games.resistance import events, house_rules, lesson, phrases, remarks, unmasking
from companion.games.resistance.board import Looking, Secret
from companion.games.resistance.events import Situation
from companion.games.resistance.module import in_play
from companion.games.resistance.night import night_lines
from companion.games.resistance.operations import operation
from companion.games.resistance.options import SPIES, Options, Roles, Votes
from companion.games.resistance.pieces import CROSS, TICK, Card, Side, Vote
from companion.messages import Message, Seat, listed, msg, msg_in, names, plural, sentences, who
from companion.moments.figures import Count, Names, SeatRow, Text
from companion.moments.lines import HOLD, Line, Sound, colour
from companion.moments.moment import (
    NIGHT,
    SHIELD,
    Moment,
    Setting,
    Style,
    answers_in,
    answers_ready,
    choosing,
    news,
    roster,
)
from companion.moments.parts import Credits, Headline, Nameplate, Note, Part, Parts, Stamp, Term
from companion.moments.questions import READY, SEEN, Answering, Buttons, Choices, Label, Live
from companion.script import Event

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


DEAL = msg("Deal the cards from the box and look at yours in secret.")
MISDEALT = msg("The check-in had the wrong number of spies.")
SLIPPED = msg("Someone may have slipped. If it happens again, deal again.")
SEEN_BY_ALL = msg("Everyone will see how you voted.")
FIFTH_TEAM = msg("Fifth team: if it is rejected, the spies win")
SIDES = Choices(
    {
        Side.RESISTANCE: Label(msg("Resistance"), discreet=True),
        Side.SPIES: Label(msg("Spies"), discreet=True),
    },
    Buttons(
        msg("Yes: Resistance  No: spy", avalon="Yes: Good  No: Evil"),
        msg("On a pad, press yes for the Resistance, or no for the spies."),
    ),
    Answering.ONE_TAP,
    receipt=msg("Checked in"),
    done=msg("Ready"),
)
CONFESSION = Choices(
    {"yes": Label(msg("Yes")), "no": Label(msg("No"))},
    Buttons(
        msg("Yes: I am  No: I am not"), msg("On a pad, press yes if you are, or no if you are not.")
    ),
)
ARGUED = Choices(argued=True)
PASSING = Label(msg_in("a plot card", "Pass"))


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case events.GameBegan(players):
            return dealing(players, options)
        case events.SidesWanted(players, again):
            return checking_in(players, again)
        case events.Misdealt():
            wrong = Line(msg("That is the wrong number of spies."), sound=Sound.WARNING)
            note = Note(msg("Wrong number of spies", avalon="Wrong number of evil"))
            brief = Headline(msg("Once more")), note
            return Moment(MISDEALT, (), (wrong, Line(SLIPPED)), brief, record=MISDEALT)
        case events.NightFell(players):
            return Moment(msg("Night"), (), tuple(night_lines(players, options)), (NIGHT,))
        case events.TeamWanted(size, now):
            return choosing_a_team(size, now)
        case events.TeamProposed():
            return Moment(lines=(name_team(event, options), *remarks.on_the_team(event)))
        case events.DutyWanted(duty, now):
            term = options.terms[duty]
            order = msg("{name}, choose {title}.", name=who(now.leader), title=term.phrase)
            return choosing(now.leader, order, term.short, Names(now.team))
        case events.DutyGiven(duty, seat):
            term = options.terms[duty]
            said = Line(msg("{name} is {title}.", name=who(seat), title=term.phrase), trailing=True)
            return news(said, Nameplate(seat), Note(term.title), icon=term.icon)
        case events.VoteOpened(now):
            return voting(now, options)
        case events.TokensWanted(now):
            return showing_tokens(now, options)
        case events.VotesIn(now):
            return counting(now)
        case events.VoteCounted():
            return counted(event)
        case events.TeamSent(now):
            said = Line(house_rules.UNVOTED, 0.4, sound=Sound.TALLY)
            return news(said, Headline(msg("No vote")), roster(now.team))
        case events.CardsWanted(now):
            return playing_cards(now, options)
        case events.CardsTurned():
            return turning(event, options)
        case events.MissionEnded():
            return verdict(event, options)
        case events.LookTaken(looking) if looking.what in tuple(Secret):
            return look_taken(looking, options)
        case events.GameEnded():
            return Moment(lines=tuple(ending(event, options)))
        case lesson.LessonStep():
            return lesson.describe(event, options)
    described = (module.describe(event, options) for module in in_play(options))
    return unmasking.describe(event, options) or next(filter(None, described), None)


def dealing(players: int, options: Options) -> Moment:
    box = options.roles is Roles.BOX
    return Moment(
        msg("Deal the roles") if box else msg("Look at your role"),
        (Text(head_count(players)),),
        tuple(briefing(players, options)),
        lambda live: (answers_ready(live), Note(msg("See your role"))),
        style=Style.TITLE,
        choices=READY,
        own=asking(head_count(players), msg("Know your role"), DEAL if box else SHIELD),
    )


def asking(eyebrow: Message, title: Message, *notes: Message | None) -> Moment:
    figures = tuple(Text(note) for note in notes if note)
    return Moment(title, figures, eyebrow=eyebrow, style=Style.TITLE)


def head_count(players: int) -> Message:
    spies = SPIES[players]
    return plural(
        "{loyal} Resistance, {count} spy",
        "{loyal} Resistance, {count} spies",
        spies,
        avalon=("{loyal} Good, {count} Evil", "{loyal} Good, {count} Evil"),
        loyal=players - spies,
    )


def briefing(players: int, options: Options) -> Iterator[Line]:
    yield Line(
        msg(
            "{players:Words} players: {loyal:words} Resistance, {spies:words} spies.",
            avalon="{players:Words} players: {loyal:words} Good, {spies:words} Evil.",
            players=players,
            loyal=players - SPIES[players],
            spies=SPIES[players],
        )
    )
    for character in options.characters:
        yield Line(msg("{title:capital} is in play.", title=options.terms[character].phrase))
        if options.character_cards[character].copies(players) > 1:
            yield Line(msg("There is a second one, too."))
    for module in in_play(options):
        yield from module.briefing(options)
    if chosen := house_rules.in_force(options):
        yield Line(msg("House rules: {rules}.", rules=listed(chosen, "comma")))
    if options.roles is Roles.BOX:
        yield Line(msg("Deal the role cards from the box."))
    else:
        yield Line(msg("Your role is on your screen."))
    yield Line(VOTING[options.votes])
    if not options.checks_in:
        yield Line(msg("Look at your role in secret, then press when you are ready."))


def checking_in(players: int, again: bool) -> Moment:
    first = sentences(MISDEALT, SLIPPED) if again else DEAL
    swapping = msg("The buttons swap places, so read before you tap.")
    return Moment(
        msg("Deal, then check in"),
        (Text(first), Text(msg("Then give the companion your side."))),
        (Line(msg("Look at your card, then give me your side, in secret.")),),
        lambda live: (answers_in(live), Note(msg("Your side, in secret"))),
        eyebrow=head_count(players),
        style=Style.TITLE,
        choices=SIDES,
        own=asking(head_count(players), msg("Which side are you on?"), first, swapping),
    )


def choosing_a_team(size: int, now: Situation) -> Moment:
    leader, eyebrow = who(now.leader), phrases.mission_title(now.mission)
    if now.goes_unvoted:
        eyebrow = house_rules.TEAM_GOES
    elif now.rejections:
        eyebrow = FIFTH_TEAM if now.last_try else msg("Rejected: the lead passes")
    return Moment(
        msg("{name} chooses {size:words}", name=leader, size=size),
        (),
        tuple(call_for_team(size, now)),
        lambda live: (
            Nameplate(now.leader),
            *live.picking(still_wanted(size, len(live.chosen)), size),
        ),
        eyebrow=eyebrow,
        style=Style.TITLE,
        choices=Choices(confirm=msg("Propose this team"), argued=True),
        own=asking(eyebrow, msg("{name}, choose {size:words}", name=leader, size=size)),
    )


def still_wanted(size: int, chosen: int) -> Message:
    if chosen > size:
        return msg("{number} too many", number=chosen - size)
    if chosen == size:
        return msg("Team is full")
    if chosen:
        return msg("Choose {number} more", number=size - chosen)
    return msg("Choose {size}", size=size)


def name_mission(mission: int, fails_needed: int, title: Line | None = None) -> Iterator[Line]:
    yield Line(msg("Mission {number:words}.", number=mission))
    yield from filter(None, [title])
    if fails_needed > 1:
        yield Line(msg("It takes two Fail cards to sabotage this mission."))


def call_for_team(size: int, now: Situation) -> Iterator[Line]:
    if not now.rejections:
        title = msg("{operation}.", operation=operation(now.game_number, now.mission).title)
        yield from remarks.on_the_score(now)
        yield from name_mission(now.mission, now.fails_needed, colour(title))
    if now.last_try:
        yield Line(msg("If this team is rejected, the spies win."), sound=Sound.WARNING)
    if now.goes_unvoted:
        yield Line(house_rules.UNVOTED, sound=Sound.WARNING)
    yield from remarks.on_the_rejections(now)
    leader = who(now.leader)
    choose = plural("Choose {count:words} player.", "Choose {count:words} players.", size)
    yield Line(
        sentences(msg("{name}, you lead.", name=leader), choose),
        also=(sentences(msg("{name}, it is your turn.", name=leader), choose),),
    )


def name_team(proposed: events.TeamProposed, options: Options) -> Line:
    if proposed.team == proposed.situation.last_team and not house_rules.from_memory(options):
        size = len(proposed.team)
        return Line(msg("The same {size:words} again.", size=size), trailing=True)
    team = names(proposed.team)
    return Line(
        msg("The team: {names}.", names=team),
        also=(msg("Proposed: {names}.", names=team),),
        brief=msg("{names}.", names=team),
        trailing=True,
    )


def duties(now: Situation, options: Options) -> Iterator[Text]:
    for duty, seat in now.duties:
        term = options.terms[duty]
        yield Text(msg("{option}: {value}", option=term.title, value=who(seat)), term.icon)


def the_team(now: Situation, options: Options, *above: Part) -> Parts:
    return *above, roster(now.team), *phrases.marked(now.duties, options)


def voting(now: Situation, options: Options, *, openly: bool = False) -> Moment:
    """With `openly`, everyone sees these votes, whatever the table has chosen."""
    is_open = options.votes is Votes.OPEN
    said = Line(msg("Vote now."), also=(msg("Cast your votes."), msg("Approve, or reject.")))
    notes = [SEEN_BY_ALL if is_open or openly else msg("Only the tally will be shown.")]
    if options.chooses_mission:
        notes.insert(0, msg("For mission {number}.", number=now.mission))
    return Moment(
        msg("Vote on the team"),
        (Names(now.team), *duties(now, options)),
        (Line(msg("This is the last chance. Vote now.")) if now.last_try else said,),
        lambda live: the_team(now, options, Headline(msg("{answers} voted", answers=live.answers))),
        eyebrow=FIFTH_TEAM if now.last_try else None,
        style=Style.TITLE,
        choices=Choices(
            {
                Vote.APPROVE: Label(msg("Approve"), icon=TICK),
                Vote.REJECT: Label(msg("Reject"), icon=CROSS),
            },
            Buttons(
                msg("Yes: approve  No: reject"),
                msg("On a pad, press yes to approve, or no to reject."),
            ),
            Answering.OPENLY if is_open else Answering.ONE_TAP,
            receipt=msg("Vote cast"),
            done=msg("Voted"),
            argued=True,
        ),
        own=Moment(
            names(now.team),
            (*duties(now, options), *map(Text, notes)),
            eyebrow=FIFTH_TEAM if now.last_try else msg("{name} proposes", name=who(now.leader)),
            style=Style.NAMES,
        ),
    )


def showing_tokens(now: Situation, options: Options) -> Moment:
    def brief(live: Live) -> Parts:
        shown = Headline(
            msg("{votes} approve", votes="?" if live.pointed is None else live.pointed)
        )
        return the_team(
            now, options, shown, Note(msg_in("before a name", "Enter tally"), now.leader)
        )

    order = msg("Show your tokens. {name}, count the votes in favour.", name=who(now.leader))
    return Moment(
        msg("Show your tokens"),
        (Names(now.team), *duties(now, options)),
        (Line(order),),
        brief,
        eyebrow=FIFTH_TEAM if now.last_try else None,
        style=Style.TITLE,
        choices=Choices(confirm=msg("Confirm tally"), argued=True),
        own=asking(names(now.team), msg("How many approve?"), order),
    )


def counting(now: Situation) -> Moment:
    everyone = Headline(msg("{answers} voted", answers=f"{now.players}/{now.players}"))
    said = msg("The votes are in.")
    return Moment(
        msg("The votes are in"),
        (Count(),),
        (Line(said, 0.8, sound=Sound.DRUM, silent=True, fades=True, flourish=True),),
        (everyone, roster(now.team), Note(msg("Counting..."))),
        style=Style.TITLE,
        setting=Setting.COUNT,
    )


def counted(vote: events.VoteCounted) -> Moment:
    tally, approved = vote.tally, vote.approved
    said = Line(msg("Approved.") if approved else msg("Rejected."), 0.2, sound=Sound.TALLY)
    count = Line(phrases.how_it_split(tally), unawaited=True)
    backers = [Credits(phrases.FOR, tally.approved_by)] if tally.approved_by else []
    return Moment(
        phrases.approval(approved),
        (Count(tally.approve, tally.reject),),
        (said, count, *remarks.on_the_vote(tally)),
        (phrases.score(tally), Stamp(phrases.approval(approved), approved), *backers),
        good=approved,
        style=Style.STAMP,
        setting=Setting.COUNT,
        seating=SeatRow(marks=phrases.ballots(tally)),
    )


def playing_cards(now: Situation, options: Options) -> Moment:
    terms, known = options.terms, options.roles is Roles.DEALT or options["check_in"]
    buttons = Buttons(
        msg("Yes: success  No: fail"), msg("On a pad, press yes for success, or no for fail.")
    )
    rule = (
        msg("The Resistance must play Success: a loyal Fail counts as Success.")
        if known
        else msg("The Resistance must play Success.")
    )
    for third in (terms[card] for card in now.mission_cards[2:]):
        barred = msg("A card that you may not play counts as Success.")
        rule = sentences(third.explanation, barred if known else msg("Only a spy may play Fail."))
        buttons = Buttons(
            msg("Yes Yes: success  No No: fail  Yes No: {card}", card=third.title),
            msg(
                "On a pad, every card is two presses. Yes twice for success, no twice for fail,"
                " or one of each for {card}.",
                card=third.title,
            ),
        )
    labels = {c: Label(terms[c].title, None, terms[c].icon, True) for c in now.mission_cards}
    rule = sentences(rule, msg("The cards swap sides, so read before you tap."))
    return Moment(
        msg("On the mission"),
        (Names(now.team), *duties(now, options)),
        (Line(msg("Team, play your cards."), also=(msg("Team, choose your cards."),)),),
        lambda live: the_team(now, options, Headline(msg("{answers} cards", answers=live.answers))),
        style=Style.TITLE,
        choices=Choices(
            labels,
            buttons,
            confirm=msg("Play this card"),
            receipt=msg("Card played"),
            among=now.team,
        ),
        own=Moment(
            msg("Play a card"),
            (Text(rule), *duties(now, options)),
            eyebrow=two_fails(now) or phrases.mission_title(now.mission),
            style=Style.TITLE,
        ),
    )


def two_fails(now: Situation) -> Message | None:
    needed = now.fails_needed > 1
    return msg("Mission {number}: it takes two Fails", number=now.mission) if needed else None


def turning(turned: events.CardsTurned, options: Options) -> Moment:
    now, left = turned.situation, turned.pile - len(turned.cards)
    counts = [options.is_good(card) for card in turned.cards]
    if turned.held:
        note = msg("One card left")
    elif not left and (fails := counts.count(False)):
        note = plural("Shuffled: {count} Fail", "Shuffled: {count} Fails", fails)
    else:
        note = msg("Shuffled") if left or None in counts else msg("Shuffled: all Success")
    cards = phrases.spread(turned.cards, turned.pile, options, turned.held)
    return Moment(
        operation(now.game_number, now.mission).title,
        (cards,),
        tuple(turn(turned, options)),
        (cards, Note(note), *phrases.titles(phrases.third_cards(turned.cards), options)),
        eyebrow=two_fails(now) or msg("Mission {number}: shuffled", number=now.mission),
        setting=Setting.CARDS,
    )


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


def verdict(ended: events.MissionEnded, options: Options) -> Moment:
    won, now = ended.result is Card.SUCCESS, ended.situation
    story = operation(now.game_number, ended.mission)
    outcome = story.complete if won else story.sabotaged
    lines = [
        Line(msg("Mission complete."), sound=Sound.SUCCESS)
        if won
        else Line(msg("The mission is sabotaged."), sound=Sound.FAILURE)
    ]
    if ended.fails:
        lines.append(Line(phrases.fail_cards(ended.fails), 0.3, trailing=True))
    lines += [line for module in in_play(options) for line in module.on_the_pile(ended.pile)]
    thirds = phrases.titles(phrases.third_cards(ended.pile), options)
    return Moment(
        msg("Mission complete") if won else msg("Mission sabotaged"),
        (
            Text(sentences(phrases.pile_report(ended, options), outcome)),
            phrases.results(now.results),
        ),
        (*lines, colour(outcome, wait=0.6)),
        (
            Note(story.title),
            Stamp(phrases.RESULTS[won], won),
            Note(phrases.fails_on(ended)),
            *thirds,
        ),
        eyebrow=story.title,
        good=won,
        style=Style.VERDICT,
        setting=Setting.VERDICT,
    )


def confession(seat: Seat, said: Message, roles: Sequence[Term]) -> Moment:
    """With box roles, a seat says whether it holds one of these."""
    sought = listed((role.phrase for role in roles), "or")
    return Moment(
        msg("{name}, are you {commander}?", name=who(seat), commander=sought),
        lines=(Line(said),),
        brief=(Nameplate(seat), *(Note(msg("{title}?", title=role.title)) for role in roles)),
        choices=CONFESSION,
    )


def look_taken(looking: Looking, options: Options) -> Moment:
    looker, target = who(looking.looker), who(looking.target)
    own = looking.looker == looking.target
    whose = None if own else msg("It belongs to {name}.", name=target)
    if looking.what == Secret.MISSION_CARD:
        said = sentences(msg("{name} is looking at a mission card.", name=looker), whose)
        text = (
            msg("{name} looks at their own mission card.", name=looker)
            if own
            else msg("{looker} looks at {target}’s mission card.", looker=looker, target=target)
        )
        return private_look(looking, text, msg_in("between two names", "Looks at"), Line(said))
    text = msg("{looker} looks at {target}’s side.", looker=looker, target=target)
    if looking.what == Secret.SIDE:
        said = sentences(msg("{name} is looking at a side.", name=looker), whose)
        return private_look(looking, text, msg_in("between two names", "Sees side of"), Line(said))
    liars = [phrases.explain(options.terms[r]) for m in in_play(options) for r in m.may_show]
    passes = msg("{name} passes a card face down: Success if loyal, Fail if not.", name=target)
    return private_look(
        looking,
        text,
        msg_in("under a name", "Shows their side"),
        Line(
            msg("{name}, show your side to one player only: {looker}.", name=target, looker=looker)
        ),
        Line(msg("Pass a card face down: Success if you are loyal, Fail if you are not.")),
        *liars,
        by_hand=sentences(passes, *(line.text for line in liars)),
    )


def private_look(
    looking: Looking, text: Message, action: Message, *lines: Line, by_hand: Message | None = None
) -> Moment:
    """`by_hand` says which real card is passed, where the secret is not on a screen."""
    looker, target = Nameplate(looking.looker), looking.target

    def brief(live: Live) -> Parts:
        if live.glimpse:
            whose = Note(msg_in("before a name", "Card of"), target)
            return looker, Note(msg("Others: eyes shut")), whose
        if by_hand:
            return (
                Nameplate(target),
                Note(action),
                Note(msg_in("before a name", "Show to"), looking.looker),
            )
        return looker, Note(action, target)

    if not by_hand:
        own = Moment(text, (Text(SHIELD),))
        return Moment(text, (), lines, brief, record=text, choices=SEEN, own=own)
    done = msg("{name}, press when you have seen it.", name=who(looking.looker))
    figures = Text(by_hand), Text(done)
    label = msg("{name}: press Yes", name=who(looking.looker))
    choices = structs.replace(
        SEEN, helpers=(target,), buttons=Buttons(label, msg("On a pad, press yes."))
    )
    return Moment(text, figures, (*lines, Line(done)), brief, record=text, choices=choices)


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
