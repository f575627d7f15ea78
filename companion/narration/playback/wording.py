"""Cues put into words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from companion.script import Event, Line, Seat, Sound, number
from companion.table.faults import log_fault
from companion.table.state.cues import ActivePause, Aside, Cue, Notice, SoundCheck
from companion.table.state.evening import Player
from companion.table.state.preferences import Pace, Preferences

SEAT_MARK = re.compile(r"\{\d+\}")
PHRASE_BREAK = re.compile(r"(?<=[.?!]) |(?<=:) (?=\{)|(?<=\},) (?=\{)|(?<=\}) (?=and \{)")
"""Lines are rendered a sentence, or one name of a list, at a time, so that few clips serve all."""
SPACE = re.compile(r"\b([A-Z]) (\d+)\b")
RADIO_WORDS = (
    "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike November Oscar"
    " Papa Quebec Romeo Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu"
)
RADIO_ALPHABET = {word[0]: word for word in RADIO_WORDS.split()}
"""For a space on a map. Said bare, N is heard as M, and A is read as the article."""
RESPELT = {"Mordred": "Mor-dread", "Oberon": "Oba-ron", "Percival": "Pursivahl"}
"""Words that the voices slur as they are written."""

SOUND_CHECK = (
    Line("Sound check.", sound=Sound.SUCCESS),
    Line("If everyone can hear this, you are ready to play."),
)


class Kind(Enum):
    GAME = auto()
    NOTICE = auto()
    ASIDE = auto()


@dataclass(frozen=True)
class Utterance:
    caption: str
    phrases: tuple[str, ...]
    sound: Sound | None = None
    wait: float = 0
    counted_down: bool = False
    trailing: bool = False


@dataclass(eq=False)
class Passage:
    """One cue's lines, with the names in, as they are to be said."""

    kind: Kind
    lines: tuple[Utterance, ...]
    pause: ActivePause | None = None
    dropped: bool = False
    """No more of its lines will start."""
    cut: bool = False
    """Nor will the line under way be finished."""

    @property
    def night(self) -> bool:
        return self.pause is not None and self.pause.night


class Wording:
    """Takes a line's wordings in turn. Never by chance, so equal games sound the same."""

    def __init__(self) -> None:
        self._said: Counter[str] = Counter()

    def passage_for(self, cue: Cue, preferences: Preferences) -> Passage:
        quick = preferences.pace is Pace.QUICK
        waits = preferences.pace is not Pace.INSTANT or cue.pause is not None
        lines = []
        for line in (line for event in cue.events for line in lines_for(event, cue)):
            if wordings := wordings_of(line, preferences.pace):
                key = SEAT_MARK.sub("", line.text)
                text = wordings[self._said[key] % len(wordings)]
                self._said[key] += 1
                wait = preferences.night_seconds if line.look else line.wait
                lines.append(
                    Utterance(
                        caption=caption_of(text or line.text, cue.players),
                        phrases=phrases_of(text, cue.players),
                        sound=line.sound,
                        wait=wait if waits else 0,
                        counted_down=line.look,
                        trailing=line.trailing and quick,
                    )
                )
        noticed = any(isinstance(event, Notice) for event in cue.events)
        kind = Kind.NOTICE if noticed else Kind.GAME if cue.game else Kind.ASIDE
        return Passage(kind, tuple(lines), cue.pause)


def wordings_of(line: Line, pace: Pace) -> tuple[str, ...]:
    if pace is Pace.QUICK and line.flourish:
        return ()
    return (
        (line.brief,) if pace is Pace.QUICK and line.brief is not None else (line.text, *line.also)
    )


def lines_for(event: Event, cue: Cue) -> Iterable[Line]:
    if isinstance(event, Notice | Aside):
        return [Line(event.text)]
    if isinstance(event, SoundCheck):
        return SOUND_CHECK
    try:
        return list(cue.game.lines(event)) if cue.game else []
    except Exception as error:
        log_fault("Wording an event", error)
        return []


def caption_of(text: str, players: Sequence[Player]) -> str:
    return Line(text).naming(
        lambda seat: players[seat - 1].name if 0 < seat <= len(players) else f"Seat {seat}"
    )


def phrases_of(text: str, players: Sequence[Player]) -> tuple[str, ...]:
    """A name that runs on into the next phrase gets a comma, and so one clip serves for both."""
    phrases = (
        f"{phrase}," if phrase.endswith("}") else phrase
        for phrase in PHRASE_BREAK.split(pronounced(text))
    )
    return tuple(Line(p).naming(lambda seat: spoken_name(players, seat)) for p in phrases if p)


def pronounced(text: str) -> str:
    return re.sub(r"\w+", lambda word: RESPELT.get(word[0], word[0]), by_radio(text))


def by_radio(text: str) -> str:
    """A space such as K 12 is said as "Kilo, 12"."""
    return SPACE.sub(lambda space: f"{RADIO_ALPHABET[space[1]]}, {space[2]}", text)


def spoken_name(players: Sequence[Player], seat: Seat) -> str:
    """The voices are English: a name in another script, or with no letters, becomes its seat."""
    player = players[seat - 1] if 0 < seat <= len(players) else None
    name = unicodedata.normalize("NFKC", player.spoken or player.name) if player else ""
    letters = [character for character in name if character.isalnum()]
    if letters and all(c.isascii() or "LATIN" in unicodedata.name(c, "") for c in letters):
        return " ".join(re.sub(r"[^\w'\u2019-]|_", " ", name).split())
    return f"Seat {number(seat)}"
