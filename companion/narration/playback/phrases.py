"""A message as the phrases that a voice is given, with names and spaces made speakable."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from companion.languages import details_of
from companion.messages import ENGLISH, Language, Message, Value, listed, msg, msg_in, who
from companion.messages.message import SeatName
from companion.script import Seat
from companion.table.state.evening import Player

SEAT_MARK = re.compile(r"\{(\d+)\}")
SENTENCE_END = r"(?<=[.?!]) (?![?!»])|(?<=[\u3002\uff1f\uff01]) ?"
BEFORE_A_NAME = r"(?<=[:\uff1a]) ?(?=\{)|(?<=\}[,\u3001\uff0c]) ?(?=\{)"
SPACE = re.compile(r"(?<![A-Za-z\u00c0-\u024f])([A-Z]) (\d+)")
RADIO_ALPHABET = msg_in(
    "a word for each letter, from A to Z",
    "Alpha Boston Charlie Delta Echo Foxtrot Garden Hotel Italy Jacket Kilo London Mountain"
    " November Oxford Paris Quebec River Silver Tango Uniform Venice Window X-ray Yankee Zulu",
)
"""For a space on a map. Said bare, N is heard as M, and A is read as the article.

Plain words stand in for those of the NATO alphabet that the natural voice slurs, such as Romeo.
"""
RESPELT = {
    "Mordred": "Mor-dread",
    "Oberon": "Oba-ron",
    "Orangutan": "Oh-rang-oo-tan",
    "Percival": "Pursivahl",
}
"""Words that the English voices slur as they are written."""


def marked(message: Message, language: Language) -> str:
    """Its text, with "{3}" for seat 3's name. Braces in users' text mark nothing."""
    return "".join(
        f"{{{piece.seat}}}" if isinstance(piece, SeatName) else re.sub("[{}]", "", str(piece))
        for piece in language.pieces(message)
    )


@lru_cache(maxsize=4)
def phrase_break(language: Language) -> re.Pattern[str]:
    """Lines are rendered a sentence, or one name of a list, at a time, so few clips serve all."""
    joint = SEAT_MARK.sub("", marked(listed([who(1), who(2)]), language)).strip()
    return re.compile(rf"{SENTENCE_END}|{BEFORE_A_NAME}|(?<=\}}) ?(?={re.escape(joint)} ?\{{)")


def phrases_of(text: str, players: Sequence[Player], language: Language) -> tuple[str, ...]:
    """A name that runs on into the next phrase gets a comma, and so one clip serves for both."""

    def name(mark: re.Match[str]) -> str:
        return language.render(spoken_name(players, int(mark[1]), language))

    phrases = (
        f"{phrase}," if phrase.endswith("}") else phrase
        for phrase in phrase_break(language).split(pronounced(text, language))
    )
    return tuple(SEAT_MARK.sub(name, phrase) for phrase in phrases if phrase)


def pronounced(text: str, language: Language) -> str:
    text = speakable(by_radio(text, language), language)
    if language.tag != ENGLISH.tag:
        return text
    return re.sub(r"\w+", lambda word: RESPELT.get(word[0], word[0]), text)


def by_radio(text: str, language: Language) -> str:
    """A space such as K 12 is said as "Kilo, 12"."""
    words = language.render(RADIO_ALPHABET).split()
    return SPACE.sub(lambda space: f"{words[ord(space[1]) - ord('A')]}, {space[2]}", text)


def speakable(text: str, language: Language) -> str:
    """Every voice reads Latin letters and its own script. Any other is transliterated."""
    if text.isascii():
        return text
    scripts = "LATIN", "COMBINING", details_of(language).script

    def readable(character: str) -> str:
        is_letter = unicodedata.category(character)[0] in "LM"
        if not is_letter or unicodedata.name(character, "").startswith(scripts):
            return character
        from anyascii import anyascii  # Most tables never need its tables.

        return anyascii(character).lower()

    return "".join(map(readable, text))


def spoken_name(players: Sequence[Player], seat: Seat, language: Language) -> Value:
    """A name with no letters becomes its seat."""
    player = players[seat - 1] if 0 < seat <= len(players) else None
    name = unicodedata.normalize("NFKC", player.spoken or player.name) if player else ""
    words = re.sub(r"[^\w'\u2019-]|_", " ", speakable(name, language)).split()
    if any(character.isalnum() for word in words for character in word):
        return " ".join(words)
    return msg("Seat {number:words}", number=seat)
