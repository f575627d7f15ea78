"""The host pad: Next and Back."""

from dataclasses import dataclass

from companion.script import WrongMoment
from companion.table import Table
from companion.table.cues import Aside
from companion.table.draft import Draft
from companion.table.evening import HOST_PAD
from hardware.pads.buttons import Edge, Key
from hardware.pads.gestures import HOLD, Meaning

UNDO_OFFER = 15
"""Seconds for which Next means undo."""


@dataclass(frozen=True)
class UndoOffer:
    step: str
    until: float


class HostPad:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._offer: UndoOffer | None = None

    def meaning(self, edge: Edge, draft: Draft | None, early: bool) -> Meaning | None:
        offer, self._offer = self._offer, None
        if edge.then.takeover and edge.button.key is Key.BACK:
            return Meaning(lambda: self._table.hosting.object_to_takeover(HOST_PAD))
        if edge.then.night and edge.then.pause and edge.then.pause.script:
            reading = edge.button.key is Key.NEXT
            return Meaning(lambda: self._table.prompter.end_reading(HOST_PAD)) if reading else None
        if edge.then.night:
            return Meaning(self._table.stage.repeat)
        if edge.button.key is Key.BACK:
            return Meaning(self._table.stage.repeat, hold=lambda: self._offer_undo(edge.at + HOLD))
        if offer and edge.at < offer.until:
            return Meaning(lambda: self._table.play.undo(HOST_PAD, offer.step))
        if edge.then.held:
            return Meaning(lambda: self._table.hosting.hold(HOST_PAD, False))
        if early:
            return None
        if draft:
            return Meaning(lambda: self._table.choosing.confirm(HOST_PAD, draft))
        if not edge.then.in_game and not self._table.snapshot.in_game:
            return Meaning(lambda: self._table.play.start(HOST_PAD))
        return None

    def _offer_undo(self, at: float) -> None:
        now = self._table.snapshot
        if now.night:
            self._table.stage.repeat()
        elif now.playing and now.playing.undoable:
            self._offer = UndoOffer(now.playing.step, at + UNDO_OFFER)
            self._table.stage.say(Aside(f"Press Next to take back {now.playing.undoable}."))
        else:
            raise WrongMoment("There is nothing to undo.")
