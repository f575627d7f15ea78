"""Draws the band across the top of 128 by 64 pixels: the tracks, or what stands in for them."""

from functools import lru_cache
from typing import assert_never

from companion.messages import msg_in
from companion.moments.parts import NO, YES, Band, Counters, Heading, Round, Sides, Tracks
from hardware.display.font import is_tall
from hardware.display.lettering import Lettering
from hardware.display.mono.text_screen import headline, one_line
from hardware.display.shapes import (
    BLOCK,
    BOX,
    CROSS,
    DISC,
    NARROWEST_SPACE,
    RING,
    WIDTH,
    Picture,
    blank,
    column,
    onto,
    outline,
    rounded,
    row,
    side_by_side,
    solid,
)

HEIGHT = 16
"""Two-colour panels are yellow down to here, and blue below."""
CORNER = 53
"""The room to the right of the rounds."""
GAP = 4
SEAT = 11, 13
FIFTH = msg_in("before the name of who would lead the fifth team", "5th")
LAST_TRY = msg_in("the fifth team", "Last try")


@lru_cache(maxsize=1)
def draw_band(band: Band, lettering: Lettering) -> Picture:
    """The picture is cached and shared between frames, so never draw on it."""
    match band:
        case Tracks():
            drawn = draw_tracks(band, lettering)
        case Counters(figures):
            room = (WIDTH + NARROWEST_SPACE) // len(figures) - NARROWEST_SPACE
            pairs = [
                [one_line(lettering.text(name), room), one_line(str(n))] for name, n in figures
            ]
            drawn = side_by_side([column(pair, 1) for pair in pairs])
        case Heading(text, ()):
            drawn = headline(lettering.text(text))
        case Heading(text, asides):
            aside = column([one_line(lettering.text(each), CORNER) for each in asides], 1)
            room = WIDTH - aside.width - NARROWEST_SPACE
            drawn = side_by_side([headline(lettering.text(text), room), aside])
        case Sides(known):
            drawn = row([draw_seat(good) for good in known], 2)
        case _:
            assert_never(band)
    return onto(blank(WIDTH, HEIGHT), drawn)


def draw_tracks(tracks: Tracks, lettering: Lettering) -> Picture:
    band = blank(WIDTH, HEIGHT)
    band.paste(row([draw_round(each) for each in tracks.rounds], 2))
    strikes = row([BLOCK if n < tracks.strikes else BOX for n in range(tracks.strikes_allowed)], 2)
    # Tall letters have no room in the corner, so there the strikes go without words.
    if tracks.alarm and is_tall(lettering.text(LAST_TRY)):
        band.paste(onto(solid(CORNER, 13), strikes), (WIDTH - CORNER, 0))
    elif tracks.alarm:
        last_try = onto(solid(CORNER, 9), one_line(lettering.text(LAST_TRY), CORNER - 2))
        band.paste(column([strikes.resize((strikes.width, 5)), last_try], 1), (WIDTH - CORNER, 0))
    elif tracks.last_leader and not is_tall(
        lettering.text(FIFTH) + lettering.name(tracks.last_leader, WIDTH)
    ):
        fifth = one_line(lettering.text(FIFTH), CORNER // 2)
        name = one_line(lettering.name(tracks.last_leader, CORNER - fifth.width - 2 * GAP))
        corner = column([strikes, row([fifth, name], GAP)], 1)
        band.paste(corner, (WIDTH - corner.width, 0))
    else:
        band.paste(strikes, (WIDTH - strikes.width, 3))
    return band


def draw_round(shown: Round) -> Picture:
    if shown.won is None:
        # The square marks a round with a rule of its own.
        token = onto(outline(*RING.size) if shown.special else RING, one_line(shown.label))
    else:
        token = onto(DISC, one_line(YES)) if shown.won else CROSS
    return column([token, (solid if shown.current else blank)(9, 1)], 1)


def draw_seat(good: bool | None) -> Picture:
    if good is None:
        return onto(rounded(outline(*SEAT)), one_line("?"))
    return onto(rounded((solid if good else blank)(*SEAT)), one_line(YES if good else NO))
