"""Any subject as plain lines of text, each marked with how it may give way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import assert_never

from companion.messages import msg
from companion.moments import (
    NO,
    YES,
    Cards,
    Counters,
    Credits,
    Heading,
    Headline,
    Named,
    Nameplate,
    Note,
    Part,
    Poster,
    Roster,
    Score,
    Sides,
    Stamp,
    Tracks,
)
from hardware.display import font
from hardware.display.frame import Frame, Invitation, Subject, TextScreen
from hardware.display.lettering import Lettering
from hardware.display.mono import lobby
from hardware.display.names import writable
from hardware.display.shapes import WIDTH

APART = "  "
"""A line breaks here rather than anywhere else."""
NAME_ROOM = WIDTH - 8
EMPTY_PLACE = "__"


@dataclass(frozen=True)
class Line:
    text: str
    large: bool = False
    lit: bool = False
    pinned: bool = False
    """On every page."""
    optional: bool = False


@dataclass(frozen=True)
class Sheet:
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
    named = [part for part in parts if isinstance(part, Nameplate)]
    pointing = [part for part in parts if isinstance(part, Note) and part.pointing_at]
    who = next(iter([*named, *pointing]), None)
    body = [
        replace(line, pinned=True) if part is who and isinstance(line, Line) else line
        for part in parts
        for line in lines_of(part, lettering)
    ]
    band: Tracks | Sides | Line | None
    match frame.tracks:
        case Counters(figures):
            band = Line(APART.join(counter(lettering.text(name), n) for name, n in figures))
        case Heading(text, asides):
            band = Line(APART.join(map(lettering.text, (text, *asides))), large=True)
        case wordless:
            band = wordless
    footnote = lettering.text(frame.footnote)
    return Sheet(tuple(body), lettering.text(frame.buttons), band, footnote, remark)


def counter(name: str, figure: int | str) -> str:
    """Chinese needs no space, and without it three fit on a row."""
    return f"{name}{figure}" if font.is_tall(name) else f"{name} {figure}"


def lines_of(part: Part, lettering: Lettering) -> Iterator[Line | Cards]:
    def names(seats: tuple[Named, ...]) -> list[str]:
        return [lettering.name(seat, NAME_ROOM) for seat in seats]

    match part:
        case Headline(text):
            yield Line(lettering.text(text), large=True)
        case Nameplate(seat, timer):
            name = lettering.name(seat, WIDTH - (font.width(f"{APART}00:00") + 1 if timer else 0))
            yield Line(f"{name}{APART}{timer}".strip(), large=True)
        case Stamp(text, good):
            yield Line(f"{YES if good else NO} {lettering.text(text)}", large=True, lit=good)
        case Note(text, seat, optional):
            pointer = "" if seat is None else f"{APART}▶ {lettering.name(seat, NAME_ROOM)}"
            yield Line(lettering.text(text) + pointer, optional=optional)
        case Roster(seats, places):
            row = APART.join(names(seats) + [EMPTY_PLACE] * (places - len(seats)))
            yield Line(row, optional=not seats)
        case Score(figures):
            yield Line(APART.join(f"{n} {lettering.text(what)}" for n, what in figures), large=True)
        case Credits(text, seats):
            yield Line(APART.join([f"{lettering.text(text)}:", *names(seats)]))
        case Poster(_, text, note, seats):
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
