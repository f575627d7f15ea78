"""All that is to be heard. One output pulls it in real time, and so sets the narrator's pace."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from companion.narration import pcm

MOST_EFFECTS = 4


@dataclass
class Playback:
    sound: bytes = field(repr=False)
    notify: Callable[[], object] = lambda: None
    """Called on the output's thread as the sound starts and as it ends. It must not block."""
    pulled: int = 0

    @property
    def started(self) -> bool:
        return self.pulled > 0

    @property
    def over(self) -> bool:
        return self.pulled >= len(self.sound)

    def pull(self, frames: int) -> bytes:
        start = self.pulled
        self.pulled += frames * pcm.WIDTH
        if start == 0 or self.over:
            self.notify()
        return self.sound[start : self.pulled]


class Mixer:
    def __init__(self) -> None:
        self.attached = False
        self._lock = threading.Lock()
        self._speech: Playback | None = None
        self._effects: deque[Playback] = deque(maxlen=MOST_EFFECTS)

    def attach(self) -> None:
        """An output undertakes to `read` from now on."""
        with self._lock:
            if self.attached:
                raise RuntimeError("The mixer already has an output.")
            self.attached = True

    def detach(self) -> None:
        with self._lock:
            self.attached = False
            self._effects.clear()

    def speak(self, sound: bytes, notify: Callable[[], object] = lambda: None) -> Playback:
        """Takes the place of whatever was being said, so that lines cannot overlap."""
        with self._lock:
            self._speech = Playback(sound, notify)
            return self._speech

    def hush(self) -> None:
        with self._lock:
            self._speech = None

    def overlay(self, sound: bytes) -> None:
        """Play a short sound now, over any speech."""
        with self._lock:
            if self.attached:
                self._effects.append(Playback(sound))

    def read(self, frames: int) -> bytes:
        """Exactly that many frames: silence, if there is nothing to play."""
        with self._lock:
            playing = [each for each in (self._speech, *self._effects) if each and not each.over]
            sounds = [each.pull(frames) for each in playing]
        return pcm.mix(sounds, frames)
