"""What a page shows of a moment, under its headline. Each page draws these its own way."""

from collections.abc import Mapping

from msgspec import Struct

from companion.messages import Message, Seat, msg_in
from companion.moments.parts import Cards, Term


class Text(Struct, frozen=True):
    text: Message
    icon: str = ""


class Names(Struct, frozen=True):
    """A team, in a line."""

    seats: tuple[Seat, ...]


class LineUp(Struct, frozen=True):
    """Players in large, with their emblems."""

    seats: tuple[Seat, ...]
    guilty: tuple[Seat, ...] = ()


class Plate(Struct, frozen=True):
    """A card that lies face up, with its rule."""

    term: Term


class Count(Struct, frozen=True):
    """A vote. Its figures are None until they are announced."""

    approve: int | None = None
    reject: int | None = None


class Results(Struct, frozen=True):
    """Each round: won, lost, or None while unplayed."""

    won: tuple[bool | None, ...]
    title: Message | None = None


class Strikes(Struct, frozen=True):
    count: int


class RoleCard(Struct, frozen=True):
    """A seat's, turned over at the end."""

    seat: Seat
    title: Message
    good: bool
    side: Message | None = None
    """Where the title does not say it."""
    line: Message | None = None
    """Something true of how they played."""
    honour: Message | None = None
    looked: tuple[int, ...] = ()
    """How suspicious, in per cent: at the start, and after each round."""


class Stamped(Struct, frozen=True):
    """A claim, once the roles are known."""

    text: Message
    true: bool | None

    @property
    def verdict(self) -> Message:
        if self.true is None:
            return msg_in("a claim", "Unproven")
        return msg_in("a claim", "True") if self.true else msg_in("a claim", "False")


Figure = Text | Names | LineUp | Plate | Count | Cards | Results | Strikes | RoleCard | Stamped
"""What a page can draw."""


class Mark(Struct, frozen=True):
    text: Message
    look: str = ""


class SeatRow(Struct, frozen=True):
    """The seats, as the table page lays them out."""

    leader: Seat | None = None
    last_leader: Seat | None = None
    team: tuple[Seat, ...] = ()
    marks: Mapping[Seat, Mark] = {}
    known: Mapping[Seat, bool] = {}
    """For each whose side is shown, whether it is the good one."""


class Holding(Struct, frozen=True):
    """A card or a token that lies on the table."""

    title: Message
    icons: tuple[str, ...]
    seats: tuple[Seat, ...] = ()
    """Once for each copy."""
    state: Message | None = None
    """Of one that nobody holds."""
    sum: Message | None = None
    """All of its kind, within "Who holds ..."."""
