"""Players' names and join codes, as people type them."""

import secrets
import unicodedata

from companion.messages import msg
from companion.script import Refused

NAME_LENGTH = 20
CODE_LENGTH = 5
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No vowels, so that a code never spells a word."""

DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
VARIATION_SELECTORS = "".join(map(chr, range(0xFE00, 0xFE10)))


def read_name(typed: object) -> str:
    if not isinstance(typed, str):
        raise Refused(msg("A name must be text."))
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > NAME_LENGTH or not likeness(name):
        raise Refused(msg("A name takes 1 to {most} characters.", most=NAME_LENGTH))
    for character in name:
        unprintable = unicodedata.category(character) in ("Cc", "Cs")
        if unprintable or unicodedata.bidirectional(character) in DIRECTION_CONTROLS:
            raise Refused(msg("A name cannot hold control characters."))
    return name


def read_spelling(typed: object) -> str | None:
    """How a name is to be spoken; None for as it is written."""
    if not isinstance(typed, str) or len(typed) > 2 * NAME_LENGTH or not typed.isprintable():
        raise Refused(
            msg("A spelling is plain text of at most {most} characters.", most=2 * NAME_LENGTH)
        )
    return " ".join(typed.split()) or None


def likeness(name: str) -> str:
    """Equal for two names that nobody at the table could tell apart."""
    unseen = BLANK_LETTERS + VARIATION_SELECTORS
    seen = "".join(c for c in name if unicodedata.category(c) != "Cf" and c not in unseen)
    return " ".join(unicodedata.normalize("NFKC", seen.casefold()).casefold().split())


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    code = typed.strip()
    if not (len(code) == CODE_LENGTH and code.isascii() and code.isalpha()):
        raise Refused(f"A join code is {CODE_LENGTH} letters, from A to Z.")
    return code.upper()
