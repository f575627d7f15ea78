"""Lettering and shapes. Lengths are in units, and the pen knows how many pixels make one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from companion.moments.parts import NO, YES
from hardware.display.colour import letters
from hardware.display.font import JOINER
from hardware.display.shapes import Picture, column, row
from hardware.display.words import fold

INK, PANEL, LINE = "#101114", "#1b1d22", "#3a3d46"
PAPER, FADED, BLUE, RED = "#efe7d6", "#aba597", "#6fb1f5", "#f47564"
TONES = {True: BLUE, False: RED, None: PAPER}
DEEP_BLUE, DEEP_RED = "#0f2540", "#451311"

POINTER = "▶"
OVER = "⇄"
STROKES = {
    OVER: [
        [(0.1, 0.3), (0.85, 0.3)],
        [(0.65, 0.1), (0.88, 0.3), (0.65, 0.5)],
        [(0.9, 0.7), (0.15, 0.7)],
        [(0.35, 0.5), (0.12, 0.7), (0.35, 0.9)],
    ],
    YES: [[(0.1, 0.55), (0.38, 0.82), (0.9, 0.18)]],
    NO: [[(0.15, 0.15), (0.85, 0.85)], [(0.85, 0.15), (0.15, 0.85)]],
    POINTER: [[(0.3, 0.15), (0.7, 0.5), (0.3, 0.85)]],
}
MARKS = re.compile(f"([{''.join(STROKES)}])")
NARROW, WEIGHT = 0.84, 0.026
"""Pillow's one typeface is squeezed and thickened into condensed bold."""


@lru_cache(maxsize=16)
def typeface(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(1, pixels))


def runs(text: str) -> list[tuple[str, str]]:
    """Each stretch of the text, and the same without accents if the typeface can write it."""
    if (text := text.replace(JOINER, "")).isascii():
        return [(text, text)]
    stretches = ("".join(run) for _, run in groupby(text, lambda c: not letters.in_typeface(c)))
    return [(run, "".join(map(letters.in_typeface, run))) for run in stretches]


class Pen:
    def __init__(self, scale: float) -> None:
        self.scale = scale

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def width(self, text: str, size: float) -> float:
        pieces = MARKS.split(text)
        every = [run for piece in pieces[::2] for run in runs(piece)]
        ems = sum(typeface(100).getlength(plain) for _, plain in every if plain) / 100
        others = sum(letters.smooth_width(c) for run, plain in every if not plain for c in run)
        edges = max(1, sum(bool(plain) for _, plain in every)) if others else 1
        return size * ((ems + 2 * WEIGHT * edges) * NARROW + others + 0.8 * len(pieces[1::2]))

    def write(self, text: str, size: float, colour: str = PAPER) -> Picture:
        pieces = [
            self.mark(piece, size * 0.75, colour)
            if piece in STROKES
            else self._letters(piece, size, colour)
            for piece in MARKS.split(text)
        ]
        return self.row(pieces, 0)

    def capitals(self, text: str, size: float, room: float, colour: str = PAPER) -> Picture:
        """On one line, made smaller if need be."""
        text = text.upper()
        return self.write(text, min(size, room / self.width(text, 1)), colour)

    def paragraph(
        self, text: str, size: float, room: float, colour: str = PAPER, most: int | None = None
    ) -> Picture:
        lines = fold(text, lambda line: self.width(line, size), room, most)
        return self.column([self.write(line, size, colour) for line in lines], size / 10)

    def mark(self, mark: str, size: float, colour: str) -> Picture:
        picture = self.space(size, size)
        for stroke in STROKES[mark]:
            points = [(x * picture.width, y * picture.height) for x, y in stroke]
            ImageDraw.Draw(picture).line(points, colour, self.pixels(size / 6), "curve")
        return picture

    def space(self, width: float, height: float) -> Picture:
        return Image.new("RGBA", (self.pixels(width), self.pixels(height)))

    def box(
        self, width: float, height: float, fill: str, edge: str | None = None, radius: float = 4
    ) -> Picture:
        picture = self.space(width, height)
        corners = 0, 0, picture.width - 1, picture.height - 1
        ImageDraw.Draw(picture).rounded_rectangle(
            corners, round(radius * self.scale), fill, edge, self.pixels(1.5)
        )
        return picture

    def row(self, pictures: Sequence[Picture], gap: float) -> Picture:
        return row(pictures, round(gap * self.scale))

    def column(self, pictures: Sequence[Picture], gap: float) -> Picture:
        return column(pictures, round(gap * self.scale))

    def grid(self, pictures: Sequence[Picture], across: int, gap: float) -> Picture:
        starts = range(0, len(pictures), across)
        return self.column([self.row(pictures[at : at + across], gap) for at in starts], gap)

    def _letters(self, text: str, size: float, colour: str) -> Picture:
        em, masks = self.pixels(size), []
        for run, plain in runs(text):
            masks += [typed(run, plain, em)] if plain or not run else [smoothed(c, em) for c in run]
        whole = row(masks, 0)
        picture = Image.new("RGBA", whole.size, colour)
        picture.putalpha(whole)
        return picture


def typed(text: str, plain: str, em: int) -> Picture:
    face, weight = typeface(em), em * WEIGHT
    mask = Image.new("L", (ceil(face.getlength(plain) + 2 * weight), ceil(em * letters.LINE)))
    start = weight, em * letters.BASELINE
    ImageDraw.Draw(mask).text(start, plain, 255, face, "ls", stroke_width=weight)
    for at, character in enumerate(text):
        if character != plain[at]:
            left, right = (weight + face.getlength(plain[:end]) for end in (at, at + 1))
            letters.add_accent(mask, character, left, right, em)
    return mask.resize((ceil(mask.width * NARROW), mask.height))


def smoothed(character: str, em: int) -> Picture:
    size = max(1, int(em * letters.smooth_width(character))), ceil(em * letters.LINE)
    return letters.smooth_glyph(character).resize(size)


def onto(ground: Picture, figure: Picture) -> Picture:
    whole = ground.copy()
    centre(figure, whole, (0, 0), ground.size)
    return whole


def centre(figure: Picture, page: Picture, corner: tuple[int, int], size: tuple[int, int]) -> None:
    """Draws the figure in the middle of that part of the page, shrunk if it would not fit."""
    (left, top), (width, height) = corner, size
    if figure.width > width or figure.height > height:
        figure = figure.copy()
        figure.thumbnail(size)
    page.alpha_composite(
        figure, (left + (width - figure.width) // 2, top + (height - figure.height) // 2)
    )
