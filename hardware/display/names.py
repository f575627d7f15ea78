"""Calling a seat something that fits, and that nobody else could take for their own name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from anyascii import anyascii

from companion.messages import ENGLISH, Language, Seat, numbered_seat
from hardware.display import font, unifont
from hardware.display.words import Measure, kept_whole

FEWEST_LETTERS = 3
PUNCTUATION = str.maketrans({";": ",", '"': "'", "`": "'", "\u2014": "-"})


def label(
    seat: Seat,
    names: Sequence[str],
    room: float,
    width: Measure = font.width,
    language: Language = ENGLISH,
) -> str:
    """The fullest name for a seat within that many pixels.

    A seat's number is only for a name that cannot be written, and is then marked as a seat's: a
    bare number belongs to the player called "Pad 2".
    """
    others = [plain(name) for name in names]
    name = others.pop(seat - 1)
    numbered = writable(language.render(numbered_seat(seat))).upper()
    if name and name not in others:
        candidates = [*shortenings(name, others), name[:2], name[0], anyascii(name)[:1].upper()]
    else:
        candidates = [numbered, f"{next(filter(str.isalpha, numbered), '#')}{seat}"]
    return next((text for text in candidates if text and width(text) <= room), "?")


def legible(text: str, names: Sequence[str], language: Language = ENGLISH) -> str:
    """A sentence that can be drawn, with each name whole, or its seat if it has no letters."""
    called = {
        name: name if plain(name) else language.render(numbered_seat(seat))
        for seat, name in enumerate(names, 1)
    }
    # Chinese sets no space round a name.
    letter = r"[^\W\u2e80-\uffff]"
    anyone = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    if anyone:
        text = re.sub(
            f"(?<!{letter})(?:{anyone})(?!{letter})", lambda name: kept_whole(called[name[0]]), text
        )
    return writable(text)


def writable(text: str) -> str:
    """Without ornaments, and in Latin letters wherever its own cannot be drawn."""
    # A full-width colon becomes a narrow one, which alone would not part two figures.
    text = re.sub(r"(?<=\d)\uff1a(?=\d)", ": ", text)
    text = re.sub(r"\s", " ", unicodedata.normalize("NFKC", text)).translate(PUNCTUATION)
    return "".join(map(spelt, text, f"{text[1:]} "))


def spelt(letter: str, following: str) -> str:
    if letter.isascii() or font.can_write(letter):
        return letter
    if unicodedata.category(letter)[0] not in "LMNP":
        return ""
    latin = anyascii(letter).translate(PUNCTUATION)
    # Each ideograph is a syllable, and run together in capitals they could not be read.
    runs_on = following == font.JOINER or (unifont.is_wide(following) and following.isalpha())
    return f"{latin} " if runs_on and unicodedata.name(letter, "").startswith("CJK") else latin


@lru_cache(maxsize=32)
def plain(name: str) -> str:
    """In capitals, without ornaments. Empty if that leaves no letter or figure."""
    kept = "".join(filter(font.can_write, writable(name).upper()))
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) else ""


def needs_unifont(text: str) -> bool:
    capitals = unicodedata.normalize("NFKC", text).upper()
    return any(unifont.suits(each) and not font.small_glyph(each) for each in capitals)


def shortenings(name: str, others: Sequence[str]) -> Iterator[str]:
    yield name
    first, *rest = name.split()
    if len(rest) == 1 and rest[0].isdigit():
        # "Pad 10" is known by its number, so that is never cut.
        if not any(other[:1] == first[0] and other.endswith(f" {rest[0]}") for other in others):
            yield first[0] + rest[0]
        if not any(other.endswith(f" {rest[0]}") for other in others):
            yield rest[0]
        return
    for length in range(len(name) - 1, FEWEST_LETTERS - 1, -1):
        start = name[:length].rstrip()
        if not any(other.startswith(start) for other in others):
            yield start if name[len(start)] == " " else f"{start}."
    # Christopher and Christine differ only at the end.
    for length in range(len(name) - 2, 0, -1):
        start = name[:length].rstrip()
        if not any(other.startswith(start) and other.endswith(name[-1]) for other in others):
            yield f"{start}.{name[-1]}"
