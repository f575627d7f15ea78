"""Plot cards, for the voice and every screen."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from companion.games.resistance.board import Board
from companion.games.resistance.events import Reason, VoteCounted
from companion.games.resistance.module import Ending
from companion.games.resistance.modules.plots import steps
from companion.games.resistance.modules.plots.cards import GISTS, TERMS, Plot, PlotCards
from companion.games.resistance.moments import PASSING, playing_cards, sound_of, voting
from companion.games.resistance.options import Options
from companion.games.resistance.phrases import AGAINST, FIVE_REJECTED, FOR
from companion.messages import (
    Message,
    Seat,
    listed,
    msg,
    msg_in,
    names,
    plural,
    sentences,
    styled,
    who,
)
from companion.moments.figures import Holding, Plate, Text
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment, choosing, news, roster
from companion.moments.parts import Headline, Nameplate, Note, Parts, Stamp, Term
from companion.moments.questions import PLAY_OR_PASS, Choices, Label, Live
from companion.script import PASS, Event, Outcome

EFFECTS = {
    Plot.STRONG_LEADER: msg("They take the lead."),
    Plot.NO_CONFIDENCE: msg("The team is rejected."),
}
PLAYING = Choices({"play": Label(msg_in("a plot card", "Play")), PASS: PASSING}, PLAY_OR_PASS)


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case steps.PlotDrawn():
            return drawn(event)
        case steps.OrderWanted(leader, plots):
            return ordering(leader, plots)
        case steps.ChoiceWanted():
            return choice(event)
        case steps.PlotGiven(plot, giver, holder):
            name, card = who(holder), quoted(plot)
            text = msg(
                "{giver} gives {card} to {holder}.", giver=who(giver), card=card, holder=name
            )
            return gets(holder, plot, msg("It goes to {name}.", name=name), text)
        case steps.PlotTaken(plot, loser, holder):
            name, card = who(holder), quoted(plot)
            text = msg(
                "{holder} takes {card} from {loser}.", holder=name, card=card, loser=who(loser)
            )
            takes = msg("{name} takes a card.", name=name)
            said = sentences(takes, named(plot), msg("{name} loses it.", name=who(loser)))
            return gets(holder, plot, said, text)
        case steps.PlotDiscarded(plot):
            return news(
                Line(msg("Nobody else has a card to take.")),
                Headline(msg("Discarded")),
                Note(msg("No card to take")),
                icon=TERMS[plot].icon,
                text=msg("{card} is discarded: there is no card to take.", card=TERMS[plot].title),
            )
        case steps.PlotOffered(plot, holders):
            return offered(TERMS[plot], holders)
        case steps.PlotPlayed(plot, player):
            plays, term = msg("{name} plays a card.", name=who(player)), TERMS[plot]
            return news(
                Line(sentences(plays, named(plot), EFFECTS.get(plot)), sound=Sound.WARNING),
                Nameplate(player),
                Note(msg_in("under a name", "plays\n{title}", title=term.short)),
                icon=term.icon,
                text=msg("{name} plays {card}.", name=who(player), card=quoted(plot)),
            )
        case steps.OpinionsWanted():
            return voting_first(event, options)
        case steps.OpinionsGiven(approving, rejecting):
            votes = [msg("{name} is in favour.", name=who(seat)) for seat in approving]
            votes += [msg("{name} is against.", name=who(seat)) for seat in rejecting]
            notes = (
                *(Note(FOR, seat) for seat in approving),
                *(Note(AGAINST, seat) for seat in rejecting),
            )
            brief: Parts = Headline(msg("In the open")), *notes
            text = sentences(*votes)
            return Moment(text, (), tuple(map(Line, votes)), brief, record=text)
        case steps.SpotlightTurned(seat, now):
            usual = playing_cards(now, options)
            return Moment(
                msg("{name} plays face up", name=who(seat)),
                lines=(Line(msg("{name}, play your card. Everyone will see it.", name=who(seat))),),
                brief=(Nameplate(seat), Note(msg_in("under a name", "Plays face up"))),
                choices=usual.choices,
                own=structs.replace(usual.own or usual, headline=msg("Play a card, face up")),
            )
        case steps.CardShown(seat, played):
            title, good = options.terms[played].title, options.is_good(played)
            said = msg("{name} has played {card}.", name=who(seat), card=title)
            return news(
                Line(said, 0.5, sound=sound_of(played, options)),
                Headline(title) if good is None else Stamp(title, good),
                Note(msg_in("before a name", "Played by"), seat),
                text=msg("{name} plays {card}, face up.", name=who(seat), card=title),
            )
    return None


def named(plot: Plot) -> Message:
    return msg("{card}.", card=TERMS[plot].title)


def quoted(plot: Plot) -> Message:
    return styled(TERMS[plot].title, "quoted")


def drawn(draw: steps.PlotDrawn) -> Moment:
    plot, term, leader = draw.plot, TERMS[draw.plot], who(draw.leader)
    said = Line(sentences(msg("The leader draws a plot card."), named(plot)), sound=Sound.CARD)
    # Any other card is recorded as it is given.
    kept = plot is Plot.ESTABLISH_CONFIDENCE
    return Moment(
        msg_in("above a card", "{name} draws", name=leader),
        (Plate(term),),
        (said, Line(term.explanation, wait=0.3)) if draw.new else (said,),
        (Headline(msg("Plot")), Note(term.short), Note(GISTS[plot])),
        record=msg("{name} draws {card}.", name=leader, card=quoted(plot)) if kept else None,
        icon=term.icon,
    )


def gets(holder: Seat, plot: Plot, said: Message, text: Message) -> Moment:
    note = Note(msg_in("under a name", "gets\n{title}", title=TERMS[plot].short))
    return news(Line(said), Nameplate(holder), note, icon=TERMS[plot].icon, text=text)


def choice(wanted: steps.ChoiceWanted) -> Moment:
    chooser, name, term = wanted.chooser, who(wanted.chooser), TERMS[wanted.plot]
    if wanted.prompt == "give_plot":
        order = msg("{name}, give it to another player.", name=name)
        rest = listed((TERMS[plot].title for plot in wanted.to_come), "comma")
        to_come = [Text(msg("Still to give: {cards}", cards=rest))] if wanted.to_come else []
        return Moment(
            order,
            (Plate(term),),
            (Line(sentences(named(wanted.plot), order)),),
            lambda live: (
                Note(msg_in("before a name", "Leader"), chooser),
                Note(term.short),
                *live.picking(msg_in("before a name", "Give to")),
            ),
            own=Moment(order, (Plate(term), *to_come)),
        )
    if wanted.prompt == "take_plot":
        order = msg("{name}, choose which card to take.", name=name)
        return Moment(
            order, (), (Line(order),), lambda live: (Nameplate(chooser), taking(live.pointed))
        )
    order, action = {
        "show_side": (
            msg("{name}, choose who will see your side.", name=name),
            msg_in("before a name", "Show to"),
        ),
        "overhear": (
            msg("{name}, choose a player next to you.", name=name),
            msg_in("before a name", "Overhear"),
        ),
        "take_from": (
            msg("{name}, choose whose plot card to take.", name=name),
            msg_in("before a name", "Take from"),
        ),
        "expose": (
            msg("{name}, choose who must play face up.", name=name),
            msg_in("before a name", "Face up"),
        ),
        "inspect": (
            msg("{name}, choose whose card to look at.", name=name),
            msg_in("before a name", "Look at"),
        ),
    }[wanted.prompt]
    return choosing(chooser, order, action, Plate(term))


def ordering(leader: Seat, plots: tuple[Plot, ...]) -> Moment:
    order = msg("{name}, choose which card comes next.", name=who(leader))

    def brief(live: Live) -> Parts:
        plot = live.pointed or plots[0]
        return (
            Nameplate(leader),
            Note(msg("Next card")),
            Note(msg("{title}?", title=TERMS[plot].short)),
        )

    labels = {plot: Label(TERMS[plot].title, GISTS[plot], TERMS[plot].icon) for plot in plots}
    cards = Text(
        msg("Still to give: {cards}", cards=listed((TERMS[p].title for p in plots), "comma"))
    )
    return Moment(
        order, (cards,), (Line(order),), brief, choices=Choices(labels), own=Moment(order)
    )


def taking(plot: str | None) -> Note:
    return Note(msg("Take\n{title}?", title=TERMS[plot].short) if plot else msg("Take\nwhich?"))


def offered(term: Term, holders: tuple[Seat, ...]) -> Moment:
    asked, who_may = Note(msg("{title}?", title=term.short)), names(holders)
    return Moment(
        plural("{names} may play", "{names} may play", len(holders), names=who_may),
        (Plate(term),),
        (Line(msg("{card}? {names}, play it now, or pass.", card=term.title, names=who_may)),),
        (asked, roster(holders, roomy=True)),
        icon=term.icon,
        then=Moment(
            msg("Will anyone play it?"),
            (Plate(term),),
            brief=lambda live: (asked, roster(holders), *live.countdown),
            choices=PLAYING,
            own=Moment(msg("Play it now?"), (Plate(term), Text(msg("Silence is a pass.")))),
        ),
    )


def voting_first(wanted: steps.OpinionsWanted, options: Options) -> Moment:
    holders, makers = wanted.holders, names(wanted.holders)
    headline = plural("{names} votes first", "{names} vote first", len(holders), names=makers)
    if wanted.by_token:
        said = Line(msg("{names}, show your token first.", names=makers), wait=3)
        return Moment(headline, (), (said,), (Headline(msg("Vote first")), roster(holders)))
    first = (Note(msg_in("before a name", "Votes first"), seat) for seat in holders)
    usual = voting(wanted.situation, options, openly=True)
    return structs.replace(
        usual,
        headline=headline,
        lines=(Line(msg("{names}, vote first, in the open.", names=makers)),),
        brief=(*first, roster(wanted.situation.team)),
        choices=structs.replace(usual.choices, done=None),
    )


def holdings(board: Board) -> Iterator[Holding]:
    held = board.pieces(PlotCards).plots
    count = plural("{count:words} plot card", "{count:words} plot cards", len(held))
    for plot in sorted({each.plot for each in held}):
        seats = tuple(sorted(each.seat for each in held if each.plot is plot))
        yield Holding(TERMS[plot].short, (TERMS[plot].icon,), seats, sum=count)


def ending(outcome: Outcome, told: Sequence[Event], options: Options) -> Ending | None:
    deciding = [each for each in told if isinstance(each, steps.PlotPlayed | VoteCounted)]
    if outcome.reason != Reason.REJECTIONS or not isinstance(
        last := deciding[-1], steps.PlotPlayed
    ):
        return None
    name, card = who(last.player), quoted(last.plot)
    return Ending(
        msg("{name} threw out the fifth team with {card}.", name=name, card=card), FIVE_REJECTED
    )
