"""Draws a frame on 128 by 64 pixels of one colour."""

from collections.abc import Sequence
from typing import assert_never

from companion.script import Seat
from hardware.display import font
from hardware.display.font import LARGE, write
from hardware.display.frame import (
    NO,
    YES,
    Cards,
    Counters,
    Credits,
    Frame,
    Headline,
    Invitation,
    Nameplate,
    Note,
    Part,
    Parts,
    Roster,
    Round,
    Score,
    Stamp,
    Subject,
    TextScreen,
    Tracks,
)
from hardware.display.lobby import draw_invitation
from hardware.display.shapes import (
    BLOCK,
    BOX,
    CROSS,
    DISC,
    HEIGHT,
    RING,
    WIDTH,
    Picture,
    blank,
    column,
    dotted,
    onto,
    outline,
    rounded,
    row,
    solid,
)
from hardware.display.text_screen import banner, draw_text_screen, headline, one_line
from hardware.display.wording import Wording
from hardware.display.words import fold, shortened

TRACKS_HEIGHT = 16
"""Two-colour panels are yellow down to here, and blue below."""
FOOTNOTE_HEIGHT = 9
WIDEST_GAP = 5
NARROWEST_SPACE, WIDEST_SPACE = 4, 14
"""Between figures that stand side by side."""
NARROWEST_NAME = 24
CREDIT_LINES = 3
POINTER = "  ▶ "
CARD = 21, 29


def draw(frame: Subject, wording: Wording, remark: str = "") -> Picture:
    if isinstance(frame, Invitation):
        return draw_invitation(frame, wording, remark)
    if isinstance(frame, TextScreen):
        return draw_text_screen(frame, remark)
    room = HEIGHT - TRACKS_HEIGHT
    parts, foot = (with_buttons if frame.buttons else with_footnote)(frame, wording, remark, room)
    body = blank(WIDTH, room - foot.height)
    if parts:
        spare = body.height - sum(part.height for part in parts)
        body = onto(body, column(parts, min(WIDEST_GAP, spare // (len(parts) + 1))))
    return column([draw_tracks(frame.tracks, wording), body, foot], 0)


def with_footnote(
    frame: Frame, wording: Wording, remark: str, room: int
) -> tuple[list[Picture], Picture]:
    footnote = wording.text(frame.footnote)
    parts = draw_parts(frame.parts, wording, room - (FOOTNOTE_HEIGHT if footnote else 0))
    return parts, footer(footnote, remark, room - height_of(parts))


def with_buttons(
    frame: Frame, wording: Wording, remark: str, room: int
) -> tuple[list[Picture], Picture]:
    """The buttons have the foot. The footnote goes above them if it fits, even for empty places."""
    footnote, buttons = wording.text(frame.footnote), wording.text(frame.buttons)
    shown = tuple(
        p for p in frame.parts if not (footnote and isinstance(p, Roster) and not p.seats)
    )
    parts = draw_parts(shown, wording, room - FOOTNOTE_HEIGHT)
    room -= height_of(parts)
    foot = banner(buttons, 2 if room >= 2 * FOOTNOTE_HEIGHT else 1)
    if footnote and room >= foot.height + FOOTNOTE_HEIGHT + 2:
        foot = column([dotted(WIDTH), one_line(footnote), foot], 1)
    return parts, foot


def draw_parts(parts: Parts, wording: Wording, room: int) -> list[Picture]:
    """A long note takes a second line while there is room for one, from the top down."""
    lines = list(wording.line_by_line(parts))
    drawn = [draw_part(part, wording) for part in lines]
    if height_of(drawn) > room and any(isinstance(part, Score) for part in lines):
        # The names of those in favour say more than their number.
        return draw_parts(tuple(p for p in lines if not isinstance(p, Score)), wording, room)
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


def side_by_side(pictures: Sequence[Picture]) -> Picture:
    spare = WIDTH - sum(picture.width for picture in pictures)
    return row(pictures, min(WIDEST_SPACE, spare // max(1, len(pictures) - 1)))


def share_of_width(count: int) -> int:
    return (WIDTH + NARROWEST_SPACE) // count - NARROWEST_SPACE


def draw_tracks(tracks: Tracks | Counters, wording: Wording) -> Picture:
    band = blank(WIDTH, TRACKS_HEIGHT)
    if isinstance(tracks, Counters):
        room = share_of_width(len(tracks.figures))
        counters = [
            column([one_line(wording.text(name), room), write(str(n))], 1)
            for name, n in tracks.figures
        ]
        return onto(band, side_by_side(counters))
    band.paste(row([draw_round(each) for each in tracks.rounds], 2))
    strikes = [BLOCK if n < tracks.strikes else BOX for n in range(tracks.strikes_allowed)]
    track = row(strikes, 2)
    band.paste(track, (WIDTH - track.width, 3))
    return band


def draw_round(shown: Round) -> Picture:
    if shown.won is None:
        # The square marks a round with a rule of its own.
        token = onto(outline(*RING.size) if shown.special else RING, write(shown.label))
    else:
        token = onto(DISC, write(YES)) if shown.won else CROSS
    return column([token, (solid if shown.current else blank)(9, 1)], 1)


def draw_part(part: Part, wording: Wording) -> Picture:
    match part:
        case Headline(text):
            return headline(wording.text(text))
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
        case Cards(faces):
            return row([draw_card(face) for face in faces], 4)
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


def pointing(lead: str, seat: Seat, wording: Wording) -> Picture:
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
        if len(lines) <= CREDIT_LINES:
            break
    else:
        lines = fold(f"{YES} {' '.join(names)}", font.width, WIDTH, CREDIT_LINES)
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


def draw_card(face: bool | None) -> Picture:
    if face is None:
        back = column([dotted(CARD[0] - 6)] * ((CARD[1] - 5) // 2), 1)
        return onto(rounded(outline(*CARD)), back)
    return onto(rounded((solid if face else outline)(*CARD)), write(YES if face else NO, LARGE))
