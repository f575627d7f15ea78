"""Keeps a panel showing the table."""

from collections.abc import Callable
from contextlib import suppress

from companion.table import Table
from companion.table.faults import log_fault
from companion.table.snapshot import Snapshot
from hardware.display.games import describe
from hardware.display.layout import draw
from hardware.display.panels import Panel
from hardware.display.shapes import HEIGHT, WIDTH, Picture, blank

RETRY_SECONDS = 3
TROUBLE = "The display is not answering. Check its wires; the game goes on without it."


class Display:
    def __init__(
        self, table: Table, connect: Callable[[], Panel], retry_seconds: float = RETRY_SECONDS
    ) -> None:
        self._table = table
        self._connect = connect
        self._retry_seconds = retry_seconds
        self._panel: Panel | None = None
        self._found: bool | None = None
        self._shown: Picture | None = None
        self._failing = False
        self._cannot_draw = False

    def connect(self) -> bool:
        """Whether there is a display. Having none is no trouble, and it is looked for only once."""
        if self._found is None:
            with suppress(Exception):
                self._panel = self._connect()
            self._found = self._panel is not None
        return self._found

    def run(self) -> None:
        """Follow the table until it closes, then blank the panel. With no display, just return."""
        if not self.connect():
            return
        try:
            now = self._table.snapshot
            while not self._table.closed:
                self._show(self._picture(now))
                now = self._table.wait(now, self._retry_seconds if self._failing else None)
        finally:
            self._let_go()

    def _picture(self, now: Snapshot) -> Picture:
        """Blank if it cannot be drawn, since an old frame would mislead."""
        try:
            picture = draw(describe(now))
        except Exception as error:
            if not self._cannot_draw:
                log_fault("Drawing the display", error)
            self._cannot_draw = True
            return blank(WIDTH, HEIGHT)
        self._cannot_draw = False
        return picture

    def _show(self, picture: Picture) -> None:
        if picture == self._shown:
            return
        try:
            self._panel = self._panel or self._connect()
            self._panel.display(picture)
        except Exception as error:
            self._let_go()
            if not self._failing:
                log_fault("Writing to the display", error)
                self._report(TROUBLE)
            return
        self._shown = picture
        if self._failing:
            self._report(None)

    def _report(self, trouble: str | None) -> None:
        self._failing = trouble is not None
        try:
            self._table.stage.report("display", trouble)
        except Exception as error:
            if not self._table.closed:
                log_fault("Reporting on the display", error)

    def _let_go(self) -> None:
        panel, self._panel, self._shown = self._panel, None, None
        if panel:
            with suppress(Exception):
                panel.cleanup()
