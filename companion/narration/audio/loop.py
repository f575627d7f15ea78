"""A sound that goes round and round, fades in and out, and makes way for speech."""

from array import array

from companion.narration.audio.pcm import RATE, WIDTH

FADE = 1.0
"""Seconds."""


class Loop:
    def __init__(self, ducked_db: float, duck: float, swell: float) -> None:
        """`duck` and `swell` are the seconds that the whole range of gain would take."""
        self._ducked, self._duck, self._swell = 10 ** (ducked_db / 20), duck, swell
        self._sound = b""
        self._on = False
        self._gain = 0.0
        self._at = 0

    @property
    def sounding(self) -> bool:
        return self._on or self._gain > 0

    def play(self, sound: bytes | None) -> None:
        """With None, it fades out."""
        self._on, self._sound = bool(sound), sound or self._sound

    def cut(self) -> None:
        """Leave no fade for a later output to play."""
        self._gain, self._at = 0, 0

    def pull(self, frames: int, under_speech: bool) -> bytes:
        ceiling = self._ducked if under_speech else 1.0
        gain, goal = self._gain, ceiling if self._on else 0.0
        seconds = self._swell if self._on and gain >= self._ducked else FADE
        if gain > ceiling:
            goal, seconds = ceiling, self._duck
        step, samples = 1 / (seconds * RATE), self._next(frames)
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
            piece = self._sound[self._at : self._at + wanted * WIDTH]
            samples.frombytes(piece)
            self._at = (self._at + len(piece)) % len(self._sound)
        return samples
