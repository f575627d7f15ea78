"""What the pads say that the game's own frame does not show: it is spoken and displayed alike."""

from math import ceil

from companion.messages import Message, msg
from companion.table import Table
from companion.table.cues import Aside, Overlay
from companion.table.play.looking_back import overlay_shown
from companion.table.seating.evening import Pad

GLANCE = 4
"""Seconds for which a passing remark stays on the display."""
LETTERS_A_GLANCE = 60
"""About a page of the display. A longer remark stays for each of its pages."""


class Replies:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._overlay: Overlay | None = None
        self._refused: Pad | None = None

    def ask(self, speech: Message, overlay: Overlay) -> None:
        """The overlay stays until its deadline, `take_down`, or a tap of the host pad."""
        with self._table.atomically():
            self._table.presenter.say(Aside(speech))
            self._table.presenter.show_overlay(overlay)
        self._overlay, self._refused = overlay, None

    def remark(self, title: Message, text: Message) -> None:
        seconds = GLANCE * ceil(len(str(text)) / LETTERS_A_GLANCE)
        self.ask(text, Overlay(title, text, deadline=self._table.clock() + seconds))

    def refuse(self, pad: Pad, reason: Message) -> None:
        """To a player. It never covers anything else, and gives way to that pad's next press."""
        if not overlay_shown(self._table.snapshot):
            self.remark(msg("Not now"), reason)
            self._refused = pad

    def speak(self, text: Message) -> None:
        """With nothing on the display, and never while eyes are closed for the night."""
        if not self._table.snapshot.night:
            self._table.presenter.say(Aside(text))

    def say(self, text: Message) -> None:
        """To a player, unless the host is being spoken to."""
        if not overlay_shown(self._table.snapshot):
            self._table.presenter.say(Aside(text))

    def is_showing(self, overlay: Overlay | None) -> bool:
        """A question counts only while it is on the display, where anything may replace it."""
        return overlay is not None and self._table.snapshot.overlay == overlay

    def give_way(self, pad: Pad) -> None:
        if pad == self._refused:
            self.take_down()

    def take_down(self) -> None:
        """An overlay that something else has put up since is left alone."""
        overlay, self._overlay = self._overlay, None
        if overlay:
            with self._table.atomically() as now:
                if now.overlay == overlay:
                    self._table.presenter.show_overlay(None)
