"""What plot cards can make happen. All of it is public."""

from dataclasses import dataclass

from companion.games.resistance.modules.plots.cards import Plot
from companion.script import Event, Seat


@dataclass(frozen=True)
class PlotDrawn(Event, name="plot_drawn"):
    leader: Seat
    plot: Plot
    new: bool
    """The first of its kind in this game."""


@dataclass(frozen=True)
class PlotGiven(Event, name="plot_given"):
    plot: Plot
    giver: Seat
    holder: Seat


@dataclass(frozen=True)
class PlotTaken(Event, name="plot_taken"):
    plot: Plot
    loser: Seat
    holder: Seat


@dataclass(frozen=True)
class PlotDiscarded(Event, name="plot_discarded"):
    plot: Plot


@dataclass(frozen=True)
class PlotOffered(Event, name="plot_offered"):
    plot: Plot
    holders: tuple[Seat, ...]


@dataclass(frozen=True)
class PlotPlayed(Event, name="plot_played"):
    plot: Plot
    player: Seat


@dataclass(frozen=True)
class ChoiceWanted(Event, name="choice_wanted"):
    prompt: str
    chooser: Seat
    plot: Plot


@dataclass(frozen=True)
class OpinionsWanted(Event, name="opinions_wanted"):
    holders: tuple[Seat, ...]
    by_token: bool


@dataclass(frozen=True)
class OpinionsGiven(Event, name="opinions_given"):
    approving: tuple[Seat, ...]
    rejecting: tuple[Seat, ...]


@dataclass(frozen=True)
class SpotlightTurned(Event, name="spotlight_turned"):
    seat: Seat


@dataclass(frozen=True)
class CardShown(Event, name="card_shown"):
    seat: Seat
    card: str
