"""The Watch, and a Rogue's win."""

from dataclasses import dataclass

from companion.games.resistance.board import Board, Hidden
from companion.games.resistance.common_steps import give_duty
from companion.games.resistance.pieces import Card, Played, Role, Side
from companion.games.resistance.steps import Steps
from companion.messages import Seat
from companion.script import Event, Outcome, Script, announce, ask_seat, say

LOYAL, SPY, ROGUE_SUCCESS, WATCH = "resistance_rogue", "spy_rogue", "rogue_success", "watch"
CLAIMS = {Side.RESISTANCE: (LOYAL, ROGUE_SUCCESS), Side.SPIES: (SPY, Card.FAIL)}
"""Each side's Rogue, and the card that they win by."""
FEWEST_FOR_AN_EARLY_WATCH = 7
MISSIONS_BEFORE_A_LATE_WATCH = 2


@dataclass
class Claim:
    rogue_wanted: Role | None = None
    """With box roles, the one who is asked to show themselves."""


class RogueWanted(Event, tag="rogue_wanted", frozen=True):
    rogue: Role
    leader: Seat


class RogueShown(Event, tag="rogue_shown", frozen=True):
    rogue: Role
    seat: Seat
    wins: bool


def played_as(board: Board, seat: Seat, role: Role, card: str) -> str:
    return Card.SUCCESS if card == ROGUE_SUCCESS and board.duties.get(WATCH) == seat else card


class Rogues(Steps):
    def __init__(self, board: Board, hidden: Hidden) -> None:
        super().__init__(board, hidden)
        self._shown: dict[Role, Seat] = {}

    def before_cards(self, face_up: Played) -> Script[None]:
        board = self.board
        due = (
            board.players >= FEWEST_FOR_AN_EARLY_WATCH
            or board.missions_played >= MISSIONS_BEFORE_A_LATE_WATCH
        )
        if due and LOYAL in board.options.characters:
            yield from give_duty(board, WATCH, board.team)

    def after_result(self) -> Script[Outcome | None]:
        if not self.board.winner:
            return None
        rogue, card = CLAIMS[self.board.winner]
        *earlier, last = ({s for s in each if each[s] == card} for each in self.hidden.missions)
        if rogue not in self.board.options.characters or not (last and any(earlier)):
            return None
        seat = yield from self._holder(rogue)
        wins = seat in last and any(seat in players for players in earlier)
        if wins or not self.hidden.roles:
            yield from announce(RogueShown(rogue, seat, wins))
        return Outcome(rogue, "rogue") if wins else None

    def _holder(self, rogue: Role) -> Script[Seat]:
        board = self.board
        if self.hidden.roles:
            return min(self.hidden.holders(rogue))
        if rogue not in self._shown:
            board.pieces(Claim).rogue_wanted = rogue
            yield from say(RogueWanted(rogue, board.leader))
            self._shown[rogue] = yield from ask_seat(board.leader, "name_rogue", board.seats)
            board.pieces(Claim).rogue_wanted = None
        return self._shown[rogue]
