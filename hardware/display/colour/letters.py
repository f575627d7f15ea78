"""What Pillow's typeface lacks: accents for its letters, and other letters from Unifont.

Lengths are in ems, from the top of a line.
"""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from companion.table.seating.names import STAND_IN_MARK
from hardware.display import font, unifont
from hardware.display.shapes import Picture

LINE, BASELINE = 1.14, 0.92
DOT = 0.07
"""One of Unifont's pixels, which makes its capitals as high as the typeface's."""
FINENESS = 6
ABOVE_CAPITAL, ABOVE_SMALL, BELOW = 0.03, 0.18, 0.95
ACCENT_WIDTH, ACCENT_HEIGHT, STROKE = 0.36, 0.11, 0.085
ACCENTS: dict[str, list[list[tuple[float, float]]]] = {
    "\N{COMBINING GRAVE ACCENT}": [[(0.2, 0), (0.65, 1)]],
    "\N{COMBINING ACUTE ACCENT}": [[(0.8, 0), (0.35, 1)]],
    "\N{COMBINING CIRCUMFLEX ACCENT}": [[(0.1, 1), (0.5, 0), (0.9, 1)]],
    "\N{COMBINING TILDE}": [[(0, 0.8), (0.3, 0.1), (0.7, 0.8), (1, 0.1)]],
    "\N{COMBINING DIAERESIS}": [[(0.15, 0.2), (0.15, 0.6)], [(0.85, 0.2), (0.85, 0.6)]],
    "\N{COMBINING CARON}": [[(0.1, 0), (0.5, 1), (0.9, 0)]],
    "\N{COMBINING MACRON}": [[(0.05, 0.4), (0.95, 0.4)]],
    "\N{COMBINING DOT ABOVE}": [[(0.5, 0.2), (0.5, 0.6)]],
    "\N{COMBINING CEDILLA}": [[(0.55, 0), (0.7, 0.7), (0.35, 1.2)]],
}
IN_TYPEFACE = "«»·"


def in_typeface(character: str) -> str:
    """The character without its accent, if the typeface has that and we have the accent."""
    letter, accents = font.taken_apart(character)
    known = not accents or accents in ACCENTS
    return letter if known and (letter.isascii() or letter in IN_TYPEFACE) else ""


def add_accent(mask: Picture, character: str, left: float, right: float, em: int) -> None:
    """To a letter that is already drawn between those pixels."""
    letter, accents = font.taken_apart(character)
    draw = ImageDraw.Draw(mask)
    for accent in accents:
        top = ABOVE_CAPITAL if letter.isupper() or letter in "bdfhklt" else ABOVE_SMALL
        if accent == "\N{COMBINING CEDILLA}":
            top = BELOW
        elif letter in "ij":
            draw.rectangle((left, 0, right, em * 0.35), 0)
        start, radius = (left + right - em * ACCENT_WIDTH) / 2, em * STROKE / 2
        for stroke in ACCENTS[accent]:
            points = [
                (start + em * ACCENT_WIDTH * x, em * (top + ACCENT_HEIGHT * y)) for x, y in stroke
            ]
            draw.line(points, 255, max(1, round(2 * radius)))
            for x, y in points:
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)


def pixel_glyph(character: str) -> Picture:
    """Without Unifont, our own capital stands in."""
    if character != STAND_IN_MARK and (found := unifont.glyph(character)):
        return found
    capital = font.write(character)
    image = Image.new("1", (round(capital.width * 1.4) + 1, unifont.HEIGHT))
    image.paste(capital.resize((image.width - 1, 10)), (0, unifont.BASELINE - 10))
    return image


def smooth_width(character: str) -> float:
    return pixel_glyph(character).width * DOT


@lru_cache(maxsize=128)
def smooth_glyph(character: str) -> Picture:
    """A line high, with its steps rounded off. An alphabet is thickened to match the typeface."""
    image, edge = pixel_glyph(character), 100
    if not unifont.is_wide(character):
        image, edge = image.crop((0, 1, image.width, image.height + 1)), 50
    large = font.enlarge(image, (FINENESS, FINENESS)).convert("L")
    blurred = large.filter(ImageFilter.GaussianBlur(FINENESS * 0.4))
    return blurred.point(lambda shade: max(0, min(255, 128 + (shade - edge) * 6)))
