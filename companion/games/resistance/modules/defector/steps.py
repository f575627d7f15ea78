"""The Defector deck, and the change of sides."""

from dataclasses import dataclass, field

from companion.games.resistance.board import Board
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.pieces import Side
from companion.games.resistance.steps import Steps
from companion.script import Event, Script, Seat, announce, confide, shuffle

LOYAL, SPY = "resistance_defector", "spy_defector"
OTHER = {LOYAL: SPY, SPY: LOYAL}
DECK = ("switch",) * 2 + ("stay",) * 3
MISSIONS_BEFORE_THE_FIRST = 2


@dataclass
class Defections:
    defections: list[bool] = field(default_factory=list)
    """The cards turned so far: true for a switch."""


@dataclass(frozen=True)
class DefectorCardTurned(Event, name="defector_card_turned"):
    switch: bool
    crossed: bool
    """Each Defector is now on the side that the other began on."""


@dataclass(frozen=True)
class SideHeld(Event, name="side_held"):
    """Told to every seat after a switch, so that being told gives nobody away."""

    side: Side


class Defectors(Steps):
    def __init__(self, board: Board, hidden: Hidden) -> None:
        super().__init__(board, hidden)
        self._deck: list[str] = []
        self._checked_in: dict[Seat, Side] = {}

    def set_up(self) -> Script[None]:
        self._deck = yield from shuffle("defections", DECK)

    def before_round(self) -> Script[None]:
        if self.board.missions_played < MISSIONS_BEFORE_THE_FIRST:
            return
        turned = self.board.pieces(Defections).defections
        turned.append(self._deck.pop(0) == "switch")
        if turned[-1]:
            yield from self._switch()
        yield from announce(DefectorCardTurned(turned[-1], crossed=sum(turned) == 1))

    def _switch(self) -> Script[None]:
        hidden, side_of = self.hidden, self.board.options.side_of
        if not hidden.roles:
            # A check-in does not say who the Defectors are: it is no guide while they are crossed.
            hidden.sides, self._checked_in = self._checked_in, hidden.sides
            return
        hidden.roles = {seat: OTHER.get(role, role) for seat, role in hidden.roles.items()}
        hidden.sides = {seat: side_of(role) for seat, role in hidden.roles.items()}
        for seat, side in hidden.sides.items():
            yield from confide(seat, SideHeld(side))
