"""The Plot Thickens."""

from companion.games.resistance.module import Module
from companion.games.resistance.modules.plots import moments
from companion.games.resistance.modules.plots.cards import TERMS, Plot, PlotCards, deck_for
from companion.games.resistance.modules.plots.steps import CardShown, OpinionsGiven, Plots
from companion.games.resistance.proposal import Proposal
from companion.messages import msg
from companion.moments.lines import Line
from companion.script import Event, Switch, Undo

GIVING = Undo(
    msg("Take back the giving of a plot card"),
    msg("The host has taken back the giving of a plot card."),
)
CHOICE = Undo(
    msg("Take back the choice for a plot card"),
    msg("The host has taken back the choice for a plot card."),
)
CHANCE = Undo(
    msg("Take back the chance to play a plot card"),
    msg("The host has taken back the chance to play a plot card."),
)
CHOICES = ("next_plot", "show_side", "overhear", "take_from", "take_plot", "expose", "inspect")
WINDOWS = (Plot.STRONG_LEADER, Plot.NO_CONFIDENCE, Plot.SPOTLIGHT, Plot.CLOSE_EYE)


def records(proposal: Proposal, event: Event) -> None:
    match event:
        case OpinionsGiven(approving, rejecting):
            proposal.open_votes = dict.fromkeys(approving, True) | dict.fromkeys(rejecting, False)
        case CardShown(seat, card):
            proposal.face_up[seat] = card


PLOTS = Module(
    name="plots",
    options=(
        Switch(
            "plots", msg("The Plot Thickens"), msg("Leaders hand out cards that bend the rules.")
        ),
        # Never offered. Games that were stored before the leader chose the order replay by it.
        Switch(
            "plots_as_drawn",
            msg("Plots as drawn"),
            msg("The leader cannot change their order."),
            applies=lambda values: False,
        ),
    ),
    pieces=lambda players, options: PlotCards(),
    steps=Plots,
    records=records,
    terms=TERMS,
    prompts={
        "give_plot": GIVING,
        **dict.fromkeys(CHOICES, CHOICE),
        **dict.fromkeys(WINDOWS, CHANCE),
    },
    describe=moments.describe,
    holdings=moments.holdings,
    ending=moments.ending,
    briefing=lambda options: [Line(msg("Plot cards are in play."))],
    lesson=lambda options: [
        Line(msg("Leaders hand out plot cards. I will explain each one as it appears."))
    ],
    rules_text=lambda players, options: [TERMS[plot] for plot in deck_for(players)],
    avalon={
        "Strong Leader": "Lead to Victory",
        "No Confidence": "The King Returns",
        "Keeping a Close Eye on You": "Ambush",
        "Close Eye": "Ambush",
        "Opinion Maker": "Charge!",
        "Take Responsibility": "Restore Your Honor",
        "In the Spotlight": "We Found You!",
        "Overheard Conversation": "Are You the One?",
        "Overheard": "The One",
        "Overhear": "Look at",
        "Open Up": "Show Your True Nature",
        "Establish Confidence": "Show Your Strength",
        "Confidence": "Strength",
    },
)
