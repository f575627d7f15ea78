"""The sounds that are not speech: a few struck notes each, soft enough to talk over."""

import math
from array import array
from dataclasses import dataclass
from functools import cache

from companion.narration.audio.pcm import LOUDEST, RATE
from companion.script import Sound

Timbre = tuple[tuple[float, float], ...]
"""Each partial's multiple of the pitch, and its strength. The higher die away sooner."""

WOOD: Timbre = ((1, 1), (2.76, 0.25))
CHIME: Timbre = ((1, 1), (2, 0.3), (4, 0.08))
GONG: Timbre = ((1, 1), (2, 0.8), (3, 0.5), (4.2, 0.25))
"""Rich, so that a small speaker can suggest a note too low for it."""
ATTACK = 0.004
"""Seconds. Anything quicker clicks."""


@dataclass(frozen=True)
class Tune:
    timbre: Timbre
    notes: tuple[int, ...]
    """As MIDI numbers: 60 is middle C."""
    apart: float
    ring: float
    """Seconds for which each note sounds."""
    peak: float


TUNES = {
    Sound.TICK: Tune(WOOD, (86,), apart=0, ring=0.04, peak=0.2),
    Sound.BEAT: Tune(WOOD, (69,), apart=0, ring=0.16, peak=0.09),
    Sound.TALLY: Tune(WOOD, (72, 72, 79), apart=0.08, ring=0.12, peak=0.18),
    Sound.CARD: Tune(CHIME, (79,), apart=0, ring=0.4, peak=0.16),
    Sound.BAD_CARD: Tune(GONG, (48, 49), apart=0.02, ring=0.6, peak=0.2),
    Sound.SUCCESS: Tune(CHIME, (72, 76, 79), apart=0.09, ring=0.8, peak=0.16),
    Sound.FAILURE: Tune(GONG, (55, 51, 48), apart=0.14, ring=0.9, peak=0.18),
    Sound.WARNING: Tune(CHIME, (74, 68, 74, 68), apart=0.13, ring=0.3, peak=0.14),
    Sound.DRUM: Tune(WOOD, (50, 50, 50, 50), apart=0.07, ring=0.14, peak=0.18),
    Sound.SHUFFLE: Tune(WOOD, (81, 79, 82, 78, 81, 80), apart=0.05, ring=0.04, peak=0.12),
    Sound.PULSE: Tune(GONG, (43,) * 3, apart=0.8, ring=0.4, peak=0.18),
    Sound.LONG_PULSE: Tune(GONG, (43,) * 6, apart=0.8, ring=0.4, peak=0.18),
    Sound.SHOT: Tune(GONG, (40, 41), apart=0.01, ring=0.9, peak=0.2),
    Sound.STAMP: Tune(WOOD, (55,), apart=0, ring=0.15, peak=0.2),
    Sound.AWARD: Tune(CHIME, (76, 79, 84), apart=0.08, ring=0.6, peak=0.16),
    Sound.VICTORY: Tune(CHIME, (60, 67, 72, 76, 79, 84), apart=0.11, ring=1.5, peak=0.18),
    Sound.DEFEAT: Tune(GONG, (60, 56, 55, 51, 48), apart=0.2, ring=1.5, peak=0.18),
}


@cache
def effect(sound: Sound) -> bytes:
    tune = TUNES[sound]
    apart, ring = round(tune.apart * RATE), round(tune.ring * RATE)
    wave = [0.0] * (apart * (len(tune.notes) - 1) + ring)
    for index, note in enumerate(tune.notes):
        for at, height in enumerate(strike(note, tune.timbre, ring), index * apart):
            wave[at] += height
    scale = tune.peak * LOUDEST / max(map(abs, wave))
    return array("h", [round(height * scale) for height in wave]).tobytes()


def strike(note: int, timbre: Timbre, frames: int) -> list[float]:
    turn = math.tau * 440 * 2 ** ((note - 69) / 12) / RATE
    wave = [0.0] * frames
    for multiple, strength in timbre:
        wave = [
            height + strength * math.sin(turn * multiple * at) * (1 - at / frames) ** (2 + multiple)
            for at, height in enumerate(wave)
        ]
    attack = round(ATTACK * RATE)
    wave[:attack] = [height * at / attack for at, height in enumerate(wave[:attack])]
    return wave
