"""What the companion knows and the table does not. It lives in the script, never on the board."""

from collections import defaultdict
from dataclasses import dataclass, field

from companion.games.resistance.pieces import Card, Character, Plot, Side
from companion.script import Seat


@dataclass(frozen=True)
class Look:
    seat: Seat
    saw: Side | Card
    mission: int


@dataclass(repr=False)
class Hidden:
    sides: dict[Seat, Side] = field(default_factory=dict)
    """Empty with box roles, unless the table has checked in."""
    characters: dict[Character, Seat] = field(default_factory=dict)
    deck: list[Plot] = field(default_factory=list)
    looks: defaultdict[Seat, list[Look]] = field(default_factory=lambda: defaultdict(list))

    @property
    def spies(self) -> frozenset[Seat]:
        return frozenset(seat for seat, side in self.sides.items() if side is Side.SPIES)

    def holders(self, *characters: Character) -> frozenset[Seat]:
        return frozenset(self.characters[each] for each in characters if each in self.characters)

    def counted(self, seat: Seat, card: Card) -> Card:
        """The Resistance must play Success. Refusing a loyal Fail would show who is loyal."""
        return Card.SUCCESS if self.sides.get(seat) is Side.RESISTANCE else card
