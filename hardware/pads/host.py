"""The host pad: Next and Back."""

from companion.table import Table
from companion.table.state.draft import Draft
from companion.table.state.evening import HOST_PAD
from companion.table.state.preferences import Pace
from hardware.pads.buttons import Edge, Key
from hardware.pads.choices import confirm
from hardware.pads.gestures import HOLD, Action, Meaning
from hardware.pads.undo_offer import UndoOffer

TIME_TO_SEE_THE_RESULT = 3
"""Seconds in which Next starts no rematch: that press was meant for the game."""


class HostPad:
    def __init__(self, table: Table, undo: UndoOffer, open_menu: Action) -> None:
        self._table = table
        self._undo = undo
        self._open_menu = open_menu

    def meaning(
        self, edge: Edge, draft: Draft | None, early: bool, lent: Meaning | None
    ) -> Meaning | None:
        """`lent` is what the press means to a seat that has borrowed this pad."""
        table, back = self._table, edge.button.key is Key.BACK
        if edge.then.takeover and back:
            return Meaning(lambda: table.requests.object_to_takeover(HOST_PAD))
        if edge.then.night and edge.then.pause and edge.then.pause.script:
            act = table.narration.read_again if back else table.narration.end_reading
            return Meaning(lambda: act(HOST_PAD))
        if edge.then.night:
            return Meaning(table.presenter.repeat)
        if lent and not edge.then.paused_by_host:
            return lent  # With no holds of its own, which would tell the two buttons apart.
        if back:
            return Meaning(table.presenter.repeat, hold=lambda: self._undo.make(edge.at + HOLD))
        return Meaning(lambda: self._next(edge, draft, early), hold=self._open_menu)

    def _next(self, edge: Edge, draft: Draft | None, early: bool) -> None:
        if edge.then.paused_by_host:
            self._table.hosting.set_paused(HOST_PAD, False)
        elif early:
            return
        elif draft:
            confirm(self._table, HOST_PAD, draft)
        elif not (edge.then.in_game or self._table.snapshot.in_game or result_is_new(edge)):
            self._table.play.start(HOST_PAD)


def result_is_new(edge: Edge) -> bool:
    playing = edge.then.playing
    if playing is None or edge.then.pace is Pace.INSTANT:
        return False
    return edge.at < playing.opened_at + TIME_TO_SEE_THE_RESULT
