"""The instruments from which every sound but speech is made. Each is the same every time."""

import math
import random
from array import array
from collections.abc import Iterable
from operator import add
from typing import TypeAlias

from companion.narration.audio.pcm import LOUDEST, RATE

Wave: TypeAlias = "array[float]"
Part: TypeAlias = tuple[float, Wave]
"""A wave, and the second at which it starts."""
Timbre: TypeAlias = tuple[tuple[float, float], ...]
"""Each partial's multiple of the pitch, and its strength."""

WOOD: Timbre = ((1, 1), (2.76, 0.25))
CHIME: Timbre = ((1, 1), (2, 0.3), (4, 0.08))
GONG: Timbre = ((1, 1), (2, 0.8), (3, 0.5), (4.2, 0.25))
"""Rich, so that a small speaker can suggest a note too low for it."""
STRING: Timbre = ((1, 1), (2, 0.7), (3, 0.4), (4, 0.2))
BELL: Timbre = ((1, 1), (2, 0.6), (2.4, 0.5), (3, 0.3), (5.4, 0.15))
HARP: Timbre = ((1, 1), (2, 0.45), (3, 0.2))
HORN: Timbre = ((1, 1), (2, 0.7), (3, 0.5), (4, 0.3), (5, 0.16), (6, 0.08))
ATTACK = 0.004
"""Seconds. Anything quicker clicks."""
PERIOD = 2048
"""Samples in the table from which a held note is read."""


def frames_in(seconds: float) -> int:
    return round(seconds * RATE)


def hertz(note: float) -> float:
    """Notes are MIDI numbers: 60 is middle C."""
    return 440 * math.pow(2, (note - 69) / 12)


def struck(note: float, timbre: Timbre, seconds: float, gain: float = 1) -> Wave:
    """The higher partials die away sooner."""
    turn, frames = math.tau * hertz(note) / RATE, frames_in(seconds)
    wave = [0.0] * frames
    for multiple, strength in timbre:
        step, height, decay = turn * multiple, gain * strength, 2 + multiple
        wave = [
            so_far + height * math.sin(step * at) * (1 - at / frames) ** decay
            for at, so_far in enumerate(wave)
        ]
    return eased_in(wave)


def held(note: float, seconds: float, rise: float, gain: float = 1, bend: float = 0) -> Wave:
    """A horn that swells for `rise` seconds and then dies away, sliding by `bend` semitones."""
    table = [
        gain * sum(part * math.sin(math.tau * multiple * at / PERIOD) for multiple, part in HORN)
        for at in range(PERIOD)
    ]
    frames, peak = frames_in(seconds), frames_in(rise)
    step = hertz(note) * PERIOD / RATE
    slide = (hertz(note + bend) * PERIOD / RATE - step) / (2 * frames)
    heights = (
        table[int(at * (step + slide * at)) % PERIOD]
        * (at / peak if at < peak else (frames - at) / (frames - peak)) ** 1.5
        for at in range(frames)
    )
    return array("f", heights)


def thump(note: float, seconds: float, gain: float = 1) -> Wave:
    """A drum, whose pitch falls an octave to that note. Its overtones are for small speakers."""
    turn, frames, fall = math.tau * hertz(note) / RATE, frames_in(seconds), frames_in(0.025)
    phases = (turn * (at + fall * (1 - math.exp(-at / fall))) for at in range(frames))
    return eased_in(
        gain
        * (math.sin(phase) + 0.6 * math.sin(2 * phase) + 0.35 * math.sin(3 * phase))
        * (1 - at / frames) ** 3
        for at, phase in enumerate(phases)
    )


def noise(seconds: float, brightness: float, gain: float = 1, seed: int = 0) -> Wave:
    """A burst that dies away: a rumble at a brightness near 0, and a hiss at 1."""
    chance, frames = random.Random(seed), frames_in(seconds)
    wave, height, rumble = [], 0.0, 0.0
    for at in range(frames):
        height += brightness * (chance.uniform(-1, 1) - height)
        rumble += brightness / 6 * (height - rumble)
        wave.append(gain * (height - rumble) / math.sqrt(brightness) * (1 - at / frames) ** 4)
    return eased_in(wave)


def eased_in(heights: Iterable[float]) -> Wave:
    wave, attack = array("f", heights), frames_in(ATTACK)
    for at in range(attack):
        wave[at] *= at / attack
    return wave


def mixed(parts: Iterable[Part], peak: float, loop_seconds: float | None = None) -> bytes:
    """Scaled to that peak. In a loop, whatever rings past the end is heard at the start."""
    whole = array("f")
    for second, wave in parts:
        start = frames_in(second)
        end = start + len(wave)
        whole.frombytes(bytes(max(end - len(whole), 0) * whole.itemsize))
        whole[start:end] = array("f", map(add, whole[start:end], wave))
    if loop_seconds:
        tail = whole[frames_in(loop_seconds) :]
        del whole[frames_in(loop_seconds) :]
        whole[: len(tail)] = array("f", map(add, whole, tail))
    # Generators, since a long call into C would keep the output's thread waiting.
    scale = peak * LOUDEST / max(abs(height) for height in whole)
    return array("h", (round(height * scale) for height in whole)).tobytes()
