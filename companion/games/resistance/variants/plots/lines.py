"""What the narrator says of plot cards."""

from collections.abc import Iterator

from companion.games.resistance.pieces import EXPLANATIONS, TITLES, Card, Plot
from companion.games.resistance.variants.plots import events
from companion.script import Event, Line, Sound, listed, who

CHOICES = {
    "show_side": "choose who will see your side.",
    "overhear": "choose a player next to you.",
    "take_from": "choose whose plot card to take.",
    "take_plot": "choose which card to take.",
    "expose": "choose who must play face up.",
    "inspect": "choose whose card to look at.",
}
EFFECTS = {
    Plot.STRONG_LEADER: " They take the lead.",
    Plot.NO_CONFIDENCE: " The team is rejected.",
}


def lines(event: Event) -> Iterator[Line]:
    match event:
        case events.PlotDrawn(_, plot, new):
            yield Line(f"The leader draws a plot card. {TITLES[plot]}.", sound=Sound.CARD)
            if new:
                yield Line(EXPLANATIONS[plot], wait=0.3)
        case events.ChoiceWanted("give_plot", leader, plot):
            yield Line(f"{TITLES[plot]}. {who(leader)}, give it to another player.")
        case events.ChoiceWanted(prompt, chooser):
            yield Line(f"{who(chooser)}, {CHOICES[prompt]}")
        case events.PlotGiven(holder=holder):
            yield Line(f"It goes to {who(holder)}.")
        case events.PlotTaken(plot, loser, holder):
            yield Line(f"{who(holder)} takes a card. {TITLES[plot]}. {who(loser)} loses it.")
        case events.PlotDiscarded():
            yield Line("Nobody else has a card to take.")
        case events.PlotOffered(plot, holders):
            yield Line(f"{TITLES[plot]}? {listed(map(who, holders))}, play it now, or pass.")
        case events.PlotPlayed(plot, player):
            effect = EFFECTS.get(plot, "")
            yield Line(f"{who(player)} plays a card. {TITLES[plot]}.{effect}", sound=Sound.WARNING)
        case events.OpinionsWanted(holders, by_token=True):
            yield Line(f"{listed(map(who, holders))}, show your token first.", wait=3)
        case events.OpinionsWanted(holders):
            yield Line(f"{listed(map(who, holders))}, vote first, in the open.")
        case events.OpinionsGiven(approving, rejecting):
            yield from (Line(f"{who(seat)} is in favour.") for seat in approving)
            yield from (Line(f"{who(seat)} is against.") for seat in rejecting)
        case events.SpotlightTurned(seat):
            yield Line(f"{who(seat)}, play your card. Everyone will see it.")
        case events.CardShown(seat, card):
            sound = Sound.CARD if card is Card.SUCCESS else Sound.BAD_CARD
            yield Line(f"{who(seat)} has played {card}.", wait=0.5, sound=sound)
