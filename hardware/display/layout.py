"""Draws a frame on 128 by 64 pixels of one colour."""

from collections.abc import Sequence
from typing import assert_never

from hardware.display import font
from hardware.display.font import LARGE, write
from hardware.display.frame import (
    NO,
    YES,
    Cards,
    Counters,
    Credits,
    Headline,
    Invitation,
    Nameplate,
    Note,
    Part,
    Roster,
    Round,
    Score,
    Stamp,
    Subject,
    TextScreen,
    Tracks,
)
from hardware.display.lobby import draw_invitation
from hardware.display.names import label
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
from hardware.display.text_screen import banner, draw_text_screen, headline

TRACKS_HEIGHT = 16
"""Two-colour panels are yellow down to here, and blue below."""
FOOTNOTE_HEIGHT = 9
WIDEST_GAP = 5
CARD = 21, 29


def draw(frame: Subject, remark: str = "") -> Picture:
    if isinstance(frame, Invitation):
        return draw_invitation(frame, remark)
    if isinstance(frame, TextScreen):
        return draw_text_screen(frame, remark)
    parts = [draw_part(part, frame.names) for part in frame.parts]
    needed = sum(part.height + 1 for part in parts)
    foot = footer(frame.footnote, remark, HEIGHT - TRACKS_HEIGHT - needed)
    body = blank(WIDTH, HEIGHT - TRACKS_HEIGHT - foot.height)
    if parts:
        spare = body.height - sum(part.height for part in parts)
        body = onto(body, column(parts, min(WIDEST_GAP, spare // (len(parts) + 1))))
    return column([draw_tracks(frame.tracks), body, foot], 0)


def footer(footnote: str, remark: str, room: int) -> Picture:
    """The remark, if the whole of it fits under the play; or else the footnote."""
    if remark and (whole := banner(remark, HEIGHT)).height <= room:
        return whole
    return onto(solid(WIDTH, FOOTNOTE_HEIGHT), write(footnote)) if footnote else blank(WIDTH, 0)


def draw_tracks(tracks: Tracks | Counters) -> Picture:
    band = blank(WIDTH, TRACKS_HEIGHT)
    if isinstance(tracks, Counters):
        return onto(
            band, row([column([write(name), write(str(n))], 1) for name, n in tracks.figures], 14)
        )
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


def draw_part(part: Part, names: Sequence[str]) -> Picture:
    match part:
        case Headline(text):
            return headline(text)
        case Nameplate(seat):
            return headline(label(seat, names, WIDTH))
        case Stamp(text, good):
            ground = rounded((solid if good else outline)(WIDTH, 20))
            return onto(ground, write(f"{YES if good else NO} {text}", LARGE))
        case Note(text, seat):
            if seat is None:
                return write(text)
            lead = f"{text}  ▶ "
            return write(lead + label(seat, names, WIDTH - font.width(lead) - 1))
        case Roster():
            return draw_roster(part, names)
        case Score(figures):
            pairs = [row([write(str(n), LARGE), write(what)], 4) for n, what in figures]
            return row(pairs, 14)
        case Cards(faces):
            return row([draw_card(face) for face in faces], 4)
        case Credits(text, seats):
            lines = (
                f"{text}: " + " ".join(label(seat, names, room) for seat in seats)
                for room in (WIDTH, 36, 24)
            )
            fitting = (line for line in lines if font.width(line) <= WIDTH)
            return write(next(fitting, f"{text}: #" + ",".join(map(str, seats))))
    assert_never(part)


def draw_roster(roster: Roster, names: Sequence[str]) -> Picture:
    places = max(roster.places, len(roster.seats))
    across = max(2, (places + 1) // 2) if roster.roomy else places
    gap = 3 if across > 3 else 4
    room = (WIDTH + gap) // across - gap
    labels = [write(label(seat, names, room)) for seat in roster.seats]
    slots = [column([name, blank(room, 1), solid(name.width, 1)], 0) for name in labels]
    slots += [column([blank(room, font.HEIGHT), dotted(room)], 1)] * (places - len(slots))
    return column([row(slots[at : at + across], gap) for at in range(0, places, across)], 3)


def draw_card(face: bool | None) -> Picture:
    if face is None:
        back = column([dotted(CARD[0] - 6)] * ((CARD[1] - 5) // 2), 1)
        return onto(rounded(outline(*CARD)), back)
    return onto(rounded((solid if face else outline)(*CARD)), write(YES if face else NO, LARGE))
