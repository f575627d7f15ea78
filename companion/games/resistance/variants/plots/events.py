"""What plot cards can make happen. All of it is public."""

from dataclasses import dataclass

from companion.games.resistance.pieces import Card, Plot
from companion.script import Event, Seat


@dataclass(frozen=True)
class PlotDrawn(Event):
    leader: Seat
    plot: Plot
    new: bool
    """The first of its kind in this game."""


@dataclass(frozen=True)
class PlotGiven(Event):
    plot: Plot
    giver: Seat
    holder: Seat


@dataclass(frozen=True)
class PlotTaken(Event):
    plot: Plot
    loser: Seat
    holder: Seat


@dataclass(frozen=True)
class PlotDiscarded(Event):
    plot: Plot


@dataclass(frozen=True)
class PlotOffered(Event):
    plot: Plot
    holders: tuple[Seat, ...]


@dataclass(frozen=True)
class PlotPlayed(Event):
    plot: Plot
    player: Seat


@dataclass(frozen=True)
class ChoiceWanted(Event):
    prompt: str
    chooser: Seat
    plot: Plot


@dataclass(frozen=True)
class OpinionsWanted(Event):
    holders: tuple[Seat, ...]
    by_token: bool


@dataclass(frozen=True)
class OpinionsGiven(Event):
    approving: tuple[Seat, ...]
    rejecting: tuple[Seat, ...]


@dataclass(frozen=True)
class SpotlightTurned(Event):
    seat: Seat


@dataclass(frozen=True)
class CardShown(Event):
    seat: Seat
    card: Card
