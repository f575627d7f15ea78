"""The sounds that are not speech. All are synthesised."""

import math
from array import array

from companion.narration.pcm import LOUDEST, RATE


def knock(pitch: float, seconds: float, volume: float) -> bytes:
    """A tone that dies away at once."""
    frames = round(seconds * RATE)
    wave = (math.sin(math.tau * pitch * at / RATE) * (1 - at / frames) ** 3 for at in range(frames))
    return array("h", (round(height * volume * LOUDEST) for height in wave)).tobytes()


TICK = knock(pitch=1200, seconds=0.03, volume=0.3)
