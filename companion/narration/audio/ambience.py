"""Rain over a low hum, or Avalon's lake, to cover the rustle of sleeves.

Every night hears the very same.
"""

import math
import random
from array import array
from collections.abc import Callable, Iterable
from functools import cache

from companion.messages import Theme
from companion.narration.audio.kept import KEPT
from companion.narration.audio.pcm import LOUDEST, RATE

LOOP = 6 * RATE
LEVEL = 10 ** (-32 / 20)
"""The bed's RMS while nobody speaks."""
HUM = (110, 165, 165.5)
"""In hertz. Each fits the loop a whole number of times."""


def bed(theme: Theme | None = None) -> bytes:
    return made("lake", lake_and_crickets) if theme else made("ambience", rain_and_hum)


@cache
def made(name: str, make: Callable[[], bytes]) -> bytes:
    return KEPT.get(name, make)


def hiss(brightness: float) -> "array[float]":
    chance = random.Random(0)
    noise = array("d", (chance.random() - 0.5 for _ in range(LOOP)))
    # Keeps about 400 Hz and up, to 5 kHz for rain. Starting on the loop's tail leaves no seam.
    rain, bright, dull = array("d"), 0.0, 0.0
    for height in noise[-200:] + noise:
        bright += brightness * (height - bright)
        dull += 0.11 * (bright - dull)
        rain.append(bright - dull)
    return rain[-LOOP:]


def lake_and_crickets() -> bytes:
    """The water stays loud enough throughout to cover any rustle at the table."""
    slow, chirp, trill, pitch = (math.tau * hertz / RATE for hertz in (1 / 3, 1.5, 28, 4200))
    drone = math.tau * 147 / RATE
    return levelled(
        height * (1 + 0.25 * math.sin(slow * at))
        + 0.06 * (math.sin(pitch * at) * math.sin(trill * at) * max(0, math.sin(chirp * at)) ** 4)
        + 0.02 * (math.sin(drone * at) + math.sin(1.5 * drone * at))
        for at, height in enumerate(hiss(0.35))
    )


def rain_and_hum() -> bytes:
    low, high, beating = (math.tau * pitch / RATE for pitch in HUM)
    return levelled(
        height * (1 + 0.12 * math.sin(math.tau * at / LOOP))
        + 0.06 * (math.sin(low * at) + math.sin(high * at) + 0.4 * math.sin(beating * at))
        for at, height in enumerate(hiss(0.65))
    )


def levelled(heights: Iterable[float]) -> bytes:
    wave = array("d", heights)
    scale = LEVEL * LOUDEST / math.sqrt(sum(height * height for height in wave) / LOOP)
    return array("h", (round(height * scale) for height in wave)).tobytes()
