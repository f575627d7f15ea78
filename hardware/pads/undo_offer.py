"""The question that a hold of Back puts. Next means undo only while the display is asking it."""

from math import inf

from companion.messages import msg, sentences
from companion.script import WrongMoment
from companion.table import Table
from companion.table.cues import Aside
from companion.table.overlays import Overlay
from companion.table.seating.evening import HOST_PAD
from hardware.pads.buttons import Edge, Key
from hardware.pads.gestures import Meaning
from hardware.pads.replies import Replies

PATIENCE = 15
"""Seconds for which the offer stands."""


class UndoOffer:
    def __init__(self, table: Table, replies: Replies) -> None:
        self._table = table
        self._replies = replies
        self._overlay: Overlay | None = None
        self._step = ""

    @property
    def due(self) -> float:
        return self._overlay.deadline if self._overlay else inf

    def make(self, at: float) -> None:
        now = self._table.snapshot
        if now.night:
            self._table.presenter.repeat()
        elif now.playing and now.undoable:
            question = msg("{offer}?", offer=now.undoable.offer)
            hint = msg("Next: yes. Back: no.")
            self._overlay = Overlay(msg("Undo"), question, hint, deadline=at + PATIENCE)
            self._step = now.playing.step
            self._replies.ask(sentences(question, msg("Press Next.")), self._overlay)
        else:
            raise WrongMoment(msg("There is nothing to undo."))

    def meaning(self, edge: Edge) -> Meaning | None:
        """Of a press on the host pad. No other pad's ends the offer."""
        if edge.button.pad != HOST_PAD or not self._replies.is_showing(self._overlay):
            return None
        if edge.button.key is Key.NEXT and not edge.then.night:
            self._take_down()
            step = self._step
            return Meaning(lambda: self._table.play.undo(HOST_PAD, step))
        self._withdraw()
        return None if edge.then.seating.takeover else Meaning(lambda: None)

    def advance(self, now: float) -> None:
        if self.due <= now:
            self._withdraw()

    def _withdraw(self) -> None:
        """Said aloud, so that the offer is neither the caption nor the line that Back repeats."""
        self._take_down()
        now = self._table.snapshot
        if now.playing and now.playing.step == self._step and not now.night:
            self._table.presenter.say(Aside(msg("Nothing was taken back.")))

    def _take_down(self) -> None:
        overlay, self._overlay = self._overlay, None
        if self._replies.is_showing(overlay):
            self._replies.take_down()
