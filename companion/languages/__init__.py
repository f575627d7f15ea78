"""The languages that a table can speak: English, and one for each .po file here."""

import io
import re
import zlib
from functools import cache
from gettext import GNUTranslations
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from companion.kept import kept
from companion.messages import ENGLISH, Language

FOLDER = Path(__file__).parent


class Details(NamedTuple):
    """From the comments at the top of a catalogue, such as "# Name: Deutsch"."""

    name: str
    """In the language itself."""
    piper_voice: str
    voice_licence: str
    """Of the Piper voice's recordings, as its model card gives it, or "unknown"."""
    espeak_voice: str
    script: str
    """The word that begins the Unicode names of its letters."""

    @property
    def is_voice_licensed(self) -> bool:
        return self.voice_licence.lower() != "unknown"


def details_in(file: Path) -> Details:
    with file.open(encoding="utf-8-sig") as lines:
        comments = "".join(takewhile(lambda line: line.startswith("#"), lines))
    given = re.findall(r"^# *([\w ]+): *(.*\S)", comments, re.MULTILINE)
    facts = {key.lower().replace(" ", "_"): value for key, value in given}
    facts.setdefault("voice_licence", "unknown")
    return Details(*(facts[key] for key in Details._fields))


LANGUAGES = {
    ENGLISH.tag: Details("English", "en_US-ljspeech-medium", "public domain", "en", "LATIN"),
    **{file.stem: details_in(file) for file in sorted(FOLDER.glob("*.po"))},
}
"""By tag. Listing them loads no catalogue."""


def details_of(spoken: Language) -> Details:
    return LANGUAGES.get(spoken.tag, LANGUAGES[ENGLISH.tag])


@cache
def language(tag: str) -> Language:
    if tag == ENGLISH.tag:
        return ENGLISH
    built = FOLDER / f"{tag}.mo"
    compiled = built.read_bytes() if built.exists() else compiled_here(FOLDER / f"{tag}.po")
    return Language(tag, GNUTranslations(io.BytesIO(compiled)))


def compiled_here(source: Path) -> bytes:
    """A clone has no built catalogues. It compiles each once, and again when it is edited."""
    text = source.read_bytes()

    def compile_it() -> bytes:
        from companion.languages.compiler import compiled  # Babel is slow to import, and large.

        return compiled(text)

    return kept(source.parent / "__pycache__" / source.stem, compile_it, zlib.crc32(text))
