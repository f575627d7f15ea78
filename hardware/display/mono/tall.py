"""Sets out on 128 by 64 pixels whatever holds Unifont's letters, which are 16 pixels high.

A subject becomes a sheet of plain lines, each marked with how it may give way. What then has no
room takes its turn on another page.
"""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from companion import moments
from companion.messages import msg
from companion.moments.parts import NO, YES, Cards, Sides, Tracks
from hardware.display import font, unifont
from hardware.display.drawings import stencil
from hardware.display.font import LARGE, SMALL, write
from hardware.display.frame import Frame, Invitation, Subject, TextScreen
from hardware.display.lettering import Lettering
from hardware.display.mono import lobby
from hardware.display.mono.band import draw_band
from hardware.display.mono.lobby import qr_code
from hardware.display.mono.parts import SMALLEST, draw_cards
from hardware.display.names import writable
from hardware.display.shapes import HEIGHT, WIDTH, Picture, blank, column, onto, row, solid
from hardware.display.words import fold

ROW = unifont.HEIGHT
WIDEST_GAP = 4
APART = "  "
"""A line breaks here rather than anywhere else."""
NAME_ROOM = WIDTH - 8
EMPTY_PLACE = "__"


class Line(Struct, frozen=True):
    text: str
    large: bool = False
    lit: bool = False
    pinned: bool = False
    """On every page."""
    optional: bool = False


class Sheet(Struct, frozen=True):
    body: tuple[Line | Cards, ...]
    to_press: str = ""
    band: Tracks | Sides | Line | None = None
    footnote: str = ""
    remark: str = ""
    link: str = ""
    """For a QR code, which takes the left half."""

    @property
    def is_tall(self) -> bool:
        lines = [each.text for each in (self.band, *self.body) if isinstance(each, Line)]
        return any(map(font.is_tall, (*lines, self.to_press, self.footnote, self.remark)))


def sheet_of(subject: Subject, lettering: Lettering, remark: str) -> Sheet:
    if isinstance(subject, Invitation):
        return of_invitation(subject, lettering, remark)
    if isinstance(subject, TextScreen):
        body = Line(subject.title, large=True, pinned=True), Line(subject.text)
        return Sheet(body, subject.hint, remark="" if subject.hint else remark)
    return of_frame(subject, lettering, remark)


def of_invitation(invitation: Invitation, lettering: Lettering, remark: str) -> Sheet:
    count, to_press = lettering.text(lobby.seated(invitation)), lobby.buttons(invitation, lettering)
    if invitation.wifi:
        title, lines = lettering.text(lobby.WIFI), [writable(invitation.address)]
        lines.append(lettering.text(lobby.SCAN_FIRST))
    elif invitation.link:
        title, lines = invitation.code, lobby.wrap(invitation.address)
        if len(lines) > lobby.ADDRESS_LINES:
            lines = [lettering.text(lobby.SCAN)]
        lines.append(count)
    else:
        code = msg("Code {code}", code=invitation.code)
        title, lines = count, [lettering.text(lobby.OFFLINE), lettering.text(code)]
        to_press = to_press or lettering.text(lobby.SIT)
    body = Line(title, large=True, pinned=True), *map(Line, lines)
    return Sheet(body, to_press, remark="" if invitation.link else remark, link=invitation.link)


def of_frame(frame: Frame, lettering: Lettering, remark: str) -> Sheet:
    parts = list(lettering.line_by_line(frame.parts))
    named = [part for part in parts if isinstance(part, moments.Nameplate)]
    pointing = [part for part in parts if isinstance(part, moments.Note) and part.pointing_at]
    who = next(iter([*named, *pointing]), None)
    body = [
        replace(line, pinned=True) if part is who and isinstance(line, Line) else line
        for part in parts
        for line in lines_of(part, lettering)
    ]
    band: Tracks | Sides | Line | None
    match frame.tracks:
        case moments.Counters(figures):
            band = Line(APART.join(counter(lettering.text(name), n) for name, n in figures))
        case moments.Heading(text, asides):
            band = Line(APART.join(map(lettering.text, (text, *asides))), large=True)
        case wordless:
            band = wordless
    footnote = lettering.text(frame.footnote)
    return Sheet(tuple(body), lettering.text(frame.buttons), band, footnote, remark)


def counter(name: str, figure: int | str) -> str:
    """Chinese needs no space, and without it three fit on a row."""
    return f"{name}{figure}" if font.is_tall(name) else f"{name} {figure}"


def lines_of(part: moments.Part, lettering: Lettering) -> Iterator[Line | Cards]:
    def names(seats: tuple[moments.Named, ...]) -> list[str]:
        return [lettering.name(seat, NAME_ROOM) for seat in seats]

    match part:
        case moments.Headline(text):
            yield Line(lettering.text(text), large=True)
        case moments.Nameplate(seat, timer):
            name = lettering.name(seat, WIDTH - (font.width(f"{APART}00:00") + 1 if timer else 0))
            yield Line(f"{name}{APART}{timer}".strip(), large=True)
        case moments.Stamp(text, good):
            yield Line(f"{YES if good else NO} {lettering.text(text)}", large=True, lit=good)
        case moments.Note(text, seat, optional):
            pointer = "" if seat is None else f"{APART}▶ {lettering.name(seat, NAME_ROOM)}"
            yield Line(lettering.text(text) + pointer, optional=optional)
        case moments.Roster(seats, places):
            row = APART.join(names(seats) + [EMPTY_PLACE] * (places - len(seats)))
            yield Line(row, optional=not seats)
        case moments.Score(figures):
            yield Line(APART.join(f"{n} {lettering.text(what)}" for n, what in figures), large=True)
        case moments.Credits(text, seats):
            yield Line(APART.join([f"{lettering.text(text)}:", *names(seats)]))
        case moments.Poster(_, text, note, seats):
            title = (
                [APART.join(names(text))]
                if isinstance(text, tuple)
                else lettering.title(part, WIDTH)
            )
            yield from (Line(line, large=True) for line in title)
            yield Line(APART.join([lettering.text(note), *names(seats)]).strip())
        case Cards():
            yield part
        case _:
            assert_never(part)


class Strip(Struct, frozen=True, eq=False):
    """One row, drawn."""

    picture: Picture
    pinned: bool = False
    optional: bool = False


Strips = Sequence[Strip]


def pages(subject: Subject, lettering: Lettering, remark: str = "") -> list[Picture]:
    """There are none for a subject with no tall letter."""
    sheet = sheet_of(subject, lettering, remark)
    if not sheet.is_tall:
        return []
    if sheet.link:
        code = qr_code(sheet.link)
        return [
            row([code, page], 0) for page in Pager(sheet, lettering, WIDTH - code.width).pages()
        ]
    if not isinstance(subject, Frame):
        return Pager(sheet, lettering).pages()
    pager = Pager(sheet, lettering, progress=subject.progress)
    if subject.poster:
        drawing = stencil(
            subject.poster.drawing, SMALLEST, subject.progress, lettering.language.theme
        )
        pager.illustrate(drawing.convert("1", dither=Image.Dither.NONE))
    return pager.pages()


class Pager:
    def __init__(
        self, sheet: Sheet, lettering: Lettering, width: int = WIDTH, progress: float = 1
    ) -> None:
        self.sheet, self.lettering, self.width, self.progress = sheet, lettering, width, progress
        self.band = self.strips(sheet.band, width) if sheet.band else []
        self.body = [strip for each in sheet.body for strip in self.strips(each, width)]
        self.footnote = self.strips(Line(sheet.footnote, lit=not sheet.to_press), width)
        self.remark = self.strips(Line(sheet.remark, lit=True), width)
        self.foot = self.buttons()

    def buttons(self) -> list[Strip]:
        """A label of two rows stays on one page."""
        labels = self.sheet.to_press.split(APART)
        if all(font.width(label) <= self.width for label in labels):
            return self.strips(Line(self.sheet.to_press, lit=True), self.width)
        foot = []
        for label in labels:
            rows = self.strips(Line(label, lit=True), self.width)
            foot += [Strip(column([s.picture for s in rows], 0))] if len(rows) == 2 else rows
        return foot

    def strips(self, shown: Line | Cards | Tracks | Sides, width: int) -> list[Strip]:
        if isinstance(shown, Cards):
            return [Strip(draw_cards(shown, self.progress))]
        if not isinstance(shown, Line):
            return [Strip(draw_band(shown, self.lettering))]
        rows = folded(shown.text, width)
        # Only one row is pinned, to leave room for the rest. A pointer's name is in its last.
        pinned = len(rows) - 1 if "▶" in shown.text else 0
        return [
            Strip(draw_row(text, shown, width), shown.pinned and at == pinned, shown.optional)
            for at, text in enumerate(rows)
        ]

    def illustrate(self, drawing: Picture) -> None:
        """Only if the words still fit on one page beside it."""
        room = self.width - drawing.width - 2
        words = [strip.picture for each in self.sheet.body for strip in self.strips(each, room)]
        beside = [Strip(row([drawing, column(words, 0)], 2))] if words else []
        if height(self.band, beside, self.foot) <= HEIGHT:
            self.body = beside

    def pages(self) -> list[Picture]:
        needed = [strip for strip in self.body if not strip.optional]
        for body, footnote in ((self.body, self.footnote), (self.body, []), (needed, [])):
            under = self.remark or footnote
            if height(self.band, body, under, self.foot) <= HEIGHT:
                return [self.page(self.band, body, [*under, *self.foot])]
        # The buttons take turns as well, but only where they must or that saves a page.
        return min((self.in_turns(needed, rows * ROW) for rows in (2, 1)), key=len)

    def in_turns(self, body: Strips, foot_room: int) -> list[Picture]:
        feet = shared_out(self.foot, foot_room)
        pinned = [strip for strip in body if strip.pinned]
        room = HEIGHT - max(map(height, feet)) - height(pinned)
        turns = shared_out([strip for strip in body if not strip.pinned], room)
        if self.remark:
            turns += shared_out(self.remark, room)
        banded = [height(self.band, turn) <= room for turn in turns]
        if self.band and not any(banded):
            for band in shared_out(self.band, room):
                spare = self.footnote, turns[0][:2], turns[0][:1]
                fill = next((each for each in spare if each and height(band, each) <= room), ())
                turns.append([*band, *fill])
                banded.append(False)
        drawn = []
        for at in range(max(len(turns), len(feet))):
            turn = turns[at % len(turns)]
            band = [each for each in self.band if banded[at % len(turns)] or each in turn]
            shown = [each for each in body if each.pinned or each in turn]
            under = [each for each in (*self.remark, *self.footnote) if each in turn]
            drawn.append(self.page(band, shown, [*under, *feet[at % len(feet)]]))
        return drawn

    def page(self, top: Strips, middle: Strips, bottom: Strips) -> Picture:
        body = blank(self.width, HEIGHT - height(top, bottom))
        if middle:
            gap = min(WIDEST_GAP, (body.height - height(middle)) // (len(middle) + 1))
            body = onto(body, column([strip.picture for strip in middle], max(0, gap)))
        return column([*(s.picture for s in top), body, *(s.picture for s in bottom)], 0)


def height(*groups: Strips) -> int:
    return sum(strip.picture.height for group in groups for strip in group)


def shared_out(strips: Strips, room: int) -> list[list[Strip]]:
    turns: list[list[Strip]] = [[]]
    for strip in strips:
        if turns[-1] and height(turns[-1], [strip]) > room:
            turns.append([])
        turns[-1].append(strip)
    return turns


def folded(text: str, width: int) -> list[str]:
    """A name, or a button with what it does, is kept in one piece if it can be."""

    def with_gap(gap: str) -> list[str]:
        rows: list[str] = []
        for piece in filter(None, text.split(APART)):
            if rows and font.width(rows[-1] + gap + piece) <= width:
                rows[-1] += gap + piece
            else:
                folds = fold(piece, font.width, width)
                at_colon = [half.strip() for half in piece.replace(":", ":\n", 1).splitlines()]
                neater = len(at_colon) == len(folds) and max(map(font.width, at_colon)) <= width
                rows += at_colon if neater else folds
        return rows

    return min(with_gap(APART), with_gap(" "), key=len)


def draw_row(text: str, line: Line, width: int) -> Picture:
    words = write(text, LARGE if line.large and font.width(text) * LARGE[0] <= width else SMALL)
    return onto((solid if line.lit else blank)(width, min(ROW, words.height + 1 + line.lit)), words)
