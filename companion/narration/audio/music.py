"""The lobby's tune, and when it plays.

It is sixteen bars in D minor, for plucked bass, brushes and vibraphone. Avalon's is a dance in
three time, for harp, drone and tabor.
"""

from collections.abc import Iterator
from functools import cache

from companion.messages import Theme
from companion.narration.audio.kept import KEPT
from companion.narration.audio.mixer import Mixer
from companion.narration.audio.synthesis import (
    CHIME,
    HARP,
    STRING,
    Part,
    held,
    mixed,
    noise,
    struck,
    thump,
)
from companion.table import Table
from companion.table.machine.state import Audio
from companion.table.snapshot import Snapshot

BEAT = 0.64
"""Seconds."""
SWING = 2 / 3
PEAK = 0.1

D_MINOR = (50, 53, 57, 53), (65, 69)
B_FLAT = (46, 50, 53, 50), (62, 69)
G_MINOR = (43, 46, 50, 46), (62, 70)
A_SEVENTH = (45, 49, 52, 49), (61, 67)
BARS = 2 * (D_MINOR, D_MINOR, B_FLAT, A_SEVENTH, D_MINOR, G_MINOR, B_FLAT, A_SEVENTH)
"""Each bar's bass line and chord."""
MELODY: dict[int, dict[float, int]] = {
    1: {1: 69, 1 + SWING: 74, 2 + SWING: 77},
    2: {SWING: 76, 2: 74},
    3: {0: 73},
    5: {1: 70, 1 + SWING: 74, 2 + SWING: 79},
    6: {SWING: 77, 2: 74},
    7: {0: 76},
    9: {1: 69, 1 + SWING: 74, 2 + SWING: 77, 3 + SWING: 80},
    10: {0: 81, 2 + SWING: 77},
    11: {0: 79, 1 + SWING: 76},
    12: {0: 77, 2 + SWING: 74},
    13: {0: 70, 2: 74},
    14: {SWING: 77, 2: 76, 2 + SWING: 74},
    15: {0: 73, 2: 69},
}
"""By bar, the note on each beat."""
DANCE_BEAT = 0.5
DANCE = (
    (50, (69, 0, 74)), (50, (74, 76, 77)), (48, (76, 0, 72)), (48, (67, 69, 72)),
    (50, (74, 0, 69)), (43, (71, 69, 67)), (45, (69, 0, 0)), (45, (0, 0, 64)),
    (53, (77, 0, 81)), (48, (79, 77, 76)), (50, (77, 76, 74)), (45, (72, 0, 69)),
    (43, (71, 74, 71)), (48, (72, 76, 72)), (50, (74, 0, 0)), (50, (0, 0, 0)),
)  # fmt: skip
"""Each bar's bass note, and the melody's on each beat. Zero is a rest."""
LONGEST = 600
"""Seconds that it goes on for at a table where nothing changes, which may have been left on."""


def tune(theme: Theme | None = None) -> bytes:
    return dance() if theme else swing()


@cache
def dance() -> bytes:
    return KEPT.get("dance", lambda: mixed(dance_parts(), PEAK, 3 * len(DANCE) * DANCE_BEAT))


def dance_parts() -> Iterator[Part]:
    note, drone, tabor = cache(struck), cache(held), cache(thump)
    for bar, (bass, melody) in enumerate(DANCE):
        start = 3 * bar * DANCE_BEAT
        yield start, drone(bass, 4 * DANCE_BEAT, 0.5, 0.1)
        yield start, tabor(45, 0.2, 0.25)
        for beat, (low, high) in enumerate(zip((0, 7, 12), melody, strict=True)):
            yield start + beat * DANCE_BEAT, note(bass + low, HARP, 1.2, 0.35)
            if high:
                yield start + beat * DANCE_BEAT, note(high, HARP, 1.6, 0.6)


@cache
def swing() -> bytes:
    return KEPT.get("tune", lambda: mixed(parts(), PEAK, loop_seconds=4 * len(BARS) * BEAT))


def parts() -> Iterator[Part]:
    note, brush = cache(struck), cache(noise)
    for bar, (bass, chord) in enumerate(BARS):
        start = 4 * bar * BEAT
        for beat, pitch in enumerate(bass):
            yield start + beat * BEAT, note(pitch, STRING, 0.9, 0.6)
        for beat in (1, 3):
            yield start + beat * BEAT, brush(0.22, 0.8, 0.25)
            yield start + (beat + SWING) * BEAT, brush(0.08, 0.9, 0.12)
        for pitch in chord:
            yield start + (1 + SWING) * BEAT, note(pitch, CHIME, 1.6, 0.22)
        for at, pitch in MELODY.get(bar, {}).items():
            yield start + at * BEAT, note(pitch, CHIME, 1.6, 0.55)


def keep_music(table: Table, mixer: Mixer) -> None:
    """Until the table closes. On a thread of its own, so that making the tune delays nothing."""
    now, changed_at = table.snapshot, table.clock()
    while not table.closed:
        left = changed_at + LONGEST - table.clock()
        sound = tune(now.theme) if left > 0 and wants_music(now) else None
        # The table may have moved on while the tune was being made.
        mixer.music(sound if wants_music(table.snapshot) else None)
        before, now = now, table.wait(now, left if sound else None)
        if now is not before:
            changed_at = table.clock()


def wants_music(now: Snapshot) -> bool:
    """From the first seat taken until the game starts, and again after its unmasking."""
    between_games = not now.playing or (now.unmasking is not None and now.unmasking.over)
    gathering = (
        bool(now.evening.players) and not now.seating.restored and between_games and not now.pause
    )
    heard = now.machine.audio in (Audio.SPEAKER, Audio.BROWSER) and not now.machine.muted
    return gathering and heard and now.preferences.music
