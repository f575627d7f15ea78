"""Players' names and join codes, as people type them, and the emblem that a name starts with."""

import re
import secrets
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache

from companion.messages import msg
from companion.script import Refused

NAME_LENGTH = 20
CODE_LENGTH = 5
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No vowels, so that a code never spells a word."""

STAND_IN_MARK = "\u2699"
"""A cogwheel. It is part of a stand-in's name, so it goes wherever the name does."""
STAND_INS = tuple(
    STAND_IN_MARK + name
    for name in (
        *("Radar", "Tango", "Domino", "Pixel", "Comet"),
        *("Turbo", "Laser", "Neon", "Vector", "Magnet"),
    )
)
"""No person can take one of these. Records are known to be a stand-in's by them, so they stay."""

DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
"""Blank letters, joiners and variation selectors, which Unicode does not class as formatting."""
MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u2032\u02b9\u02bb\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
"""Phones turn straight quotes and hyphens into these."""
SMALL_TWINS = str.maketrans("асеорухіјѕο", "aceopyxijso")  # noqa: RUF001
CAPITAL_TWINS = str.maketrans("ВНКМТΑΒΕΖΗΙΚΜΝΡΤΧ", "BHKMTABEZHIKMNPTX")  # noqa: RUF001
"""Cyrillic and Greek letters that are drawn like Latin ones: in either case, and as capitals."""


def read_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > NAME_LENGTH or not any(map(is_visible, name_key(name))):
        raise Refused(msg("A name takes 1 to {most} characters.", most=NAME_LENGTH))
    for character in name:
        unprintable = unicodedata.category(character) in ("Cc", "Cs")
        if unprintable or unicodedata.bidirectional(character) in DIRECTION_CONTROLS:
            raise Refused(msg("A name cannot hold control characters."))
    if name_key(name) in map(name_key, STAND_INS):
        raise Refused(msg("{name} is a stand-in.", name=name))
    return name


def is_visible(character: str) -> bool:
    """An accent with no letter under it is not."""
    return unicodedata.category(character)[0] not in "MZ"


def read_spelling(typed: str) -> str | None:
    """How a name is to be spoken; None for as it is written."""
    if len(typed) > 2 * NAME_LENGTH or not typed.isprintable():
        raise Refused(
            msg("A spelling is plain text of at most {most} characters.", most=2 * NAME_LENGTH)
        )
    return " ".join(typed.split()) or None


def visible(name: str) -> str:
    """Without the characters that show nothing, and with plain letters and marks for fancy ones."""
    seen = "".join(c for c in UNSEEN.sub("", name) if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", seen.translate(MARKS))


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for two names that nobody at the table could tell apart."""
    seen = visible(name)
    # Only among Latin letters, or a Russian name would differ from itself in small letters.
    if re.search("[A-Za-z]", seen):
        seen = seen.translate(CAPITAL_TWINS)
    return " ".join(unicodedata.normalize("NFKC", seen.casefold()).translate(SMALL_TWINS).split())


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    code = typed.strip()
    if not (len(code) == CODE_LENGTH and code.isascii() and code.isalpha()):
        raise Refused(f"A join code is {CODE_LENGTH} letters, from A to Z.")
    return code.upper()


EMBLEMS = 20


def free_emblem(name: str, taken: Iterable[int | None]) -> int:
    """With every one taken, the last: so list the table's first, and then the latest players'."""
    in_use = [emblem for emblem in dict.fromkeys(taken) if emblem is not None]
    first = zlib.crc32(name_key(name).encode())
    in_order = ((first + step) % EMBLEMS for step in range(EMBLEMS))
    return [*(emblem for emblem in in_order if emblem not in in_use), *in_use[-1:]][0]
