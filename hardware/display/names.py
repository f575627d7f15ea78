"""Calling a seat something that fits, and that nobody else could take for their own name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from companion.messages import ENGLISH, Language
from companion.messages.language import numbered_seat
from companion.script import Seat
from hardware.display import font
from hardware.display.frame import NO, YES
from hardware.display.words import Measure

FEWEST_LETTERS = 3
LOOKALIKES = str.maketrans({"Ø": "O", "Ł": "L", "Đ": "D", "Æ": "AE", "Œ": "OE", "\u2019": "'"})
PUNCTUATION = str.maketrans({";": ",", '"': "'", "\u201c": "'", "\u201d": "'", "\u2014": "-"})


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
        candidates = [*shortenings(name, others), name[:2], name[0]]
    else:
        candidates = [numbered, f"{numbered[0]}{seat}"]
    return next((text for text in candidates if width(text) <= room), "?")


def legible(text: str, names: Sequence[str], language: Language = ENGLISH) -> str:
    """A sentence without accents, and with a seat's number for a name that cannot be written."""
    seats = {
        name: language.render(numbered_seat(at))
        for at, name in enumerate(names, 1)
        if not plain(name)
    }
    if seats:
        longest_first = sorted(names, key=len, reverse=True)
        anyone = "|".join(map(re.escape, longest_first))
        text = re.sub(rf"(?<!\w)(?:{anyone})(?!\w)", lambda m: seats.get(m[0], m[0]), text)
    return writable(text)


def writable(text: str) -> str:
    """With only such letters as both fonts have."""
    letters = unicodedata.normalize("NFKD", text).translate(LOOKALIKES | PUNCTUATION)
    kept = (
        letter if letter.isascii() or letter in YES + NO else letter.upper().translate(LOOKALIKES)
        for letter in re.sub(r"\s", " ", letters)
    )
    return "".join(piece for piece in kept if piece.isascii() or piece in YES + NO)


def plain(name: str) -> str:
    """Without accents or ornaments. Empty if the font lacks one of its letters."""
    letters = unicodedata.normalize("NFKD", name).upper().translate(LOOKALIKES)
    if any(letter.isalnum() and not font.can_write(letter) for letter in letters):
        return ""
    kept = "".join(filter(font.can_write, letters))
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) else ""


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
