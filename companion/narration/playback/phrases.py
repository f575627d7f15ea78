"""A message as the phrases that a voice is given, with names and spaces made speakable."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from companion.messages import (
    ENGLISH,
    Language,
    Message,
    Seat,
    SeatName,
    Value,
    Wording,
    listed,
    msg,
    msg_in,
    who,
)
from companion.narration.playback.spoken_names import as_said, speakable
from companion.table.seating.evening import Player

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
PAUSES = str.maketrans(
    {"\uff0c": ", ", "\u3001": ", ", "\u3002": ". ", "\uff1f": "? ", "\uff01": "! "}
    | {"\uff1a": ": ", "\uff1b": "; ", "\uff08": ", ", "\uff09": ", "}
)


def marked(
    message: Message, language: Language, respell: Callable[[str], SeatName | str] = str
) -> str:
    """Its text, with "{3}" for seat 3's name. Braces in users' text mark nothing.

    `respell` is given each value that came as text, since some of those are names too.
    """
    pieces = (
        piece if isinstance(piece, SeatName | Wording) else respell(piece)
        for piece in language.pieces(message)
    )
    return "".join(
        f"{{{piece.seat}}}" if isinstance(piece, SeatName) else re.sub("[{}]", "", str(piece))
        for piece in pieces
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
    return tuple(with_pauses(SEAT_MARK.sub(name, phrase)) for phrase in phrases if phrase)


def pronounced(text: str, language: Language) -> str:
    text = speakable(by_radio(text, language), language)
    if language.tag != ENGLISH.tag:
        return text
    return re.sub(r"\w+", lambda word: RESPELT.get(word[0], word[0]), text)


def by_radio(text: str, language: Language) -> str:
    """A space such as K 12 is said as "Kilo, 12"."""
    words = language.render(RADIO_ALPHABET).split()
    return SPACE.sub(lambda space: f"{words[ord(space[1]) - ord('A')]}, {space[2]}", text)


def with_pauses(text: str) -> str:
    """Piper drops full-width punctuation, and pauses only at an ASCII mark before a space."""
    return " ".join(text.translate(PAUSES).split())


def spoken_name(players: Sequence[Player], seat: Seat, language: Language) -> Value:
    """A name that the voice cannot say becomes its seat."""
    player = players[seat - 1] if 0 < seat <= len(players) else None
    said = as_said(player.spoken or player.name, language) if player else ""
    return said or msg("Seat {number:words}", number=seat)
