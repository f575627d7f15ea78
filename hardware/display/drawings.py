"""The display's pictures, as stencils that any panel can size and colour.

Each is laid out on a square of 100, and moves as its progress goes from 0 to 1.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import cos, pi, sin

from PIL import Image, ImageDraw

from companion.messages import Theme
from companion.moments.parts import Drawing
from hardware.display.shapes import Picture

Point = tuple[float, float]
INKED, CUT = 255, 0
FINENESS = 4


class Stencil:
    def __init__(self, pixels: int) -> None:
        self.picture = Image.new("L", (pixels, pixels))
        self._draw, self._scale = ImageDraw.Draw(self.picture), pixels / 100

    def shape(self, points: Iterable[Point], ink: int = INKED) -> None:
        self._draw.polygon(self._scaled(points), ink)

    def line(self, points: Iterable[Point], width: float, ink: int = INKED) -> None:
        self._draw.line(self._scaled(points), ink, round(width * self._scale), "curve")

    def disc(self, x: float, y: float, radius: float, ink: int = INKED) -> None:
        self._draw.ellipse(self._scaled([(x - radius, y - radius), (x + radius, y + radius)]), ink)

    def box(self, left: float, top: float, right: float, bottom: float, ink: int = INKED) -> None:
        self._draw.rectangle(self._scaled([(left, top), (right, bottom)]), ink)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]


def stencil(drawing: Drawing, pixels: int, progress: float, theme: Theme | None = None) -> Picture:
    """In shades of grey, white where there is ink."""
    sheet = Stencil(pixels * FINENESS)
    (IN_AVALON if theme else DRAWINGS)[drawing](sheet, progress)
    return sheet.picture.reduce(FINENESS)


def around(x: float, y: float, radius: float, turns: float) -> Point:
    """Clockwise from the top."""
    return x + radius * sin(2 * pi * turns), y - radius * cos(2 * pi * turns)


def mirrored(half: Sequence[Point], down: float = 0) -> list[Point]:
    return [(x, y + down) for x, y in (*half, *((100 - x, y) for x, y in reversed(half)))]


def eye(sheet: Stencil, progress: float) -> None:
    def lid(sag: float) -> list[Point]:
        return [(50 + 4.7 * n, 42 + sag * (1 - (n / 10) ** 2)) for n in range(-10, 11)]

    sag = 52 * progress - 30
    upper, lower = lid(sag), lid(30 - 8 * progress)
    sheet.shape([*upper, *reversed(lower)])
    sheet.disc(50, 42, 21, CUT)
    sheet.disc(50, 42, 8)
    sheet.shape([(0, 0), *upper, (100, 0)], CUT)
    sheet.line(upper, 7)
    sheet.line(lower, 5)
    for x, y in upper[2::4]:
        sheet.line([(x, y), (x + (x - 50) / 4, y + (17 if sag > 0 else -12))], 5)


def sunrise(sheet: Stencil, progress: float) -> None:
    y = 66 + 24 * (1 - progress)
    sheet.disc(50, y, 24)
    for ray in range(-3, 4):
        tip = around(50, y, 31 + (18 + 12 * (abs(ray) < 2)) * progress, ray / 13)
        sheet.shape([around(50, y, 30, ray / 13 - 0.028), tip, around(50, y, 30, ray / 13 + 0.028)])
    sheet.box(0, 70, 100, 100, CUT)
    for left, top in ((0, 73), (20, 84), (38, 94)):
        sheet.box(left, top, 100 - left, top + 6)


def spy(sheet: Stencil, progress: float) -> None:
    sheet.shape(mirrored([(50, 92), (12, 66), (20, 84), (2, 100), (50, 100)]))
    lens = [(22, 54), (46, 58), (42, 68), (28, 67)]
    sheet.shape(lens)
    sheet.shape([(100 - x, y) for x, y in lens])
    lifted = -26 * (1 - progress)
    sheet.shape(mirrored([(50, 8), (32, 2), (22, 36), (0, 40), (14, 48), (50, 50)], lifted))
    sheet.box(20, 27 + lifted, 80, 33 + lifted, CUT)


def mask(sheet: Stencil, progress: float) -> None:
    down = 24 * (1 - progress)
    outline: list[Point] = [(50, 36), (26, 26), (0, 22), (4, 54), (20, 72), (38, 72), (50, 60)]
    sheet.shape(mirrored(outline, down))
    hole = [(14, 42), (28, 41), (41, 54), (24, 57)]
    sheet.shape([(x, y + down) for x, y in hole], CUT)
    sheet.shape([(100 - x, y + down) for x, y in hole], CUT)


def warning(sheet: Stencil, progress: float) -> None:
    sheet.shape([(50, 4), (100, 94), (0, 94)])
    sheet.shape(mirrored([(42, 36), (45, 36 + 32 * progress)]), CUT)
    sheet.disc(50, 81, 7 * progress, CUT)


def sights(sheet: Stencil, progress: float) -> None:
    radius = 50 - 12 * progress
    sheet.disc(50, 50, radius)
    sheet.disc(50, 50, radius - 7, CUT)
    for quarter in range(4):
        sheet.line([around(50, 50, reach, quarter / 4) for reach in (radius - 20, 50)], 7)
    sheet.disc(50, 50, 7 * progress)


def turn(sheet: Stencil, progress: float) -> None:
    sheet.line([(6, 14), (42, 84), (42 + 36 * progress, 84 - 54 * progress)], 11)
    x, y = 42 + 36 * progress, 84 - 54 * progress
    sheet.shape([(x - 20, y - 7), (x + 16, y - 24), (x + 15, y + 16)])


def medal(sheet: Stencil, progress: float) -> None:
    sheet.shape(mirrored([(50, 22), (38, 0), (16, 0), (38, 40)]))
    sheet.disc(50, 65, 39, CUT)
    sheet.disc(50, 65, 34)
    spin = (1 - progress) / 6
    sheet.shape([around(50, 66, 11 if n % 2 else 27, n / 10 - spin) for n in range(10)], CUT)


def quarrel(sheet: Stencil, progress: float) -> None:
    sheet.box(0, 4, 62, 40)
    sheet.shape([(8, 40), (26, 40), (8, 58)])
    top = 46 + 20 * (1 - progress)
    sheet.box(36, top, 100, top + 36)
    sheet.shape([(92, top + 36), (74, top + 36), (92, top + 54)])
    for dot in (-17, 0, 17):
        sheet.disc(31 + dot, 22, 5, CUT)
        sheet.disc(68 + dot, top + 18, 5, CUT)


def horned_helm(sheet: Stencil, progress: float) -> None:
    horn: list[Point] = [(28, 50), (8, 40), (0, 22), (8, 0), (13, 22), (32, 32)]
    sheet.shape(horn)
    sheet.shape([(100 - x, y) for x, y in horn])
    sheet.shape(mirrored([(50, 16), (32, 26), (23, 44), (23, 82), (50, 100)]))
    eyes = 4 + 9 * progress
    slit = [(50, 56), (29, 46), (31, 46 + eyes), (45, 54 + eyes), (46, 88)]
    sheet.shape(mirrored(slit), CUT)


def castle_at_dawn(sheet: Stencil, progress: float) -> None:
    y = 42 + 20 * (1 - progress)
    sheet.disc(50, y, 16)
    for ray in range(-2, 3):
        sheet.line([around(50, y, reach, ray / 14) for reach in (22, 24 + 16 * progress)], 5)
    sheet.box(0, 52, 100, 100, CUT)
    sheet.shape(mirrored([(4, 86), (4, 46), (0, 46), (13, 20), (26, 46), (22, 46), (22, 66)]))
    for left in (28, 45, 62):
        sheet.box(left, 58, left + 10, 66)
    sheet.disc(50, 79, 8, CUT)
    sheet.box(42, 79, 58, 88, CUT)
    sheet.box(18, 93, 82, 98)


def dagger(sheet: Stencil, progress: float) -> None:
    up = -20 * (1 - progress)
    sheet.disc(50, 8 + up, 8)
    hilt: list[Point] = [(45, 10), (45, 28), (20, 24), (24, 37), (38, 38), (39, 72), (50, 100)]
    sheet.shape(mirrored(hilt, up))
    sheet.line([(50, 42 + up), (50, 74 + up)], 4, CUT)


DRAWINGS: Mapping[Drawing, Callable[[Stencil, float], None]] = {
    Drawing.EYE: eye,
    Drawing.SUNRISE: sunrise,
    Drawing.SPY: spy,
    Drawing.MASK: mask,
    Drawing.WARNING: warning,
    Drawing.SIGHTS: sights,
    Drawing.TURN: turn,
    Drawing.MEDAL: medal,
    Drawing.QUARREL: quarrel,
}
IN_AVALON = {
    **DRAWINGS,
    Drawing.SUNRISE: castle_at_dawn,
    Drawing.SPY: horned_helm,
    Drawing.SIGHTS: dagger,
}
