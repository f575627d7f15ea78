"""Rain over a low hum, to cover the rustle of sleeves. Every night hears the very same."""

import math
import random
from array import array
from functools import cache

from companion.narration.audio.kept import KEPT
from companion.narration.audio.pcm import LOUDEST, RATE

LOOP = 6 * RATE
LEVEL = 10 ** (-32 / 20)
"""The bed's RMS while nobody speaks."""
HUM = (110, 165, 165.5)
"""In hertz. Each fits the loop a whole number of times."""


@cache
def bed() -> bytes:
    return KEPT.get("ambience", rain_and_hum)


def rain_and_hum() -> bytes:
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
