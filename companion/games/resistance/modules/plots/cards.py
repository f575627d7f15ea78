"""The plot cards, and where they lie on the board."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from msgspec import Struct

from companion.messages import Seat, msg
from companion.moments.parts import Term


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
        icon="M4 17 2.5 6l5.5 5 4-7.5 4 7.5 5.5-5L20 17ZM4 20.5h16",
    ),
    Plot.NO_CONFIDENCE: Term.of(
        msg("No Confidence"),
        msg("Play it once to reject a team that has been approved."),
        icon="M8 2.5h8L21.5 8v8L16 21.5H8L2.5 16V8ZM7 12h10",
    ),
    Plot.CLOSE_EYE: Term.of(
        msg("Keeping a Close Eye on You"),
        msg("Play it once to look at one player's mission card."),
        short=msg("Close Eye"),
        icon="M1.5 12Q12 0 22.5 12 12 24 1.5 12ZM12 9a3 3 0 1 0 .01 0",
    ),
    Plot.OPINION_MAKER: Term.of(
        msg("Opinion Maker"),
        msg("Its holder votes in the open, before the others, from now on."),
        icon="M3 9v6h4l10 5V4L7 9ZM7 15l1.5 6h3l-1.3-4.4M20 9l2.5-1.5M20.5 12H23M20 15l2.5 1.5",
    ),
    Plot.TAKE_RESPONSIBILITY: Term.of(
        msg("Take Responsibility"),
        msg("Whoever gets it takes a plot card from another player."),
        icon="M12 8V3h10v15H12v-3M17 11.5H2M6.5 7 2 11.5 6.5 16",
    ),
    Plot.SPOTLIGHT: Term.of(
        msg("In the Spotlight"),
        msg("Play it once to make a team member play their mission card face up."),
        icon="M9 2h6l1 4H8ZM8 9 3.5 19M16 9l4.5 10M12 10v3M3.5 19.5a8.5 2.5 0 1 0 0-.01",
    ),
    Plot.OVERHEARD: Term.of(
        msg("Overheard Conversation"),
        msg("Whoever gets it learns the side of a player next to them."),
        short=msg("Overheard"),
        icon="M9 9a6 6 0 0 1 12 0c0 5-4 5-4.5 9a3.5 3.5 0 0 1-6.5 1"
        "M12.5 9a2.5 2.5 0 0 1 5 0c0 2-3 2-3 5M5.5 8q-2 4 0 8M2.5 6q-3 6 0 12",
    ),
    Plot.OPEN_UP: Term.of(
        msg("Open Up"),
        msg("Whoever gets it must show their side to a player of their choice."),
        icon="M4 11h13v10.5H4ZM13 11V6.5a4.25 4.25 0 0 1 8.5 0V8M10.5 15v3",
    ),
    Plot.ESTABLISH_CONFIDENCE: Term.of(
        msg("Establish Confidence"),
        msg("The leader must show their side to a player of their choice."),
        short=msg("Confidence"),
        icon="M12 2l8.5 3v7q0 7-8.5 10Q3.5 19 3.5 12V5ZM12 7.5a2.2 2.2 0 1 0 .01 0M12 12v4.5",
    ),
}


GISTS = {
    Plot.STRONG_LEADER: msg("Take the lead"),
    Plot.NO_CONFIDENCE: msg("Reject a team"),
    Plot.CLOSE_EYE: msg("See a mission card"),
    Plot.OPINION_MAKER: msg("Always vote first"),
    Plot.TAKE_RESPONSIBILITY: msg("Take a plot card"),
    Plot.SPOTLIGHT: msg("One plays face up"),
    Plot.OVERHEARD: msg("Check a neighbour"),
    Plot.OPEN_UP: msg("Show your side"),
    Plot.ESTABLISH_CONFIDENCE: msg("Leader shows side"),
}


def deck_for(players: int) -> dict[Plot, int]:
    return FULL_DECK if players >= 7 else SMALL_DECK


class Held(Struct, frozen=True):
    seat: Seat
    plot: Plot


@dataclass
class PlotCards:
    plots: list[Held] = field(default_factory=list)
    drawn: list[Plot] = field(default_factory=list)
    """Face up before the leader, still to be given."""

    def holders(self, plot: Plot) -> tuple[Seat, ...]:
        return tuple(sorted({held.seat for held in self.plots if held.plot is plot}))
