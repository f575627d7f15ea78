"""Says what the table cues, one line at a time, and ends each pause when it has been heard."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from companion.narration import effects, pcm
from companion.narration.backlog import Backlog
from companion.narration.clips import Clips
from companion.narration.mixer import Mixer
from companion.narration.passages import Passage
from companion.table import Table
from companion.table.cues import Cue, Tick
from companion.table.faults import log_fault
from companion.table.snapshot import Pace
from companion.table.writer import Clock

log = logging.getLogger("companion.narrator")

Wait = Callable[[threading.Event, float], object]
"""Returns when the event is set, or after that many seconds."""

TROUBLES = {
    "voice": "The speech engine is not working, so lines appear as captions.",
    "speaker": "The speaker is not playing, so lines appear as captions.",
}
PATIENCE = 5.0
"""Seconds that a device may keep the table waiting before it counts as out of order."""
RETRY_PATIENCE = 0.3
"""The same, for one that already does."""
BREATH = pcm.silence(0.2)
"""After each line. It also outlasts the output's buffer, so a line pulled is a line heard."""


class Narrator:
    def __init__(
        self,
        table: Table,
        mixer: Mixer,
        clips: Clips,
        *,
        clock: Clock = time.monotonic,
        wait: Wait = threading.Event.wait,
    ) -> None:
        self._table, self._mixer, self._clips = table, mixer, clips
        self._clock, self._wait = clock, wait
        self._cues: deque[Cue] = deque()
        self._backlog = Backlog()
        self._renderer = ThreadPoolExecutor(1, "voice")
        self._out_of_order: set[str] = set()
        self._stirred = threading.Event()
        self._closed = False
        table.listen(self._hear)

    @property
    def speaking(self) -> bool:
        return bool(self._cues) or self._backlog.busy

    def run(self) -> None:
        """Narrate until closed. This wants a thread of its own."""
        while not self._closed:
            self._stirred.wait()
            self.catch_up()
        self._renderer.shutdown(wait=False, cancel_futures=True)

    def catch_up(self) -> None:
        """Say all that there is to say, on the caller's thread."""
        while not self._closed:
            self._take_cues()
            passage = self._backlog.advance()
            if not passage:
                return
            with self._surviving("Narrating"):
                self._recite(passage)
            # A night that shutdown cut short must not be recorded as over.
            if passage.pause and not self._closed:
                with self._surviving("Ending a pause"):
                    self._table.stage.end_pause(passage.pause.id)

    def close(self) -> None:
        self._closed = True
        self._stirred.set()

    def _hear(self, cue: Cue) -> None:
        if Tick() in cue.events:
            self._mixer.overlay(effects.TICK)
        self._cues.append(cue)
        self._stirred.set()

    def _take_cues(self) -> None:
        self._stirred.clear()
        while self._cues:
            with self._surviving("Reading a cue"):
                self._backlog.add(self._cues.popleft(), self._table.snapshot.pace)
        self._backlog.catch_up(self._table.snapshot)

    def _recite(self, passage: Passage) -> None:
        clips = [self._order(line.text) for line in passage.lines]
        try:
            for line, clip in zip(passage.lines, clips, strict=True):
                sound = self._collect(clip, passage) if isinstance(clip, Future) else clip
                if passage.dropped or self._closed:
                    return
                self._say(line.text, sound, passage)
                self._hold(passage, line.wait, until=lambda: passage.dropped)
        finally:
            for clip in clips:
                if isinstance(clip, Future):
                    clip.cancel()

    def _order(self, text: str) -> bytes | Future[bytes]:
        if not self._mixer.attached:
            return b""
        if sound := self._clips.kept(text):
            return sound
        clip = self._renderer.submit(self._clips.render, text)
        clip.add_done_callback(lambda _: self._stirred.set())
        return clip

    def _collect(self, clip: Future[bytes], passage: Passage) -> bytes:
        self._hold(passage, self._patience("voice"), lambda: clip.done() or passage.dropped)
        if passage.dropped or self._closed:
            return b""
        if not clip.done() or clip.exception():
            self._report("voice", working=False)
            return b""
        if sound := clip.result():
            self._report("voice", working=True)
        return sound

    def _say(self, text: str, sound: bytes, passage: Passage) -> None:
        with self._surviving("Showing a caption"):
            self._table.stage.caption(text)
        if sound and self._play(text, sound + BREATH, passage):
            return
        log.info("Caption: %s", text)
        if self._table.snapshot.pace is not Pace.INSTANT:
            self._hold(passage, reading_time(text), until=lambda: passage.dropped)

    def _play(self, text: str, sound: bytes, passage: Passage) -> bool:
        """Whether any of it reached the output."""
        playback = self._mixer.speak(sound, self._stirred.set)
        try:
            if self._hold(passage, self._patience("speaker"), until=lambda: playback.started):
                log.info("Narrator: %s", text)
                self._hold(passage, pcm.seconds(sound) + PATIENCE, until=lambda: playback.over)
        finally:
            self._mixer.hush()
        if not passage.cut and not self._closed:
            self._report("speaker", working=playback.over)
        return playback.started

    def _hold(self, passage: Passage, seconds: float, until: Callable[[], bool]) -> bool:
        """Wait, with an ear on the table. Returns whether `until` came true."""
        end = self._clock() + seconds
        while True:
            self._take_cues()
            left = end - self._clock()
            if until() or passage.cut or self._closed or left <= 0:
                return until()
            self._wait(self._stirred, left)

    def _patience(self, device: str) -> float:
        return RETRY_PATIENCE if device in self._out_of_order else PATIENCE

    def _report(self, device: str, *, working: bool) -> None:
        if working == (device in self._out_of_order):
            self._out_of_order ^= {device}
            with self._surviving("Reporting a device"):
                self._table.stage.report(device, None if working else TROUBLES[device])

    @contextmanager
    def _surviving(self, doing: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._table.closed:
                log_fault(doing, error)


def reading_time(text: str) -> float:
    return 0.8 + len(text) / 20
