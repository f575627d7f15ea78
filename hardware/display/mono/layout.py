"""Sets a frame out on 128 by 64 pixels of one colour."""

from collections.abc import Sequence
from dataclasses import replace

from companion.moments.parts import Headline, Note, Parts, Roster, Score
from hardware.display import font
from hardware.display.frame import Frame, Invitation, Subject, TextScreen, TrialScreen
from hardware.display.lettering import Lettering
from hardware.display.mono import tall
from hardware.display.mono.band import draw_band
from hardware.display.mono.lobby import draw_invitation
from hardware.display.mono.parts import SMALLEST, draw_note, draw_part, draw_poster
from hardware.display.mono.text_screen import banner, draw_inset, draw_text_screen, one_line
from hardware.display.shapes import HEIGHT, WIDTH, Picture, blank, column, dotted, onto, solid

FOOTNOTE_HEIGHT = 9
WIDEST_GAP = 5


def draw(frame: Subject, lettering: Lettering, remark: str = "", page: int = 0) -> Picture:
    if isinstance(frame, TrialScreen):
        return draw_inset(frame)
    if pages := tall.pages(frame, lettering, remark):
        return pages[page % len(pages)]
    if isinstance(frame, Invitation):
        return draw_invitation(frame, lettering, remark)
    if isinstance(frame, TextScreen):
        return draw_text_screen(frame, remark)
    band = draw_band(frame.tracks, lettering) if frame.tracks else blank(WIDTH, 0)
    room = HEIGHT - band.height
    set_out = with_poster if frame.poster else with_buttons if frame.buttons else with_footnote
    parts, foot = set_out(frame, lettering, remark, room)
    body = blank(WIDTH, room - foot.height)
    if parts:
        spare = body.height - sum(part.height for part in parts)
        body = onto(body, column(parts, min(WIDEST_GAP, spare // (len(parts) + 1))))
    return column([band, body, foot], 0)


def with_poster(
    frame: Frame, lettering: Lettering, remark: str, room: int
) -> tuple[list[Picture], Picture]:
    assert frame.poster
    if frame.buttons:
        foot = button_lines(lettering.text(frame.buttons))
    else:
        foot = footer(lettering.text(frame.footnote), remark, room - SMALLEST - 1)
    return [draw_poster(frame.poster, lettering, room - foot.height, frame.progress)], foot


def button_lines(buttons: str) -> Picture:
    """On one line, or else a line for each button."""
    labels = [buttons] if font.width(buttons) <= WIDTH else buttons.split("  ")
    lines = column([one_line(label) for label in labels], 1)
    return onto(solid(WIDTH, lines.height + 2), lines)


def with_footnote(
    frame: Frame, lettering: Lettering, remark: str, room: int
) -> tuple[list[Picture], Picture]:
    footnote = lettering.text(frame.footnote)
    for_parts = room - (FOOTNOTE_HEIGHT if footnote else 0)
    parts = draw_parts(fitted(frame, lettering, for_parts), lettering, for_parts)
    return parts, footer(footnote, remark, room - height_of(parts))


def with_buttons(
    frame: Frame, lettering: Lettering, remark: str, room: int
) -> tuple[list[Picture], Picture]:
    """The buttons have the foot. The footnote goes above them if it fits, even for empty places."""
    footnote, buttons = lettering.text(frame.footnote), lettering.text(frame.buttons)
    if len(buttons.split("  ")) > 2:
        # A line for each gesture leaves no room for a footnote, or for large letters.
        foot = button_lines(buttons)
        small = tuple(Note(p.text) if isinstance(p, Headline) else p for p in frame.parts)
        frame = fitted(replace(frame, parts=small), lettering, room - foot.height)
        return draw_parts(frame, lettering, room - foot.height), foot
    frame = fitted(frame, lettering, room - banner(buttons, 2).height)
    shown = tuple(
        p for p in frame.parts if not (footnote and isinstance(p, Roster) and not p.seats)
    )
    parts = draw_parts(replace(frame, parts=shown), lettering, room - FOOTNOTE_HEIGHT)
    room -= height_of(parts)
    foot = banner(buttons, 2 if room >= 2 * FOOTNOTE_HEIGHT else 1)
    if footnote and room >= foot.height + FOOTNOTE_HEIGHT + 2:
        foot = column([dotted(WIDTH), one_line(footnote), foot], 1)
    return parts, foot


def fitted(frame: Frame, lettering: Lettering, room: int) -> Frame:
    def fits(parts: Parts) -> bool:
        return (
            height_of([draw_part(p, lettering, 1) for p in lettering.line_by_line(parts)]) <= room
        )

    return frame.fitted(fits)


def draw_parts(frame: Frame, lettering: Lettering, room: int) -> list[Picture]:
    """A long note takes a second line while there is room for one, from the top down."""
    lines = list(lettering.line_by_line(frame.parts))
    drawn = [draw_part(part, lettering, frame.progress) for part in lines]
    if height_of(drawn) > room and any(isinstance(part, Score) for part in lines):
        # The names of those in favour say more than their number.
        fewer = tuple(p for p in lines if not isinstance(p, Score))
        return draw_parts(replace(frame, parts=fewer), lettering, room)
    for at, part in enumerate(lines):
        if isinstance(part, Note) and height_of(drawn) + font.HEIGHT + 1 <= room:
            drawn[at] = draw_note(part, lettering, most_lines=2)
    return drawn


def height_of(parts: Sequence[Picture]) -> int:
    return sum(part.height + 1 for part in parts)


def footer(footnote: str, remark: str, room: int) -> Picture:
    """The remark, if the whole of it fits under the play; or else the footnote."""
    if remark and (whole := banner(remark, HEIGHT)).height <= room:
        return whole
    return onto(solid(WIDTH, FOOTNOTE_HEIGHT), one_line(footnote)) if footnote else blank(WIDTH, 0)
