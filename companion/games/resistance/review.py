"""How suspicious each player looked from mission to mission, and where that turned the game."""

from collections.abc import Mapping

from msgspec import Struct

from companion.games.resistance.events import Reason
from companion.games.resistance.pieces import Side
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.story import Story
from companion.messages import Seat

LEAST_SWING = 15
"""Points of one player's chance. A smaller move turns nothing."""

Chances = Mapping[Seat, tuple[int, ...]]
"""In per cent, going by the public record: at the start, and then after each mission."""


class Turn(Struct, frozen=True):
    mission: Proposal
    seat: Seat
    """Whose chance moved furthest the winners' way."""
    rose: bool


def chances_in(story: Story) -> Chances:
    from companion.games.resistance.reading.suspicion import suspicion_by_round

    by_seat = zip(*suspicion_by_round(story), strict=True)
    return {seat: tuple(round(100 * c) for c in each) for seat, each in enumerate(by_seat, 1)}


def turning_point(story: Story, chances: Chances) -> Turn | None:
    """The mission that most unmasked the spies if they lost, or most hid them if they won.

    Never the last, which came too late to act on. None if the missions did not decide the game,
    or if anyone changed sides.
    """
    outcome = story.record.outcome
    if not outcome or outcome.reason != Reason.MISSIONS or any(map(story.changed_sides, chances)):
        return None

    def gain(at: int, seat: Seat) -> int:
        rise = chances[seat][at + 1] - chances[seat][at]
        return rise if (seat in story.spies) != (outcome.winner == Side.SPIES) else -rise

    gains = [sum(gain(at, seat) for seat in chances) for at in range(len(story.missions) - 1)]
    at = gains.index(max(gains))
    seat = max(chances, key=lambda seat: gain(at, seat))
    if gains[at] <= 0 or gain(at, seat) < LEAST_SWING:
        return None
    return Turn(story.missions[at], seat, chances[seat][at + 1] > chances[seat][at])
