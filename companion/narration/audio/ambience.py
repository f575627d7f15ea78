"""Rain over a low hum, to cover the rustle of sleeves. Every night hears the very same."""

import math
import random
from array import array
from functools import cache

from companion.narration.audio.pcm import LOUDEST, RATE, WIDTH

LOOP = 6 * RATE
LEVEL = 10 ** (-32 / 20)
"""The bed's RMS while nobody speaks."""
HUM = (110, 165, 165.5)
"""In hertz. Each fits the loop a whole number of times."""
DUCKED = 10 ** (-8 / 20)
DUCK = 0.008
"""Seconds: less than the margin before a line's first syllable."""
SWELL = 0.5
FADE = 1.0


@cache
def bed() -> bytes:
    chance = random.Random(0)
    noise = array("d", (chance.random() - 0.5 for _ in range(LOOP)))
    # Keeps about 400 Hz to 5 kHz. Starting on the loop's tail leaves no seam.
    rain, bright, dull = array("d"), 0.0, 0.0
    for height in noise[-200:] + noise:
        bright += 0.65 * (height - bright)
        dull += 0.11 * (bright - dull)
        rain.append(bright - dull)
    low, high, beating = (math.tau * pitch / RATE for pitch in HUM)
    heights = (
        height * (1 + 0.12 * math.sin(math.tau * at / LOOP))
        + 0.06 * (math.sin(low * at) + math.sin(high * at) + 0.4 * math.sin(beating * at))
        for at, height in enumerate(rain[-LOOP:])
    )
    wave = array("d", heights)
    scale = LEVEL * LOUDEST / math.sqrt(sum(height * height for height in wave) / LOOP)
    return array("h", (round(height * scale) for height in wave)).tobytes()


class Ambience:
    def __init__(self) -> None:
        self.on = False
        self._gain = 0.0
        self._at = 0

    @property
    def sounding(self) -> bool:
        return self.on or self._gain > 0

    def cut(self) -> None:
        """Leave no fade for a later output to play."""
        self._gain, self._at = 0, 0

    def pull(self, frames: int, under_speech: bool) -> bytes:
        ceiling = DUCKED if under_speech else 1.0
        gain, goal = self._gain, ceiling if self.on else 0.0
        seconds = DUCK if gain > ceiling else SWELL if self.on and gain >= DUCKED else FADE
        step, samples = 1 / (seconds * RATE), self._next(frames)
        if gain > ceiling:
            goal = ceiling
        if gain != goal:
            for at, height in enumerate(samples):
                gain = min(gain + step, goal) if gain < goal else max(gain - step, goal)
                samples[at] = int(height * gain)
        elif gain != 1:
            samples = array("h", [int(height * gain) for height in samples])
        self._gain = gain
        if not self.sounding:
            self.cut()
        return samples.tobytes()

    def _next(self, frames: int) -> "array[int]":
        samples = array("h")
        while (wanted := frames - len(samples)) > 0:
            end = min(self._at + wanted, LOOP)
            samples.frombytes(bed()[self._at * WIDTH : end * WIDTH])
            self._at = end % LOOP
        return samples
