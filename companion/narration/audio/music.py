"""The lobby's tune: sixteen bars in D minor, for plucked bass, brushes and vibraphone."""

from collections.abc import Iterator
from functools import cache

from companion.narration.audio.kept import KEPT
from companion.narration.audio.synthesis import CHIME, STRING, Part, mixed, noise, struck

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


@cache
def tune() -> bytes:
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
