"""What the pads say that the game's own frame does not show: it is spoken and displayed alike."""

from companion.messages import Message
from companion.table import Table
from companion.table.state.cues import Aside
from companion.table.state.overlays import Overlay

GLANCE = 4
"""Seconds for which a passing remark stays on the display."""


class Replies:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._overlay: Overlay | None = None
        self._passing = False

    def ask(self, speech: Message, overlay: Overlay) -> None:
        """The overlay stays until its deadline, or `take_down`."""
        with self._table.together():
            self._table.presenter.say(Aside(speech))
            self._table.presenter.show_overlay(overlay)
        self._overlay, self._passing = overlay, False

    def tell(self, speech: Message, overlay: Overlay) -> None:
        """The overlay also gives way to the next press, on any pad."""
        self.ask(speech, overlay)
        self._passing = True

    def remark(self, title: Message, text: Message) -> None:
        self.tell(text, Overlay(title, text, deadline=self._table.clock() + GLANCE))

    def is_showing(self, overlay: Overlay | None) -> bool:
        """A question counts only while it is on the display, where anything may replace it."""
        return overlay is not None and self._table.snapshot.overlay == overlay

    def give_way(self) -> None:
        if self._passing:
            self.take_down()

    def take_down(self) -> None:
        """An overlay that something else has put up since is left alone."""
        overlay, self._overlay = self._overlay, None
        if overlay:
            with self._table.together() as now:
                if now.overlay == overlay:
                    self._table.presenter.show_overlay(None)
