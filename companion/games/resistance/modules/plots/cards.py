"""The plot cards, and where they lie on the board."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.script import Seat, Term, msg


class Plot(StrEnum):
    STRONG_LEADER = auto()
    NO_CONFIDENCE = auto()
    CLOSE_EYE = auto()
    OPINION_MAKER = auto()
    TAKE_RESPONSIBILITY = auto()
    SPOTLIGHT = auto()
    OVERHEARD = auto()
    OPEN_UP = auto()
    ESTABLISH_CONFIDENCE = auto()


SMALL_DECK = {
    Plot.STRONG_LEADER: 2,
    Plot.NO_CONFIDENCE: 1,
    Plot.CLOSE_EYE: 2,
    Plot.OPINION_MAKER: 1,
    Plot.TAKE_RESPONSIBILITY: 1,
}
FULL_DECK = SMALL_DECK | {
    Plot.NO_CONFIDENCE: 3,
    Plot.OPINION_MAKER: 2,
    Plot.SPOTLIGHT: 1,
    Plot.OVERHEARD: 2,
    Plot.OPEN_UP: 1,
    Plot.ESTABLISH_CONFIDENCE: 1,
}
TERMS: dict[str, Term] = {
    Plot.STRONG_LEADER: Term.of(
        msg("Strong Leader"),
        msg("Play it once, when the lead next passes or later, to take the lead yourself."),
    ),
    Plot.NO_CONFIDENCE: Term.of(
        msg("No Confidence"), msg("Play it once to reject a team that has been approved.")
    ),
    Plot.CLOSE_EYE: Term.of(
        msg("Keeping a Close Eye on You"),
        msg("Play it once to look at one player's mission card."),
        short=msg("Close Eye"),
    ),
    Plot.OPINION_MAKER: Term.of(
        msg("Opinion Maker"), msg("Its holder votes in the open, before the others, from now on.")
    ),
    Plot.TAKE_RESPONSIBILITY: Term.of(
        msg("Take Responsibility"), msg("Whoever gets it takes a plot card from another player.")
    ),
    Plot.SPOTLIGHT: Term.of(
        msg("In the Spotlight"),
        msg("Play it once to make a team member play their mission card face up."),
    ),
    Plot.OVERHEARD: Term.of(
        msg("Overheard Conversation"),
        msg("Whoever gets it learns the side of a player next to them."),
        short=msg("Overheard"),
    ),
    Plot.OPEN_UP: Term.of(
        msg("Open Up"), msg("Whoever gets it must show their side to a player of their choice.")
    ),
    Plot.ESTABLISH_CONFIDENCE: Term.of(
        msg("Establish Confidence"),
        msg("The leader must show their side to a player of their choice."),
        short=msg("Confidence"),
    ),
}


def deck_for(players: int) -> dict[Plot, int]:
    return FULL_DECK if players >= 7 else SMALL_DECK


@dataclass(frozen=True)
class Held:
    seat: Seat
    plot: Plot


@dataclass
class PlotCards:
    plot_deck: tuple[Plot, ...]
    """The kinds of card in it."""
    plots: list[Held] = field(default_factory=list)
    drawn: list[Plot] = field(default_factory=list)
    """Face up before the leader, still to be given."""
    resolving: Plot | None = None
    in_spotlight: Seat | None = None

    def holders(self, plot: Plot) -> tuple[Seat, ...]:
        return tuple(sorted({held.seat for held in self.plots if held.plot is plot}))
