"""The short sounds that are not speech. They are soft enough to talk over, and nothing waits."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from companion.messages import Theme
from companion.moments.lines import HOLD, Sound
from companion.narration.audio.kept import KEPT
from companion.narration.audio.synthesis import (
    BELL,
    CHIME,
    GONG,
    HARP,
    WOOD,
    Part,
    Timbre,
    held,
    mixed,
    noise,
    struck,
    thump,
)
from companion.table.preferences import Preferences

PULSES = (Sound.PULSE, Sound.LONG_PULSE)
STINGS = (Sound.SUCCESS, Sound.FAILURE, Sound.VICTORY, Sound.DEFEAT, Sound.SHOT, Sound.AWARD)
BEFORE_HOLD = 0.9
"""Seconds. A pulse starts with its line, and the hold only when that line is over."""


def is_switched_on(sound: Sound, preferences: Preferences) -> bool:
    """The other sounds stand in for words, and so have no switch."""
    return preferences.pulse if sound in PULSES else preferences.stings or sound not in STINGS


def notes(timbre: Timbre, *pitches: int, apart: float = 0, ring: float) -> Iterator[Part]:
    for index, note in enumerate(pitches):
        yield index * apart, struck(note, timbre, ring)


def chord(at: float, *pitches: int, seconds: float, bend: float = 0) -> Iterator[Part]:
    for note in pitches:
        yield at, held(note, seconds, rise=0.04, gain=0.3, bend=bend)


def drum_roll() -> Iterator[Part]:
    for stroke in range(9):
        gain = 0.25 + 0.06 * stroke
        yield stroke * 0.05, noise(0.1, 0.6, gain, seed=stroke)
        yield stroke * 0.05, thump(54, 0.07, gain / 3)
    yield 0.48, noise(0.25, 0.6)
    yield 0.48, thump(45, 0.3, 0.8)


def shuffle() -> Iterator[Part]:
    """A riffle, and two taps to square the pile."""
    for card in range(16):
        gain = 0.5 + 0.06 * min(card, 16 - card)
        yield card * (0.04 - 0.0007 * card), noise(0.05, 0.8, gain, seed=card)
    for at in (0.58, 0.7):
        yield at, noise(0.06, 0.3, 0.6)
        yield at, thump(55, 0.07, 0.4)


def stamp() -> Iterator[Part]:
    yield 0, thump(48, 0.16)
    yield 0, noise(0.07, 0.5, 1.4)
    yield 0.13, noise(0.04, 0.8, 0.3, seed=1)


def pulse(hold: float) -> Iterator[Part]:
    """A heartbeat that quickens, under two notes that rise until the card turns."""
    seconds, at = BEFORE_HOLD + hold, 0.0
    while at < seconds - 0.4:
        tension = at / seconds
        yield at, thump(38, 0.22, 0.7 + 0.3 * tension)
        yield at + 0.2, thump(41, 0.18, 0.45 + 0.25 * tension)
        at += 0.8 - 0.35 * tension
    for note in (57, 63):
        yield 0, held(note, seconds, rise=seconds - 0.1, gain=0.08, bend=1)


def shot() -> Iterator[Part]:
    """The same for a hit and a miss: a crack, its echoes, and a chord that resolves nothing."""
    yield 0, thump(36, 0.4, 0.8)
    yield 0, noise(0.9, 0.1, 0.8)
    for at, brightness, gain in ((0, 0.9, 2.6), (0.17, 0.4, 0.6), (0.36, 0.25, 0.25)):
        yield at, noise(0.18, brightness, gain, seed=1)
    for note in (50, 56, 61):
        yield 0.1, held(note, 1.4, rise=0.3, gain=0.07)


def success() -> Iterator[Part]:
    yield from chord(0, 57, 64, seconds=0.16)
    yield from chord(0.13, 62, 66, 69, seconds=0.8)
    yield 0.13, thump(50, 0.25, 0.5)
    yield 0.13, struck(86, CHIME, 0.9, 0.4)


def failure() -> Iterator[Part]:
    yield from chord(0, 51, 58, seconds=0.2)
    yield from chord(0.16, 50, 53, 56, seconds=0.9, bend=-1)
    yield 0.16, thump(38, 0.5)
    yield 0.16, noise(0.7, 0.15, 0.6)


def award() -> Iterator[Part]:
    for index, note in enumerate((74, 78, 81, 86)):
        yield index * 0.06, struck(note, CHIME, 0.6, 0.6)
    yield from chord(0.18, 62, 69, seconds=0.5)


def victory() -> Iterator[Part]:
    """The lobby's tune, in the major."""
    for index, note in enumerate((57, 62, 66)):
        yield from chord(index * 0.13, note, note + 12, seconds=0.2)
    yield from chord(0.42, 50, 62, 66, 69, seconds=1.7)
    yield 0.42, thump(38, 0.4, 0.7)
    for index, note in enumerate((81, 86, 90)):
        yield 0.42 + index * 0.12, struck(note, CHIME, 1.2, 0.3)


def defeat() -> Iterator[Part]:
    for index, note in enumerate((57, 53, 51)):
        yield from chord(index * 0.2, note, note + 12, seconds=0.3)
    yield from chord(0.62, 38, 50, 53, 57, seconds=1.7)
    yield 0.62, struck(38, GONG, 1.6, 0.6)
    yield 0.62, noise(1.2, 0.1, 0.5)


def tabor() -> Iterator[Part]:
    for at, gain in ((0, 0.7), (0.18, 0.4), (0.27, 0.5), (0.45, 1)):
        yield at, thump(47, 0.28, gain)
        yield at, noise(0.06, 0.3, gain / 2)


def harp_rising() -> Iterator[Part]:
    yield from notes(HARP, 62, 66, 69, 74, 78, 81, apart=0.05, ring=0.8)
    yield from chord(0.25, 62, 69, seconds=0.7)


def knell() -> Iterator[Part]:
    yield from notes(BELL, 56, 50, apart=0.22, ring=1)
    yield 0.22, thump(38, 0.5)


def blade() -> Iterator[Part]:
    """The same for a hit and a miss: steel drawn, a blow, and its ring."""
    yield 0, noise(0.25, 0.95, 0.9)
    yield 0.14, thump(36, 0.4)
    for note in (91, 97):
        yield 0.14, struck(note - 12, BELL, 1.2, 0.25)


def fanfare() -> Iterator[Part]:
    for at, note in ((0, 62), (0.14, 62), (0.28, 69), (0.5, 66)):
        yield from chord(at, note - 5, note, seconds=0.18)
    yield from chord(0.68, 50, 62, 69, 74, seconds=1.4)
    for index, note in enumerate((86, 81, 78, 74)):
        yield 0.68 + index * 0.15, struck(note, BELL, 0.9, 0.25)


def dirge() -> Iterator[Part]:
    yield from notes(BELL, 50, 50, 50, apart=0.5, ring=1.2)
    yield from chord(0, 46, 53, seconds=0.9)
    yield from chord(0.7, 38, 45, 53, seconds=1.5)


SCORES: dict[Sound, tuple[Callable[[], Iterator[Part]], float]] = {
    Sound.TICK: (partial(notes, WOOD, 86, ring=0.04), 0.2),
    Sound.BEAT: (partial(notes, WOOD, 69, ring=0.16), 0.09),
    Sound.TALLY: (partial(notes, WOOD, 72, 72, 79, apart=0.08, ring=0.12), 0.18),
    Sound.CARD: (partial(notes, CHIME, 79, ring=0.4), 0.16),
    Sound.BAD_CARD: (partial(notes, GONG, 48, 49, apart=0.02, ring=0.6), 0.2),
    Sound.WARNING: (partial(notes, CHIME, 74, 68, 74, 68, apart=0.13, ring=0.3), 0.14),
    Sound.DRUM: (drum_roll, 0.3),
    Sound.SHUFFLE: (shuffle, 0.28),
    Sound.STAMP: (stamp, 0.28),
    Sound.PULSE: (partial(pulse, HOLD), 0.3),
    Sound.LONG_PULSE: (partial(pulse, 2 * HOLD), 0.3),
    Sound.SUCCESS: (success, 0.25),
    Sound.FAILURE: (failure, 0.28),
    Sound.SHOT: (shot, 0.45),
    Sound.AWARD: (award, 0.2),
    Sound.VICTORY: (victory, 0.2),
    Sound.DEFEAT: (defeat, 0.19),
}
"""Each sound's parts, and its peak."""
IN_AVALON: dict[Sound, tuple[Callable[[], Iterator[Part]], float]] = {
    Sound.CARD: (partial(notes, HARP, 74, 81, apart=0.04, ring=0.4), 0.16),
    Sound.BAD_CARD: (partial(notes, BELL, 50, ring=0.6), 0.2),
    Sound.DRUM: (tabor, 0.28),
    Sound.SUCCESS: (harp_rising, 0.22),
    Sound.FAILURE: (knell, 0.28),
    Sound.SHOT: (blade, 0.4),
    Sound.VICTORY: (fanfare, 0.2),
    Sound.DEFEAT: (dirge, 0.19),
}


def effect(sound: Sound, theme: Theme | None = None) -> bytes:
    return made(sound, theme is not None and sound in IN_AVALON)


@cache
def made(sound: Sound, avalon: bool) -> bytes:
    parts, peak = (IN_AVALON if avalon else SCORES)[sound]
    return KEPT.get(sound.name.lower() + "-avalon" * avalon, lambda: mixed(parts(), peak))
