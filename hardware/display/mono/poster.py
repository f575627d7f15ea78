"""Draws a poster in one colour: its picture, and beside it the words."""

import re

from PIL import Image

from companion.moments import Poster
from hardware.display import font
from hardware.display.drawings import stencil
from hardware.display.lettering import Lettering
from hardware.display.mono.text_screen import headline, one_line
from hardware.display.shapes import WIDTH, Picture, blank, column, onto, row
from hardware.display.words import fold

SMALLEST, LARGEST = 30, 56
GAP = 4
NAME_ROOMS = WIDTH, 36, 24


def draw_poster(poster: Poster, lettering: Lettering, height: int, progress: float) -> Picture:
    """The picture is as large as leaves room for all the words, with the title in wide letters."""
    sides = range(min(height - 1, LARGEST), SMALLEST - 1, -2)
    side = next((s for s in sides if suits(poster, lettering, WIDTH - GAP - s, height)), SMALLEST)
    room = WIDTH - GAP - side
    title = [headline(line, room) for line in lettering.title(poster, room)]
    most = note_lines(len(title), height)
    for name_room in NAME_ROOMS:
        text = lettering.note(poster, min(name_room, room - 4))
        if len(fold(text, font.width, room)) <= most:
            break
    note = [one_line(line, room) for line in fold(text, font.width, room, most)] if most else []
    words = [*title, column(note, 1)] if text and note else title
    spare = height - sum(each.height for each in words)
    picture = stencil(poster.drawing, side, progress).convert("1", dither=Image.Dither.NONE)
    beside = onto(blank(room, height), column(words, max(1, min(4, spare // (len(words) + 1)))))
    return row([picture, beside], GAP)


def note_lines(title_lines: int, height: int) -> int:
    return (height - title_lines * (2 * font.HEIGHT + 1) + 1) // (font.HEIGHT + 1)


def suits(poster: Poster, lettering: Lettering, room: int, height: int) -> bool:
    title, note = lettering.title(poster, WIDTH), lettering.note(poster, WIDTH)
    widths = [font.width(line) for line in title]
    # A line too long for wide letters beside even the smallest picture need only fit in narrow.
    wide = all((w if 2 * w > WIDTH - GAP - SMALLEST else 2 * w) <= room for w in widths)
    whole_words = all(font.width(word) <= room for word in re.split(f"(?<!{font.JOINER}) ", note))
    lines = len(fold(note, font.width, room)) if note else 0
    return wide and whole_words and lines <= note_lines(len(title), height - GAP)
