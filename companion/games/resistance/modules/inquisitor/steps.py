"""The token, and the investigation."""

from dataclasses import dataclass, field

from companion.games.resistance.looks import look_at_side
from companion.games.resistance.steps import Steps
from companion.script import Event, Script, Seat, ask_seat, say, tell

AFTER_MISSIONS = (2, 3, 4)
"""Counted in the order played."""


@dataclass
class Token:
    inquisitors: list[Seat] = field(default_factory=list)
    """Everyone who has held it. The last still does."""


@dataclass(frozen=True)
class InquiryWanted(Event, name="inquiry_wanted"):
    holder: Seat


@dataclass(frozen=True)
class TokenPassed(Event, name="token_passed"):
    holder: Seat


class Inquisitor(Steps):
    def set_up(self) -> Script[None]:
        on_the_right, _ = self.board.neighbours(self.board.leader)
        self.board.pieces(Token).inquisitors.append(on_the_right)
        yield from ()

    def after_mission(self) -> Script[None]:
        board, holders = self.board, self.board.pieces(Token).inquisitors
        if board.missions_played not in AFTER_MISSIONS:
            return
        holder, board.team = holders[-1], ()
        yield from say(InquiryWanted(holder))
        strangers = [seat for seat in board.seats if seat not in holders]
        target = yield from ask_seat(holder, "inquire", strangers)
        yield from look_at_side(board, self.hidden, holder, target)
        holders.append(target)
        yield from tell(TokenPassed(target))
