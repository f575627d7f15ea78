"""Draws a frame on 128 by 64 pixels of one colour."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from hardware.display import font, tall
from hardware.display.band import draw_band
from hardware.display.cards import draw_cards
from hardware.display.font import LARGE, write
from hardware.display.frame import (
    NO,
    YES,
    Cards,
    Credits,
    Frame,
    Headline,
    Invitation,
    Named,
    Nameplate,
    Note,
    Part,
    Parts,
    Poster,
    Roster,
    Score,
    Stamp,
    Subject,
    TextScreen,
)
from hardware.display.lobby import draw_invitation
from hardware.display.poster import SMALLEST, draw_poster
from hardware.display.shapes import (
    HEIGHT,
    NARROWEST_SPACE,
    WIDTH,
    Picture,
    blank,
    column,
    dotted,
    onto,
    outline,
    rounded,
    row,
    side_by_side,
    solid,
)
from hardware.display.text_screen import banner, draw_text_screen, headline, one_line
from hardware.display.wording import Wording
from hardware.display.words import fold, shortened

FOOTNOTE_HEIGHT = 9
WIDEST_GAP = 5
NARROWEST_NAME = 24
POINTER = "  ▶ "


def draw(frame: Subject, wording: Wording, remark: str = "", page: int = 0) -> Picture:
    if pages := tall.pages(frame, wording, remark):
        return pages[page % len(pages)]
    if isinstance(frame, Invitation):
        return draw_invitation(frame, wording, remark)
    if isinstance(frame, TextScreen):
        return draw_text_screen(frame, remark)
    band = draw_band(frame.tracks, wording) if frame.tracks else blank(WIDTH, 0)
    room = HEIGHT - band.height
    set_out = with_poster if frame.poster else with_buttons if frame.buttons else with_footnote
    parts, foot = set_out(frame, wording, remark, room)
    body = blank(WIDTH, room - foot.height)
    if parts:
        spare = body.height - sum(part.height for part in parts)
        body = onto(body, column(parts, min(WIDEST_GAP, spare // (len(parts) + 1))))
    return column([band, body, foot], 0)


def with_poster(
    frame: Frame, wording: Wording, remark: str, room: int
) -> tuple[list[Picture], Picture]:
    assert frame.poster
    if frame.buttons:
        foot = button_lines(wording.text(frame.buttons))
    else:
        foot = footer(wording.text(frame.footnote), remark, room - SMALLEST - 1)
    return [draw_poster(frame.poster, wording, room - foot.height, frame.progress)], foot


def button_lines(buttons: str) -> Picture:
    """On one line, or else a line for each button."""
    labels = [buttons] if font.width(buttons) <= WIDTH else buttons.split("  ")
    lines = column([one_line(label) for label in labels], 1)
    return onto(solid(WIDTH, lines.height + 2), lines)


def with_footnote(
    frame: Frame, wording: Wording, remark: str, room: int
) -> tuple[list[Picture], Picture]:
    footnote = wording.text(frame.footnote)
    for_parts = room - (FOOTNOTE_HEIGHT if footnote else 0)
    parts = draw_parts(fitted(frame, wording, for_parts), wording, for_parts)
    return parts, footer(footnote, remark, room - height_of(parts))


def with_buttons(
    frame: Frame, wording: Wording, remark: str, room: int
) -> tuple[list[Picture], Picture]:
    """The buttons have the foot. The footnote goes above them if it fits, even for empty places."""
    footnote, buttons = wording.text(frame.footnote), wording.text(frame.buttons)
    if len(buttons.split("  ")) > 2:
        # A line for each gesture leaves no room for a footnote, or for large letters.
        foot = button_lines(buttons)
        small = tuple(Note(p.text) if isinstance(p, Headline) else p for p in frame.parts)
        frame = fitted(replace(frame, parts=small), wording, room - foot.height)
        return draw_parts(frame, wording, room - foot.height), foot
    frame = fitted(frame, wording, room - banner(buttons, 2).height)
    shown = tuple(
        p for p in frame.parts if not (footnote and isinstance(p, Roster) and not p.seats)
    )
    parts = draw_parts(replace(frame, parts=shown), wording, room - FOOTNOTE_HEIGHT)
    room -= height_of(parts)
    foot = banner(buttons, 2 if room >= 2 * FOOTNOTE_HEIGHT else 1)
    if footnote and room >= foot.height + FOOTNOTE_HEIGHT + 2:
        foot = column([dotted(WIDTH), one_line(footnote), foot], 1)
    return parts, foot


def fitted(frame: Frame, wording: Wording, room: int) -> Frame:
    def fits(parts: Parts) -> bool:
        return height_of([draw_part(p, wording, 1) for p in wording.line_by_line(parts)]) <= room

    return frame.fitted(fits)


def draw_parts(frame: Frame, wording: Wording, room: int) -> list[Picture]:
    """A long note takes a second line while there is room for one, from the top down."""
    lines = list(wording.line_by_line(frame.parts))
    drawn = [draw_part(part, wording, frame.progress) for part in lines]
    if height_of(drawn) > room and any(isinstance(part, Score) for part in lines):
        # The names of those in favour say more than their number.
        fewer = tuple(p for p in lines if not isinstance(p, Score))
        return draw_parts(replace(frame, parts=fewer), wording, room)
    for at, part in enumerate(lines):
        if isinstance(part, Note) and height_of(drawn) + font.HEIGHT + 1 <= room:
            drawn[at] = draw_note(part, wording, most_lines=2)
    return drawn


def height_of(parts: Sequence[Picture]) -> int:
    return sum(part.height + 1 for part in parts)


def footer(footnote: str, remark: str, room: int) -> Picture:
    """The remark, if the whole of it fits under the play; or else the footnote."""
    if remark and (whole := banner(remark, HEIGHT)).height <= room:
        return whole
    return onto(solid(WIDTH, FOOTNOTE_HEIGHT), one_line(footnote)) if footnote else blank(WIDTH, 0)


def draw_part(part: Part, wording: Wording, progress: float) -> Picture:
    match part:
        case Headline(text):
            return headline(wording.text(text))
        case Nameplate(seat, timer) if timer:
            clock = onto(rounded(solid(font.width("00:00") + 4, 11)), write(timer))
            room = WIDTH - clock.width - NARROWEST_SPACE
            return side_by_side([headline(wording.name(seat, room), room), clock])
        case Nameplate(seat):
            return headline(wording.name(seat, WIDTH))
        case Stamp(text, good):
            ground = rounded((solid if good else outline)(WIDTH, 20))
            return onto(ground, headline(f"{YES if good else NO} {wording.text(text)}", WIDTH - 4))
        case Note():
            return draw_note(part, wording, most_lines=1)
        case Roster():
            return draw_roster(part, wording)
        case Score():
            return draw_score(part, wording)
        case Cards():
            return draw_cards(part, progress)
        case Poster():
            return draw_poster(part, wording, SMALLEST, progress)
        case Credits():
            return draw_credits(part, wording)
    assert_never(part)


def draw_note(note: Note, wording: Wording, most_lines: int) -> Picture:
    text = wording.text(note.text)
    if note.pointing_at is None:
        if most_lines == 1:
            return one_line(text)
        return column([write(line) for line in fold(text, font.width, WIDTH, most_lines)], 1)
    room = WIDTH - NARROWEST_NAME - font.width(POINTER) - 2
    if most_lines > 1 and font.width(text) > room:
        return column([one_line(text), pointing(POINTER.lstrip(), note.pointing_at, wording)], 1)
    return pointing(shortened(text, font.width, room) + POINTER, note.pointing_at, wording)


def pointing(lead: str, seat: Named, wording: Wording) -> Picture:
    return write(lead + wording.name(seat, WIDTH - font.width(lead) - 1))


def draw_score(score: Score, wording: Wording) -> Picture:
    """Each figure has its word beside it, and the longest word gives way first."""
    figures = [write(str(n), LARGE) for n, _ in score.figures]
    words = [wording.text(what) for _, what in score.figures]
    room = WIDTH - sum(figure.width + 4 + NARROWEST_SPACE for figure in figures) + NARROWEST_SPACE
    widest = room
    while sum(min(widest, font.width(word)) for word in words) > room:
        widest -= 1
    pairs = zip(figures, words, strict=True)
    return side_by_side([row([figure, one_line(word, widest)], 4) for figure, word in pairs])


def draw_credits(credited: Credits, wording: Wording) -> Picture:
    text, seats = wording.text(credited.text), credited.seats
    for room in (WIDTH, 36, NARROWEST_NAME):
        # Joined, so that no line ends inside a name.
        names = [wording.name(seat, room).replace(" ", "") for seat in seats]
        lines = fold(f"{text}: {' '.join(names)}", font.width, WIDTH)
        if len(lines) <= credited.most_lines:
            break
    else:
        lines = fold(f"{credited.mark} {' '.join(names)}", font.width, WIDTH, credited.most_lines)
    return column([write(line) for line in lines], 1)


def draw_roster(roster: Roster, wording: Wording) -> Picture:
    places = max(roster.places, len(roster.seats))
    across = max(2, (places + 1) // 2) if roster.roomy else places
    gap = 3 if across > 3 else 4
    room = (WIDTH + gap) // across - gap
    labels = [write(wording.name(seat, room)) for seat in roster.seats]
    slots = [column([name, blank(room, 1), solid(name.width, 1)], 0) for name in labels]
    slots += [column([blank(room, font.HEIGHT), dotted(room)], 1)] * (places - len(slots))
    return column([row(slots[at : at + across], gap) for at in range(0, places, across)], 3)
