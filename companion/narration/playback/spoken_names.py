"""A name, respelt so that a voice says it as a person would."""

import re
import subprocess
import unicodedata
from functools import lru_cache
from itertools import groupby

from companion.languages import details_of
from companion.messages import Language
from companion.table.seating.names import visible

WITH_VOWELS = {
    *("ARMENIAN", "CJK", "CYRILLIC", "ETHIOPIC", "GEORGIAN"),
    *("GREEK", "HANGUL", "HIRAGANA", "KATAKANA"),
}
"""Scripts that write their vowels, and so can be put into Latin letters one by one."""
ESPEAK_VOICES = {
    "ARABIC": "ar",
    "BENGALI": "bn",
    "DEVANAGARI": "hi",
    "GUJARATI": "gu",
    "GURMUKHI": "pa",
    "KANNADA": "kn",
    "MALAYALAM": "ml",
    "TAMIL": "ta",
    "TELUGU": "te",
}
"""Scripts that leave vowels out, each with a voice of espeak-ng's that can supply them."""
IPA_SPELLINGS = str.maketrans(
    {"j": "y", "ʃ": "sh", "ʂ": "sh", "ʒ": "j", "ɟ": "j", "c": "ch", "χ": "kh", "θ": "th", "ð": "th"}
    | {"ə": "a", "ʌ": "a", "ʕ": "", "ʔ": "", "ˈ": "", "ˌ": "", "ː": "", "ʰ": ""}  # noqa: RUF001
)
LETTER_NAMES = {
    "en": {"A": "Eigh"},
    "es": {"Y": "i griega"},
    "fr": {"Y": "i grec"},
    "pt": {"O": "Ó", "E": "É"},
    "ru": {"Б": "бэ", "В": "вэ", "Ж": "жэ", "К": "ка", "С": "эс"},  # noqa: RUF001
}
"""Initials that the voices would take for little words, such as the English article."""
NUMERALS = {"II": "2", "III": "3", "IV": "4", "VI": "6", "VII": "7", "VIII": "8"}
SHORT_NAMES = {"AL", "ED", "EM", "OZ"}
"""Any other vowel and consonant in capitals are initials, as in AJ."""
RARE_LATIN = re.compile("[\u0180-\u036f\u1d00-\u1eff]")
"""Letters and loose accents at which espeak-ng spells the whole word out, as in Nguyễn."""
LETTERS = re.compile(r"[^\W\d]+(?:'[^\W\d]+)*")


def as_said(name: str, language: Language) -> str:
    """Empty if the voice can make nothing of it."""
    name = RARE_LATIN.sub(lambda letter: in_latin(letter[0]), visible(name))
    readable = " ".join(re.sub(r"[^\w'-]|_", " ", speakable(name, language)).split())
    is_kept = str.isalpha if any(map(str.isalpha, name)) else str.isalnum
    if not any(map(is_kept, readable)):
        return ""
    return LETTERS.sub(lambda word: word_as_said(word, language), readable)


def word_as_said(found: re.Match[str], language: Language) -> str:
    """The voices spell out a short word in capitals, and slur some initials."""
    word, follows_a_word = found[0], found.string[: found.start()].endswith(" ")
    last_initial = len(word) == 1 and follows_a_word and found.end() == len(found.string)
    if not (word.isupper() or last_initial):
        return word
    if follows_a_word and word in NUMERALS:
        return NUMERALS[word]
    if not is_initials(word):
        return word.title()
    names = LETTER_NAMES.get(language.tag, {})
    return " ".join(names.get(letter, letter) for letter in word.upper())


def is_initials(word: str) -> bool:
    latin = in_latin(word).upper()
    if len(word) == 1 or not re.search("[AEIOUY]", latin):
        return "'" not in word
    return bool(re.fullmatch("[AEIOU][^AEIOUY]", latin)) and latin not in SHORT_NAMES


def speakable(text: str, language: Language) -> str:
    """Every voice reads Latin letters and its own script. Any other is respelt, or left out."""
    if text.isascii():
        return text
    readable = {"", "LATIN", "COMBINING", "MODIFIER", details_of(language).script}
    return "".join(
        "".join(run) if script in readable else respelt("".join(run), script, language)
        for script, run in groupby(text, script_of)
    )


def script_of(character: str) -> str:
    if unicodedata.category(character)[0] not in "LM":
        return ""
    return re.split("[ -]", unicodedata.name(character, ""))[0]


def respelt(word: str, script: str, language: Language) -> str:
    if script == "CJK":
        syllables = " ".join(map(in_latin, word))
        # In English, Li would rhyme with "lie".
        return re.sub(r"(?<![aeiouA])i\b", "ee", syllables) if language.tag == "en" else syllables
    if script in WITH_VOWELS:
        return in_latin(word).capitalize()
    return with_vowels(word, ESPEAK_VOICES[script]) if script in ESPEAK_VOICES else ""


@lru_cache(maxsize=256)
def with_vowels(word: str, voice: str) -> str:
    """Empty where there is no espeak-ng, as on a Mac or Windows."""
    # It reads the silent letter that ends many Arabic women's names as a T.
    word = word.replace("\N{ARABIC LETTER TEH MARBUTA}", "\N{ARABIC LETTER ALEF}")
    try:
        sounds = subprocess.run(
            ["espeak-ng", "-q", "--ipa", "-v", voice, "--stdin"],
            input=word,
            capture_output=True,
            encoding="utf-8",
            timeout=5,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    # Several words, or a change of language, mean that it spelt the letters out.
    if len(sounds.split()) != 1 or "(" in sounds:
        return ""
    latin = in_latin(sounds.replace("dʒ", "ʒ").translate(IPA_SPELLINGS)).lower()
    return re.sub("[^a-z]|(?<=i)y$", "", latin.strip()).capitalize()


def in_latin(text: str) -> str:
    if text.isascii():
        return text
    from anyascii import anyascii  # Most tables never need its tables.

    return anyascii(text)
