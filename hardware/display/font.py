"""Pixel capitals of our own, so that a frame is the same on every machine."""

from collections.abc import Iterator
from importlib.resources import files

from PIL import Image

HEIGHT = 7
LIT, DARK = 255, 0

Scale = tuple[int, int]
SMALL, CONDENSED, LARGE = (1, 1), (1, 2), (2, 2)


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


def can_write(text: str) -> bool:
    return all(character in GLYPHS for character in text.upper())


def glyphs(text: str) -> list[Image.Image]:
    return [GLYPHS.get(character, GLYPHS["?"]) for character in text.upper()]


def width(text: str) -> int:
    return max(1, sum(glyph.width + 1 for glyph in glyphs(text)) - 1)


def write(text: str, scale: Scale = SMALL) -> Image.Image:
    image, x = Image.new("1", (width(text), HEIGHT)), 0
    for glyph in glyphs(text):
        image.paste(glyph, (x, 0))
        x += glyph.width + 1
    return enlarge(image, scale)


def enlarge(image: Image.Image, scale: Scale) -> Image.Image:
    size = image.width * scale[0], image.height * scale[1]
    return image.resize(size, Image.Resampling.NEAREST)
