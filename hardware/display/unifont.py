"""GNU Unifont, for the letters that our own font lacks. It is read a glyph at a time."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

HEIGHT, BASELINE = 16, 14
FILES = "unifont.otf", "Unifont.otf", "unifont.ttf"
"""Pillow looks for these in the system's and the user's font folders."""
ALPHABETS = "LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "GEORGIAN"
NO_CHARACTER = "\uffff"


@cache
def face() -> ImageFont.FreeTypeFont | None:
    for file in FILES:
        with suppress(OSError):
            return ImageFont.truetype(file, HEIGHT, layout_engine=ImageFont.Layout.BASIC)
    return None


def is_wide(character: str) -> bool:
    """Chinese, Japanese or Korean."""
    kind = unicodedata.category(character)[0]
    return kind in "LNP" and unicodedata.east_asian_width(character) == "W"


def suits(character: str) -> bool:
    """Scripts that join their letters, or run from the right, would come out wrong."""
    alphabetic = character.isalpha() and unicodedata.name(character, "").startswith(ALPHABETS)
    return alphabetic or is_wide(character)


@lru_cache(maxsize=512)
def glyph(character: str) -> Image.Image | None:
    if not (found := face()):
        return None
    image = drawn(character, found)
    return None if image == drawn(NO_CHARACTER, found) else image


def drawn(character: str, typeface: ImageFont.FreeTypeFont) -> Image.Image:
    image = Image.new("1", (max(1, round(typeface.getlength(character))), HEIGHT))
    ImageDraw.Draw(image).text((0, BASELINE), character, 255, typeface, "ls")
    return image
