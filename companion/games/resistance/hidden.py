"""What the companion knows and the table does not. It lives in the script, never on the board."""

from collections import defaultdict
from dataclasses import dataclass, field

from companion.games.resistance.pieces import Role, Side
from companion.script import Seat


@dataclass(frozen=True)
class Look:
    seat: Seat
    saw: str
    """A side or a mission card."""
    mission: int


@dataclass(repr=False)
class Hidden:
    sides: dict[Seat, Side] = field(default_factory=dict)
    """Empty with box roles, unless the table has checked in."""
    roles: dict[Seat, Role] = field(default_factory=dict)
    """Empty with box roles."""
    looks: defaultdict[Seat, list[Look]] = field(default_factory=lambda: defaultdict(list))

    @property
    def spies(self) -> frozenset[Seat]:
        return frozenset(seat for seat, side in self.sides.items() if side is Side.SPIES)

    def holders(self, *roles: Role) -> frozenset[Seat]:
        return frozenset(seat for seat, role in self.roles.items() if role in roles)
