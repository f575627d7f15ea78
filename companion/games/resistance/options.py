"""What a table chooses before it plays."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.script import Choice, Seat, SeatChoice


class Roles(StrEnum):
    BOX = auto()
    DEALT = auto()


class Votes(StrEnum):
    ANONYMOUS = auto()
    OPEN = auto()
    TOKENS = auto()


@dataclass(frozen=True)
class Options:
    roles: Roles
    votes: Votes
    first_leader: Seat | None


OPTIONS = (
    Choice(
        "roles",
        "Roles",
        {
            Roles.BOX: ("From the box", "Deal your own cards. The companion never learns them."),
            Roles.DEALT: ("On screens", "The companion deals. Every seat needs a screen."),
        },
    ),
    Choice(
        "votes",
        "Team votes",
        {
            Votes.ANONYMOUS: ("Anonymous", "Only the tally is shown."),
            Votes.OPEN: ("Open", "The printed rule: all see who voted how."),
            Votes.TOKENS: (
                "With tokens",
                "Use the box's tokens. The leader enters the tally.",
            ),
        },
    ),
    SeatChoice("first_leader", "First leader"),
)
