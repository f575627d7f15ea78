"""What the companion knows and the table does not. It lives in the script, never on the board."""

from collections import defaultdict
from dataclasses import dataclass, field

from companion.games.resistance.pieces import Cards, Role, Side
from companion.script import Seat


@dataclass(frozen=True)
class Look:
    seat: Seat
    saw: str
    """A key of the glossary, such as a side or a mission card."""
    mission: int


@dataclass(repr=False)
class Hidden:
    sides: dict[Seat, Side] = field(default_factory=dict)
    """As they are now. Empty with box roles, unless the table has checked in."""
    roles: dict[Seat, Role] = field(default_factory=dict)
    """Empty with box roles."""
    missions: list[Cards] = field(default_factory=list)
    """What was played on each so far, less any card that was thrown away."""
    looks: defaultdict[Seat, list[Look]] = field(default_factory=lambda: defaultdict(list))

    @property
    def spies(self) -> frozenset[Seat]:
        return frozenset(seat for seat, side in self.sides.items() if side is Side.SPIES)

    def holders(self, *roles: Role) -> frozenset[Seat]:
        return frozenset(seat for seat, role in self.roles.items() if role in roles)
