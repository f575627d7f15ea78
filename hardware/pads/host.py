"""The host pad: Next and Back."""

from companion.table import Table
from companion.table.flow.pad_hints import marking_wanted
from companion.table.state.draft import Draft
from companion.table.state.evening import HOST_PAD
from companion.table.state.preferences import Pace
from hardware.overlays import PastTeam, overlay_shown
from hardware.pads.buttons import Edge, Key
from hardware.pads.choices import confirm
from hardware.pads.gestures import HOLD, Action, Meaning
from hardware.pads.past_teams import PastTeams, is_arguing
from hardware.pads.replies import Replies
from hardware.pads.undo_offer import UndoOffer

TIME_TO_SEE_THE_RESULT = 3
"""Seconds in which a press neither starts a rematch nor unmasks: it was meant for the game."""


class HostPad:
    def __init__(
        self, table: Table, replies: Replies, undo: UndoOffer, open_menu: Action, mark: Action
    ) -> None:
        self._table = table
        self._past_teams = PastTeams(table, replies)
        self._undo = undo
        self._open_menu = open_menu
        self._mark = mark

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
        if edge.then.asking_if_same_evening and not overlay_shown(edge.then):
            return Meaning(lambda: table.evenings.answer(same=not back), hold=self._open_menu)
        if lent and not edge.then.paused_by_host:
            return lent  # With no holds of its own, which would tell the two buttons apart.
        if back:
            return Meaning(lambda: self._back(edge), hold=lambda: self._undo.make(edge.at + HOLD))
        if isinstance(overlay_shown(edge.then), PastTeam):
            return Meaning(self._past_teams.close, hold=self._open_menu)
        return Meaning(lambda: self._next(edge, draft, early), hold=self._open_menu)

    def _back(self, edge: Edge) -> None:
        table, then = self._table, edge.then
        # A press made while something else had the display, or the voice, was meant for that.
        idle = not (overlay_shown(then) or then.pause or then.in_game or table.snapshot.in_game)
        if is_arguing(then):
            self._past_teams.show_earlier()
        elif idle and marking_wanted(then) and not result_is_new(edge):
            self._mark()
        elif idle and then.playing and not then.last_unsealed and not result_is_new(edge):
            table.unmasking.unmask(HOST_PAD)
        elif idle and not then.playing and then.last_finished is None and then.roll_call is None:
            table.narration.teach(HOST_PAD)
        else:
            table.presenter.repeat()

    def _next(self, edge: Edge, draft: Draft | None, early: bool) -> None:
        if edge.then.paused_by_host:
            self._table.hosting.set_paused(HOST_PAD, False)
        elif early:
            return
        elif draft:
            confirm(self._table, HOST_PAD, draft)
        elif not (edge.then.in_game or self._table.snapshot.in_game or result_is_new(edge)):
            self._table.play.start_next(HOST_PAD)


def result_is_new(edge: Edge) -> bool:
    playing = edge.then.playing
    if playing is None or edge.then.pace is Pace.INSTANT:
        return False
    return edge.at < playing.opened_at + TIME_TO_SEE_THE_RESULT
