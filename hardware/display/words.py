"""Breaking text into lines, in any font."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from hardware.display.font import JOINER
from hardware.display.unifont import is_wide

Measure = Callable[[str], float]
OPENING, CLOSING = f"([«¿¡「『《〈【{JOINER}", f")]».,:!?%。、」』》〉】ー{JOINER}"


def fold(text: str, width: Measure, room: float, most: int | None = None) -> list[str]:
    """Lines that fit. A word or a name is broken only if it must be. Dots mark what is left off."""
    lines = [""]
    for space, word in pieces(text, width, room):
        if lines[-1] and width(lines[-1] + space + word) > room:
            lines.append("")
        for letter in space + word if lines[-1] else word:
            if width(lines[-1] + letter) > room:
                lines.append("")
            lines[-1] += letter
    if most is None or len(lines) <= most:
        return lines
    return [*lines[: most - 1], trailing_off(lines[most - 1], width, room)]


def kept_whole(name: str) -> str:
    """With a joiner at each place where a line could otherwise break."""
    return JOINER.join(space + word for space, word in words(name)).removeprefix(" ")


def pieces(text: str, width: Measure, room: float) -> Iterator[tuple[str, str]]:
    """Its words, a name being one word if it fits on a line."""
    for space, word in words(text):
        (_, first), *rest = words(word if width(word) <= room else word.replace(JOINER, ""))
        yield from [(space, first), *rest]


def words(text: str) -> Iterator[tuple[str, str]]:
    """What a line may break before, each after its space. Chinese has none between its words."""
    # French sets a space inside its punctuation.
    for spaced in re.split(rf"(?<![«{JOINER}]) (?![:!?»](?: |$))", text):
        space, word = " ", spaced[:1]
        for before, letter in pairwise(spaced):
            if (is_wide(before) or is_wide(letter)) and not (
                before in OPENING or letter in CLOSING
            ):
                yield space, word
                space, word = "", ""
            word += letter
        yield space, word


def shortened(text: str, width: Measure, room: float) -> str:
    """As much as fits on one line."""
    return text if width(text) <= room else trailing_off(text, width, room)


def trailing_off(text: str, width: Measure, room: float) -> str:
    while text and width(f"{text}...") > room:
        text = text[:-1]
    return f"{text.rstrip('. ')}..."
