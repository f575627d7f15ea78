"""What the narrator says of plot cards."""

from collections.abc import Iterator

from companion.games.resistance.lines import sound_of
from companion.games.resistance.modules.plots import events
from companion.games.resistance.modules.plots.cards import TERMS, Plot
from companion.games.resistance.options import Options
from companion.script import Event, Line, Message, Sound, listed, msg, sentences, who

EFFECTS = {
    Plot.STRONG_LEADER: msg("They take the lead."),
    Plot.NO_CONFIDENCE: msg("The team is rejected."),
}


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case events.PlotDrawn(_, plot, new):
            draws = sentences(msg("The leader draws a plot card."), named(plot))
            yield Line(draws, sound=Sound.CARD)
            if new:
                yield Line(TERMS[plot].explanation, wait=0.3)
        case events.ChoiceWanted():
            yield Line(request(event))
        case events.PlotGiven(holder=holder):
            yield Line(msg("It goes to {name}.", name=who(holder)))
        case events.PlotTaken(plot, loser, holder):
            takes = msg("{name} takes a card.", name=who(holder))
            yield Line(sentences(takes, named(plot), msg("{name} loses it.", name=who(loser))))
        case events.PlotDiscarded():
            yield Line(msg("Nobody else has a card to take."))
        case events.PlotOffered(plot, holders):
            card, names = TERMS[plot].title, listed(map(who, holders))
            yield Line(msg("{card}? {names}, play it now, or pass.", card=card, names=names))
        case events.PlotPlayed(plot, player):
            plays = msg("{name} plays a card.", name=who(player))
            yield Line(sentences(plays, named(plot), EFFECTS.get(plot)), sound=Sound.WARNING)
        case events.OpinionsWanted(holders, by_token):
            names = listed(map(who, holders))
            if by_token:
                yield Line(msg("{names}, show your token first.", names=names), wait=3)
            else:
                yield Line(msg("{names}, vote first, in the open.", names=names))
        case events.OpinionsGiven(approving, rejecting):
            yield from (Line(msg("{name} is in favour.", name=who(seat))) for seat in approving)
            yield from (Line(msg("{name} is against.", name=who(seat))) for seat in rejecting)
        case events.SpotlightTurned(seat):
            yield Line(msg("{name}, play your card. Everyone will see it.", name=who(seat)))
        case events.CardShown(seat, card):
            played = msg(
                "{name} has played {card}.", name=who(seat), card=options.terms[card].title
            )
            yield Line(played, 0.5, sound=sound_of(card, options))


def named(plot: Plot) -> Message:
    return msg("{card}.", card=TERMS[plot].title)


def request(choice: events.ChoiceWanted) -> Message:
    name = who(choice.chooser)
    return {
        "give_plot": sentences(
            named(choice.plot), msg("{name}, give it to another player.", name=name)
        ),
        "show_side": msg("{name}, choose who will see your side.", name=name),
        "overhear": msg("{name}, choose a player next to you.", name=name),
        "take_from": msg("{name}, choose whose plot card to take.", name=name),
        "take_plot": msg("{name}, choose which card to take.", name=name),
        "expose": msg("{name}, choose who must play face up.", name=name),
        "inspect": msg("{name}, choose whose card to look at.", name=name),
    }[choice.prompt]
