"""Pixel capitals of our own, the same on every machine, and tall ones from Unifont for the rest."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

from PIL import Image

from hardware.display import unifont

HEIGHT = 7
LIT, DARK = 255, 0
JOINER = "\N{WORD JOINER}"
"""Is never drawn. It keeps a name on one line."""

Scale = tuple[int, int]
SMALL, CONDENSED, LARGE = (1, 1), (1, 2), (2, 2)

TWINS = dict(
    zip(
        "АВЕКМНОРСТХІЈЅ" + "ΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧ" + "ΊÐ",  # noqa: RUF001
        "ABEKMHOPCTXIJS" + "ABГEZHIKMNOПPTYФX" + "ÍĐ",
        strict=True,
    )
)
"""Letters that have the shape of one on the sheet."""
ABOVE = {
    "\N{COMBINING GRAVE ACCENT}": "#.. .#.",
    "\N{COMBINING ACUTE ACCENT}": "..# .#.",
    "\N{COMBINING CIRCUMFLEX ACCENT}": ".#. #.#",
    "\N{COMBINING TILDE}": ".#### #....",
    "\N{COMBINING MACRON}": "### ...",
    "\N{COMBINING BREVE}": "#...# .###.",
    "\N{COMBINING DOT ABOVE}": "# .",
    "\N{COMBINING DIAERESIS}": "#.# ...",
    "\N{COMBINING RING ABOVE}": "### #.#",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "..#.# .#.#.",
    "\N{COMBINING CARON}": "#.# .#.",
}
BELOW = {
    "\N{COMBINING DOT BELOW}": ". #",
    "\N{COMBINING COMMA BELOW}": ".#. #..",
    "\N{COMBINING CEDILLA}": ".#. ##.",
    "\N{COMBINING OGONEK}": ".#. .##",
}
SHORT_ROWS = 0, 1, 3, 5, 6


def read_sheet(sheet: str) -> Iterator[tuple[str, Image.Image]]:
    """Each block is a row of characters, with their pictures underneath."""
    for block in sheet.split("\n\n"):
        for character, *rows in zip(*map(str.split, block.splitlines()), strict=True):
            yield character, sprite(rows)


def sprite(rows: list[str]) -> Image.Image:
    image = Image.new("1", (len(rows[0]), len(rows)))
    image.putdata([LIT if dot == "#" else DARK for row in rows for dot in row])
    return image


GLYPHS = dict(read_sheet(files("hardware.display").joinpath("font.txt").read_text("utf-8")))
GLYPHS[" "] = Image.new("1", (3, HEIGHT))
GLYPHS |= {letter: GLYPHS[twin] for letter, twin in TWINS.items()}


def taken_apart(character: str) -> tuple[str, str]:
    """Its letter, and its accents."""
    parts = unicodedata.normalize("NFD", character)
    return parts[0], parts[1:]


@lru_cache(maxsize=512)
def small_glyph(capital: str) -> Image.Image | None:
    """An accent takes two of the seven rows, and its letter is shortened to the other five."""
    letter, accent = taken_apart(capital)
    if capital in GLYPHS or letter not in GLYPHS:
        return GLYPHS.get(capital)
    if accent not in ABOVE | BELOW:
        return None
    plain, mark = GLYPHS[letter], sprite((ABOVE | BELOW)[accent].split())
    image = Image.new("1", (max(plain.width, mark.width), HEIGHT))
    top, mark_top = (mark.height, 0) if accent in ABOVE else (0, len(SHORT_ROWS))
    for y, kept in enumerate(SHORT_ROWS, top):
        image.paste(plain.crop((0, kept, plain.width, kept + 1)), (0, y))
    image.paste(mark, ((image.width - mark.width) // 2, mark_top))
    return image


def glyph(capital: str) -> Image.Image | None:
    return small_glyph(capital) or (unifont.glyph(capital) if unifont.suits(capital) else None)


def can_write(text: str) -> bool:
    return all(map(glyph, text.upper().replace(JOINER, "")))


def is_tall(text: str) -> bool:
    return not text.isascii() and any(each.height > HEIGHT for each in glyphs(text))


def glyphs(text: str) -> list[Image.Image]:
    return [glyph(character) or GLYPHS["?"] for character in text.upper() if character != JOINER]


def advance(image: Image.Image) -> int:
    """Unifont's glyphs bring their own space."""
    return image.width + (image.height == HEIGHT)


def width(text: str) -> int:
    drawn = glyphs(text)
    return sum(map(advance, drawn[:-1])) + drawn[-1].width if drawn else 1


def write(text: str, scale: Scale = SMALL) -> Image.Image:
    """A tall line has only one size, and our own glyphs are stretched to match it."""
    tall = is_tall(text)
    image, x = Image.new("1", (width(text), unifont.HEIGHT if tall else HEIGHT)), 0
    for each in glyphs(text):
        if tall and each.height == HEIGHT:
            image.paste(enlarge(each, CONDENSED), (x, 1))
        else:
            image.paste(each, (x, 0))
        x += advance(each)
    return image if tall else enlarge(image, scale)


def enlarge(image: Image.Image, scale: Scale) -> Image.Image:
    size = image.width * scale[0], image.height * scale[1]
    return image.resize(size, Image.Resampling.NEAREST)
