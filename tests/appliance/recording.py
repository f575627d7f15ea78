"""Finds a spoken line in what a speaker played, by the rise and fall of its loudness."""

import math
import statistics
from array import array
from pathlib import Path

from companion.narration.audio import pcm

STEP = 0.02
WAV_HEADER = 44
TAPE_RATE = 44_100
HEARD = 0.8


class Tape:
    def __init__(self, path):
        self.path = Path(path)

    def has(self, line):
        """`line` is the content of a WAV file of the companion's."""
        # The tape stops when the speaker does, which may be with the line's last sound.
        tape = loudness(self.path.read_bytes() + bytes(TAPE_RATE), TAPE_RATE)
        found = likeness(loudness(line, pcm.RATE), tape)
        print(f"{found:.2f} in {self.path.name}")
        return found > HEARD


def loudness(wav, rate):
    sound = wav[WAV_HEADER:]
    samples, step = array("h", sound[: len(sound) // 2 * 2]), int(rate * STEP)
    return [math.hypot(*samples[at : at + step]) for at in range(0, len(samples) - step, step)]


def likeness(line, tape):
    """The best correlation, up to 1, of that line with any stretch of the tape."""
    stretches = (tape[at : at + len(line)] for at in range(len(tape) - len(line)))
    return max(
        (statistics.correlation(line, each) for each in stretches if min(each) < max(each)),
        default=0,
    )
