"""Names that look different and sound the same."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from companion.script import Seat
from companion.table.seating.evening import Player
from companion.table.seating.names import visible

SAME_SOUNDS = (
    (r"(?<=[a-z])ph(?=en\b)", "v"),  # Stephen, Steven
    (r"ph", "f"),  # Philip, Filip
    (r"\bs(ean|haun)\b", "shawn"),
    (r"ch(?=[rl])|ck|q(?!u)|c(?![eiyh])", "k"),  # Chris, Kris; Marc, Mark
    (r"c(?=[eiy])", "s"),
    (r"(?<=[aeiou])h(?![aeiouy])", ""),  # John, Jon; Sarah, Sara
    (r"(?<=[a-z][^aeiou ])(ie|ey|ee)\b|y", "i"),  # Katie, Katy; Bryan, Brian
    (r"(?<=nn)e\b", ""),  # Anne, Ann
    (r"([a-z])\1(?<![eo]{2})", r"\1"),  # Matt, Mat
)
"""Spellings of one sound, in the order that they are replaced."""


def sound_alikes(players: Sequence[Player]) -> list[tuple[Seat, Seat]]:
    """A name with no letters is said as its seat, so it is like no other."""
    sounds = enumerate((sound_of(player.spoken or player.name) for player in players), 1)
    pairs = combinations(sounds, 2)
    return [(first, second) for (first, one), (second, other) in pairs if one and one == other]


@lru_cache(maxsize=256)
def sound_of(name: str) -> str:
    letters = (each if unicodedata.category(each)[0] in "LMN" else " " for each in visible(name))
    sound = "".join(letters)
    if not sound.isascii():
        from anyascii import anyascii  # Most tables never need its tables.

        sound = anyascii(sound)
    sound = sound.lower()
    for spelling, same in SAME_SOUNDS:
        sound = re.sub(spelling, same, sound)
    return re.sub("[^a-z0-9]", "", sound)
