"""What plot cards can make happen. All of it is public."""

from companion.games.resistance.events import Situation
from companion.games.resistance.modules.plots.cards import Plot
from companion.messages import Seat
from companion.script import Event


class PlotDrawn(Event, tag="plot_drawn", frozen=True):
    leader: Seat
    plot: Plot
    new: bool
    """The first of its kind in this game."""


class PlotGiven(Event, tag="plot_given", frozen=True):
    plot: Plot
    giver: Seat
    holder: Seat


class PlotTaken(Event, tag="plot_taken", frozen=True):
    plot: Plot
    loser: Seat
    holder: Seat


class PlotDiscarded(Event, tag="plot_discarded", frozen=True):
    plot: Plot


class PlotOffered(Event, tag="plot_offered", frozen=True):
    plot: Plot
    holders: tuple[Seat, ...]


class PlotPlayed(Event, tag="plot_played", frozen=True):
    plot: Plot
    player: Seat


class ChoiceWanted(Event, tag="choice_wanted", frozen=True):
    prompt: str
    chooser: Seat
    plot: Plot
    to_come: tuple[Plot, ...] = ()
    """The rest of the draw."""


class OpinionsWanted(Event, tag="opinions_wanted", frozen=True):
    holders: tuple[Seat, ...]
    by_token: bool
    situation: Situation


class OpinionsGiven(Event, tag="opinions_given", frozen=True):
    approving: tuple[Seat, ...]
    rejecting: tuple[Seat, ...]


class SpotlightTurned(Event, tag="spotlight_turned", frozen=True):
    seat: Seat
    situation: Situation


class CardShown(Event, tag="card_shown", frozen=True):
    seat: Seat
    card: str
