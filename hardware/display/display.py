"""Keeps a panel showing the table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from time import monotonic

from PIL import Image

from companion.messages import Message, msg
from companion.moments.parts import Parts
from companion.table import Table
from companion.table.faults import log_fault
from companion.table.snapshot import Snapshot
from hardware.display import unifont
from hardware.display.frame import TextScreen
from hardware.display.lettering import Lettering
from hardware.display.motion import arriving, moving_parts
from hardware.display.names import needs_unifont
from hardware.display.panels import Panel, picture_for
from hardware.display.settings import DisplaySettings, Kind
from hardware.display.shapes import Picture
from hardware.display.slides import Slide, paged, showing, slides, timer_ends

RETRY_SECONDS = 3
"""How often a panel is looked for, or asked whether it still has its picture."""
TROUBLE = msg("The display is not answering. Check its wires; the game goes on without it.")
NO_FONT = msg("The display lacks some letters. Install GNU Unifont (fonts-unifont), then restart.")
DEFAULTS = DisplaySettings()
UNDESCRIBED = (Slide(TextScreen(""), Lettering()),)


def lacks_font(lettering: Lettering) -> bool:
    """The message itself serves as a sample of the table's language."""
    sample = lettering.language.render(NO_FONT) + "".join(lettering.names)
    return needs_unifont(sample) and not unifont.face()


class Display:
    def __init__(
        self,
        table: Table,
        connect: Callable[[], Panel],
        settings: DisplaySettings = DEFAULTS,
        retry_seconds: float = RETRY_SECONDS,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self._table = table
        self._connect = connect
        self._expected = settings.kind not in (Kind.AUTO, Kind.NONE)
        self._dim_seconds = settings.dim_minutes * 60 or inf
        self._retry_seconds = retry_seconds
        self._clock = clock
        self._panel: Panel | None = None
        self._found: bool | None = None
        self._deck: tuple[Slide, ...] = ()
        self._content: tuple[tuple[Slide, ...], int | None] | None = None
        self._changed_at = 0.0
        self._moving: Parts = ()
        self._moving_before: Parts = ()
        self._arrived_at = 0.0
        self._shown: tuple[Slide, bool] | None = None
        self._lit: tuple[Picture, bool] | None = None
        self._trouble: Message | None = None
        self._has_faulted = False

    @property
    def name(self) -> str:
        return self._panel.name if self._panel else "none"

    def connect(self) -> bool:
        """Whether there is a display now. Only one that the settings name is looked for again."""
        if self._found is None:
            with suppress(Exception):
                self._panel = self._connect()
            self._found = self._panel is not None
        return self._found

    def run(self) -> None:
        """Follow the table until it closes, then blank the panel. With no display, just return."""
        if not self.connect() and not self._expected:
            return
        try:
            now = self._table.snapshot
            while not self._table.closed:
                now = self._table.wait(now, self.refresh(now))
        finally:
            self._let_go()

    def refresh(self, now: Snapshot) -> float:
        """Bring the panel up to date. Returns the seconds until it should be done again."""
        self._follow(now)
        idle = self._clock() - self._changed_at
        slide, left = showing(self._deck, idle)
        since = self._clock() - self._arrived_at
        subject, moves_in = arriving(slide.subject, self._moving_before, since)
        try:
            self._show(replace(slide, subject=subject), dim=idle >= self._dim_seconds)
        except Exception as error:
            self._let_go()
            if self._trouble != TROUBLE:
                log_fault("Writing to the display", error)
                self._report(TROUBLE)
        else:
            if (trouble := NO_FONT if lacks_font(slide.lettering) else None) != self._trouble:
                self._report(trouble)
        if (ends := timer_ends(now)) is not None:
            left = min(left, (ends - self._table.clock()) % 1 or 1)
        return min(left, moves_in, self._retry_seconds)

    def _follow(self, now: Snapshot) -> None:
        """Only a change in what is shown wakes the panel, or waking would give away a press."""
        try:
            self._deck = slides(now, self._table.clock())
            # A timer's tick is no change, or the slides that take turns would never get theirs.
            untimed = self._deck if timer_ends(now) is None else slides(now)
            if not (self._panel and self._panel.colour):
                self._deck = tuple(map(paged, self._deck))
        except Exception as error:
            self._log_once(error)
            self._deck = untimed = UNDESCRIBED
        reading = now.pause.id if now.pause and now.pause.script else None
        if (untimed, reading) != self._content:
            self._content, self._changed_at = (untimed, reading), self._clock()
        if (moving := moving_parts(untimed[0].subject)) != self._moving:
            self._moving_before, self._moving = self._moving, moving
            self._arrived_at = self._clock()

    def _show(self, slide: Slide, dim: bool) -> None:
        if self._panel and self._panel.is_stale():
            self._let_go()
        panel = self._panel = self._panel or self._connect()
        if (slide, dim) == self._shown:
            return
        lit = self._picture(panel, slide), dim
        if lit != self._lit:
            panel.light(*lit)
        self._shown, self._lit = (slide, dim), lit

    def _picture(self, panel: Panel, slide: Slide) -> Picture:
        """Blank if it cannot be drawn, since an old frame would mislead."""
        try:
            return picture_for(panel, slide.subject, slide.lettering, slide.remark, slide.page)
        except Exception as error:
            self._log_once(error)
            return Image.new("RGB" if panel.colour else "1", panel.size)

    def _log_once(self, error: Exception) -> None:
        if not self._has_faulted:
            log_fault("Drawing the display", error)
        self._has_faulted = True

    def _report(self, trouble: Message | None) -> None:
        self._trouble = trouble
        try:
            self._table.status.report("display", trouble)
        except Exception as error:
            if not self._table.closed:
                log_fault("Reporting on the display", error)

    def _let_go(self) -> None:
        panel, self._panel, self._shown, self._lit = self._panel, None, None, None
        if panel:
            with suppress(Exception):
                panel.cleanup()
