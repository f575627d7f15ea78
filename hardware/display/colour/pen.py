"""Lettering and shapes. Lengths are in units, and the pen knows how many pixels make one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from hardware.display.frame import NO, YES
from hardware.display.shapes import Picture
from hardware.display.words import fold

INK, PANEL, LINE = "#101114", "#1b1d22", "#3a3d46"
PAPER, FADED, BLUE, RED = "#efe7d6", "#aba597", "#6fb1f5", "#f47564"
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


class Pen:
    def __init__(self, scale: float) -> None:
        self.scale = scale

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def width(self, text: str, size: float) -> float:
        pieces = MARKS.split(text)
        letters = sum(typeface(100).getlength(piece) for piece in pieces[::2]) / 100
        return size * ((letters + 2 * WEIGHT) * NARROW + 0.8 * len(pieces[1::2]))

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
        step = round(gap * self.scale)
        width = sum(each.width + step for each in pictures) - step
        whole, x = Image.new("RGBA", (width, max(each.height for each in pictures))), 0
        for each in pictures:
            whole.paste(each, (x, (whole.height - each.height) // 2))
            x += each.width + step
        return whole

    def column(self, pictures: Sequence[Picture], gap: float) -> Picture:
        step = round(gap * self.scale)
        height = sum(each.height + step for each in pictures) - step
        whole, y = Image.new("RGBA", (max(each.width for each in pictures), height)), 0
        for each in pictures:
            whole.paste(each, ((whole.width - each.width) // 2, y))
            y += each.height + step
        return whole

    def grid(self, pictures: Sequence[Picture], across: int, gap: float) -> Picture:
        starts = range(0, len(pictures), across)
        return self.column([self.row(pictures[at : at + across], gap) for at in starts], gap)

    def _letters(self, text: str, size: float, colour: str) -> Picture:
        em = self.pixels(size)
        face, weight = typeface(em), em * WEIGHT
        mask = Image.new("L", (ceil(face.getlength(text) + 2 * weight), ceil(em * 1.14)))
        ImageDraw.Draw(mask).text((weight, em * 0.92), text, 255, face, "ls", stroke_width=weight)
        mask = mask.resize((ceil(mask.width * NARROW), mask.height))
        picture = Image.new("RGBA", mask.size, colour)
        picture.putalpha(mask)
        return picture


def onto(ground: Picture, figure: Picture) -> Picture:
    """The figure in the middle of the ground, shrunk if it would not fit."""
    if figure.width > ground.width or figure.height > ground.height:
        figure = figure.copy()
        figure.thumbnail(ground.size)
    whole = ground.copy()
    corner = (ground.width - figure.width) // 2, (ground.height - figure.height) // 2
    whole.alpha_composite(figure, corner)
    return whole
