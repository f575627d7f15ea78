"""What the pads say that the game's own frame does not show: it is spoken and displayed alike."""

from companion.table import Table
from companion.table.cues import Aside
from companion.table.signs import Sign

GLANCE = 4
"""Seconds for which a passing remark stays on the display."""


class Replies:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._sign: Sign | None = None
        self._passing = False

    def ask(self, speech: str, sign: Sign) -> None:
        """The sign stays until its deadline, or `take_down`."""
        with self._table.together():
            self._table.stage.say(Aside(speech))
            self._table.stage.put_up(sign)
        self._sign, self._passing = sign, False

    def tell(self, speech: str, sign: Sign) -> None:
        """The sign also gives way to the next press, on any pad."""
        self.ask(speech, sign)
        self._passing = True

    def remark(self, title: str, text: str) -> None:
        self.tell(text, Sign(title, text, deadline=self._table.clock() + GLANCE))

    def give_way(self) -> None:
        if self._passing:
            self.take_down()

    def take_down(self) -> None:
        """A sign that something else has put up since is left alone."""
        sign, self._sign = self._sign, None
        if sign:
            with self._table.together() as now:
                if now.sign == sign:
                    self._table.stage.put_up(None)
