"""Checks what the display says at a moment against `frames.txt`, and draws it on every panel.

A few frames, which between them have every kind of part, also have pictures in `frames/`.
After a change, run the tests with REDRAW=1, read the diff and look at the pictures.
"""

import os
import re
from dataclasses import fields
from enum import Enum
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock
from msgspec import Struct, structs
from PIL import Image

from companion.messages import Message
from companion.moments.parts import NO, YES, Headline, Note, Round, Stamp, Term
from hardware.display.slides import slides
from tests.support.display import COLOUR_SIZES, alike, drawn, shows

PICTURES = Path(__file__).parents[1] / "hardware/display/frames"
WORDS = PICTURES.with_suffix(".txt")


def check_frame(now, name, turn=0):
    name = name.replace(" ", "-")
    slide = slides(now)[turn]
    words = "".join(f"{line}\n" for line in in_words(slide))
    small, large = drawn(now, turn), colour_strip(now, turn)
    small_file, large_file = PICTURES / f"{name}.png", PICTURES / f"colour/{name}.png"
    if os.environ.get("REDRAW"):
        rewrite(name, words)
        if small_file.exists():
            small.save(small_file)
            large.quantize(12, Image.Quantize.MAXCOVERAGE).save(large_file, optimize=True)
    assert words == expected_words()[name], name
    assert small.size == (128, 64)
    assert [word for word in words_due(slide) if not shows(small, word)] == [], name
    if small_file.exists():
        with Image.open(small_file) as expected:
            assert small.tobytes() == expected.tobytes(), name
        with Image.open(large_file) as expected:
            assert alike(large, expected.convert("RGB")), name


def words_due(slide):
    """Those that even the smallest panel must have room for."""
    for part in getattr(slide.subject, "parts", ()):
        if isinstance(part, Headline | Stamp) or (isinstance(part, Note) and not part.optional):
            yield from slide.lettering.text(part.text).split()


def expected_words():
    return dict(re.findall(r"(?m)^\[(.+)\]\n((?:.+\n)*)", WORDS.read_text("utf-8")))


def rewrite(name, words):
    with FileLock(Path(gettempdir(), "companion-frames.lock")):
        frames = sorted((expected_words() | {name: words}).items())
        WORDS.write_text("\n".join(f"[{name}]\n{words}" for name, words in frames), "utf-8")


def in_words(slide):
    """A line for each part and each field that is not empty. Seats stay numbers.

    On a track, the current round is in brackets, and one with a rule of its own has a star.
    """

    def written(value):
        match value:
            case Message():
                return repr(slide.lettering.language.render(value, lambda seat: names[seat - 1]))
            case Term():
                return written(value.title)
            case Round(label, won, current, special):
                marks = {True: YES, False: NO, None: ""}[won] + "*" * special
                return f"[{label}{marks}]" if current else label + marks
            case Enum():
                return value.name
            case Struct():
                given = [
                    ("" if field.required else f"{field.name}=") + written(held)
                    for field in structs.fields(value)
                    if (held := getattr(value, field.name)) != field.default
                ]
                return f"{type(value).__name__}({', '.join(given)})"
            case tuple():
                return f"({', '.join(map(written, value))})"
        return repr(value)

    names, subject = slide.lettering.names, slide.subject
    for field in fields(subject):
        value = getattr(subject, field.name)
        if field.name == "parts":
            yield from map(written, value)
        elif value != field.default and value is not None:
            yield f"{field.name}: {written(value)}"
    if slide.remark:
        yield f"remark: {slide.remark!r}"


def colour_strip(now, turn):
    """Every size side by side, 120 pixels high to keep the pictures small."""
    strip, x = Image.new("RGB", (488, 120), "#3a3d46"), 0
    for size in COLOUR_SIZES:
        panel = drawn(now, turn, size).reduce(size[1] // 120)
        strip.paste(panel, (x, 0))
        x += panel.width + 4
    return strip
