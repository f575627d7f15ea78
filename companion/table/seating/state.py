"""What people have asked of the table and are waiting for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.messages import Message, Seat, msg
from companion.table.seating.evening import SeatClaim, Token


@dataclass(frozen=True)
class Takeover:
    """It happens at its deadline, unless a player objects."""

    token: Token = field(repr=False)
    deadline: float
    new_evening: bool = False
    seat: str | None = None
    """The name of a seat that it asks for, where there is no host to grant it."""


@dataclass(frozen=True)
class PageRequest:
    """A table page asks the host to let it read pads. It shows the number."""

    number: int
    key: str = field(repr=False)

    @property
    def question(self) -> Message:
        return msg(
            "A table page showing the number {number} asks to read the pads.", number=self.number
        )


@dataclass(frozen=True)
class Seating:
    """What is going on round the seats, apart from who has them."""

    restored: bool = False
    """The table started up on old seats, and nobody has yet said whether to keep them."""
    evening_in_doubt: bool = False
    """Time has passed since the last game, and the table cannot tell how much."""
    roll_call: tuple[Seat, ...] | None = None
    """During one, the seats that have answered, in order."""
    claims: tuple[SeatClaim, ...] = ()
    takeover: Takeover | None = None
    page_request: PageRequest | None = None
    uncovered: Mapping[Token, Seat] = field(default_factory=dict, repr=False)
    """Whose turn it is to hold each shared device."""
    covered: frozenset[Token] = field(default=frozenset(), repr=False)
    """Devices with one seat whose player has covered them."""
