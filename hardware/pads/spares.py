"""When a seat's pad fails: moving to a free pad or, with none free, borrowing the host pad."""

from math import inf

from msgspec import Struct

from companion.messages import msg, verbatim, who
from companion.table import Table
from companion.table.cues import Notice, Overlay
from companion.table.seating.evening import HOST_PAD, Pad, Player
from hardware.pads.buttons import Edge
from hardware.pads.gestures import Meaning
from hardware.pads.replies import Replies

PATIENCE = 30
"""Seconds in which to press the new pad."""
NOT_MOVED = msg("Nobody has moved.")


class Loan(Struct, frozen=True):
    pad: Pad
    game: int


class Spares:
    def __init__(self, table: Table, replies: Replies) -> None:
        self._table = table
        self._replies = replies
        self._moving = ""
        self._request: Overlay | None = None
        self._loan: Loan | None = None

    @property
    def due(self) -> float:
        return self._request.deadline if self._request else inf

    @property
    def borrower(self) -> Pad | None:
        """The pad that the host pad stands in for, until this game ends."""
        now, loan = self._table.snapshot, self._loan
        if loan and now.playing and now.in_game and now.playing.setup.number == loan.game:
            return loan.pad if now.evening.seats_of(loan.pad) else None
        return None

    def await_pad(self, player: Player) -> None:
        name = self._table.snapshot.evening.mention(player)
        self._moving, until = player.name, self._table.clock() + PATIENCE
        request = msg("Press a button on your new pad.")
        self._request = Overlay(verbatim(player.name), request, msg("Back: cancel"), deadline=until)
        self._replies.ask(msg("{name}, press a button on your new pad.", name=name), self._request)

    def advance(self, now: float) -> None:
        if self.due <= now:
            self._request = None
            self._replies.speak(NOT_MOVED)

    def meaning(self, edge: Edge) -> Meaning | None:
        """Of a press that settles a move. Seated pads play on meanwhile."""
        pad = edge.button.pad
        asking = self._replies.is_showing(self._request)
        if not asking or edge.then.night or edge.then.evening.seats_of(pad):
            return None
        return Meaning(lambda: self._move(pad))

    def lend(self, player: Player) -> None:
        now = self._table.snapshot
        if now.playing and player.pad:
            seat = now.evening.seat_named(player.name)
            self._table.presenter.say(
                Notice(msg("The host pad now answers for {name}.", name=who(seat)))
            )
            self._loan = Loan(Pad(player.pad), now.playing.setup.number)

    def end_loan(self) -> None:
        self._loan = None
        self._table.presenter.say(Notice(msg("The host pad no longer answers for a seat.")))

    def _move(self, pad: Pad) -> None:
        self._request = None
        self._replies.take_down()
        if pad == HOST_PAD:
            self._replies.remark(msg("Seats"), NOT_MOVED)
        else:
            self._table.devices.move_to_pad(HOST_PAD, self._moving, pad.number)
