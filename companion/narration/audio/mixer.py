"""All that is to be heard. One output pulls it in real time, and so sets the narrator's pace."""

import threading
from array import array
from collections.abc import Callable

from msgspec import Struct

from companion.messages import Theme
from companion.narration.audio import pcm
from companion.narration.audio.ambience import bed
from companion.table.machine.state import Audio

MOST_EFFECTS = 4
RELEASE = pcm.RATE // 20
"""Frames in which an effect that is stopped dies away."""
FADE = 1.0
"""Seconds in which a loop fades in or out."""


class Loop:
    """A sound that goes round and round, fades in and out, and makes way for speech."""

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
        """Play that sound, or with None fade out whatever is playing."""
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
        step, samples = 1 / (seconds * pcm.RATE), self._next(frames)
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
            piece = self._sound[self._at : self._at + wanted * pcm.WIDTH]
            samples.frombytes(piece)
            self._at = (self._at + len(piece)) % len(self._sound)
        return samples


class Playback(Struct):
    sound: bytes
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
        self.volume = 1.0
        """From 0 to 1, in steps that sound even."""
        self.generation = 0
        """Goes up whenever an output comes or goes."""
        self.output = Audio.WANTED
        self._lock = threading.Condition()
        self._telling = threading.Lock()
        self._watchers: list[Callable[[], object]] = []
        self._speech: Playback | None = None
        self._effects: list[Playback] = []
        # The ambience has ducked within the margin before a line's first syllable.
        self._ambience = Loop(ducked_db=-8, duck=0.008, swell=0.5)
        self._music = Loop(ducked_db=-12, duck=0.05, swell=2.5)

    @property
    def attached(self) -> bool:
        return self.output is not Audio.WANTED

    @property
    def sounding(self) -> bool:
        with self._lock:
            return bool(self._looping() or self._playing())

    def watch(self, callback: Callable[[], object]) -> None:
        """It is called whenever an output comes or goes, and must not block."""
        self._watchers.append(callback)

    def tell(self, listener: Callable[[Audio], object]) -> None:
        """Pass on where the sound is. Of two outputs that race, the later word is the true one."""
        with self._telling:
            listener(self.output)

    def attach(self) -> None:
        """A speaker undertakes to `read` from now on. It takes over from any browser."""
        with self._lock:
            if self.output is Audio.SPEAKER:
                raise RuntimeError("The mixer already has an output.")
            self._switch(Audio.SPEAKER)
        self._call_watchers()

    def lend(self) -> int | None:
        """Attach a browser in place of any other. Returns its loan, or None if a speaker plays."""
        with self._lock:
            if self.output is Audio.SPEAKER:
                return None
            self._switch(Audio.BROWSER)
            loan = self.generation
        self._call_watchers()
        return loan

    def detach(self, loan: int | None = None) -> None:
        """Does nothing if another output has been attached since this one was."""
        with self._lock:
            if loan not in (None, self.generation):
                return
            self._switch(Audio.WANTED)
            self._effects.clear()
            self._ambience.cut()
            self._music.cut()
        self._call_watchers()

    def speak(self, sound: bytes, notify: Callable[[], object] = lambda: None) -> Playback:
        """Takes the place of whatever was being said, so that lines cannot overlap."""
        with self._lock:
            self._speech = Playback(sound, notify)
            self._lock.notify_all()
            return self._speech

    def hush(self) -> None:
        with self._lock:
            self._speech = None

    def overlay(self, sound: bytes) -> None:
        """Play a short sound now, over any speech."""
        with self._lock:
            if self.attached:
                playing = [each for each in self._effects if not each.over]
                self._effects = [*playing, Playback(sound)][-MOST_EFFECTS:]
                self._lock.notify_all()

    def stop(self, sound: bytes) -> None:
        """End that effect now, without a click, if it is playing."""
        with self._lock:
            for each in self._effects:
                if each.sound is sound:
                    rest = sound[each.pulled : each.pulled + RELEASE * pcm.WIDTH]
                    each.sound = sound[: each.pulled] + pcm.faded_out(rest)

    def ambience(self, on: bool, theme: Theme | None = None) -> None:
        # Made on the caller's thread, since the output's cannot wait.
        self._play(self._ambience, bed(theme) if on else None)

    def music(self, tune: bytes | None) -> None:
        self._play(self._music, tune)

    def wait_for_sound(self, generation: int, timeout: float) -> None:
        """Blocks an idle output until there is sound, or until it is detached."""
        with self._lock:
            self._lock.wait_for(lambda: self.sounding or self.generation != generation, timeout)

    def read(self, frames: int, loan: int | None = None) -> bytes:
        """Exactly that many frames: silence, if there is nothing to play or the loan is over."""
        sounds = []
        with self._lock:
            if loan in (None, self.generation):
                speaking = self._speech is not None and not self._speech.over
                sounds += [each.pull(frames, speaking) for each in self._looping()]
                sounds += [each.pull(frames) for each in self._playing()]
        return pcm.mix(sounds, frames, gain=self.volume**2)

    def _play(self, loop: Loop, sound: bytes | None) -> None:
        with self._lock:
            loop.play(sound)
            if not self.attached:
                loop.cut()
            self._lock.notify_all()

    def _looping(self) -> list[Loop]:
        return [each for each in (self._ambience, self._music) if each.sounding]

    def _playing(self) -> list[Playback]:
        return [each for each in (self._speech, *self._effects) if each and not each.over]

    def _switch(self, output: Audio) -> None:
        self.output = output
        self.generation += 1
        self._lock.notify_all()

    def _call_watchers(self) -> None:
        for callback in self._watchers:
            callback()
