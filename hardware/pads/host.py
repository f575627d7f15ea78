"""The host pad: Next and Back."""

from dataclasses import dataclass

from companion.messages import msg, sentences
from companion.script import WrongMoment
from companion.table import Table
from companion.table.state.draft import Draft
from companion.table.state.evening import HOST_PAD
from companion.table.state.overlays import Overlay
from hardware.pads.buttons import Edge, Key
from hardware.pads.gestures import HOLD, Action, Meaning
from hardware.pads.replies import Replies

UNDO_OFFER = 15
"""Seconds for which Next means undo."""


@dataclass(frozen=True)
class UndoOffer:
    step: str
    until: float


class HostPad:
    def __init__(self, table: Table, replies: Replies, open_menu: Action) -> None:
        self._table = table
        self._replies = replies
        self._open_menu = open_menu
        self._offer: UndoOffer | None = None

    def meaning(
        self, edge: Edge, draft: Draft | None, early: bool, lent: Meaning | None
    ) -> Meaning | None:
        """`lent` is what the press means to a seat that has borrowed this pad."""
        offer, self._offer = self._offer, None
        if offer:
            self._replies.take_down()
            offer = offer if edge.at < offer.until else None
        if edge.then.takeover and edge.button.key is Key.BACK:
            return Meaning(lambda: self._table.hosting.object_to_takeover(HOST_PAD))
        if edge.then.night and edge.then.pause and edge.then.pause.script:
            reading = edge.button.key is Key.NEXT
            return Meaning(lambda: self._table.narration.end_reading(HOST_PAD)) if reading else None
        if edge.then.night:
            return Meaning(self._table.presenter.repeat)
        if lent and not offer and not edge.then.paused_by_host:
            return lent  # With no holds of its own, which would tell the two buttons apart.
        if edge.button.key is Key.BACK:
            return Meaning(
                self._table.presenter.repeat, hold=lambda: self._offer_undo(edge.at + HOLD)
            )
        return Meaning(lambda: self._next(edge, draft, early, offer), hold=self._open_menu)

    def _next(self, edge: Edge, draft: Draft | None, early: bool, offer: UndoOffer | None) -> None:
        if offer:
            self._table.play.undo(HOST_PAD, offer.step)
        elif edge.then.paused_by_host:
            self._table.hosting.set_paused(HOST_PAD, False)
        elif early:
            return
        elif draft:
            self._table.drafts.confirm(HOST_PAD, draft)
        elif not edge.then.in_game and not self._table.snapshot.in_game:
            self._table.play.start(HOST_PAD)

    def _offer_undo(self, at: float) -> None:
        now = self._table.snapshot
        if now.night:
            self._table.presenter.repeat()
        elif now.playing and now.playing.undoable:
            self._offer = offer = UndoOffer(now.playing.step, at + UNDO_OFFER)
            question = msg("{offer}?", offer=now.playing.undoable.offer)
            self._replies.tell(
                sentences(question, msg("Press Next.")),
                Overlay(msg("Undo"), question, msg("Next: yes. Back: no."), deadline=offer.until),
            )
        else:
            raise WrongMoment(msg("There is nothing to undo."))
