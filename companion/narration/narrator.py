"""Says what the table cues, one line at a time, and ends each pause when it has been heard."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from companion.moments.lines import Sound
from companion.narration.audio import effects
from companion.narration.audio.mixer import Mixer
from companion.narration.playback.inbox import Inbox, Wait
from companion.narration.playback.line_player import LinePlayer, log, reading_time
from companion.narration.playback.wording import Passage, Utterance
from companion.narration.speech.renderer import RenderJob, SpeechRenderer
from companion.table import HEAD_START, Table
from companion.table.cues import ActivePause, Cue, Tick
from companion.table.writer import Clock

COUNTDOWN = 3
"""The last seconds of a look, each marked by a soft beat."""
HELD_CHECK = 5
FINDING_THE_SCRIPT = 10
"""Seconds that a host gets on top of twice the time that the night takes to read."""


class Narrator:
    def __init__(
        self,
        table: Table,
        mixer: Mixer,
        renderer: SpeechRenderer,
        *,
        clock: Clock = time.monotonic,
        wait: Wait = threading.Event.wait,
    ) -> None:
        self._table, self._mixer, self._renderer = table, mixer, renderer
        self._inbox = Inbox(table, clock, wait)
        self._player = LinePlayer(table, mixer, self._inbox)
        self._deferred: deque[Callable[[], object]] = deque()
        self._set_volume()
        mixer.watch(self._inbox.wake)
        table.listen(self._hear)
        table.stand_in_turns.narrator_is_speaking = lambda: self.speaking

    @property
    def speaking(self) -> bool:
        return self._inbox.busy

    def run(self) -> None:
        """Narrate until closed. This wants a thread of its own."""
        while not self._inbox.closed:
            self._inbox.wait_for_work()
            time.sleep(HEAD_START)  # Wording a cue would hold up the pages.
            self.catch_up()

    def catch_up(self) -> None:
        """Say all that there is to say, on the caller's thread."""
        while passage := self._inbox.next_passage():
            with self._inbox.surviving("Narrating"):
                if passage.pause and passage.night:
                    self._keep_night(passage, passage.pause)
                else:
                    self._recite(passage)
            self._end_pause(passage)
        while self._deferred and not self._table.snapshot.night and not self._inbox.closed:
            with self._inbox.surviving("Acting between lines"):
                self._deferred.popleft()()

    def when_silent(self, act: Callable[[], object]) -> None:
        """Have it done on the narrator's thread, once all has been said, and never at night."""
        self._deferred.append(act)
        self._inbox.wake()

    def close(self) -> None:
        self._inbox.close()

    def _hear(self, cue: Cue) -> None:
        self._set_volume()
        if Tick() in cue.events and not self._table.snapshot.machine.muted:
            self._mixer.overlay(effects.effect(Sound.TICK))
        self._inbox.hear(cue)

    def _set_volume(self) -> None:
        self._mixer.volume = self._table.snapshot.preferences.volume / 100

    def _recite(self, passage: Passage) -> None:
        with self._ordered(passage) as orders:
            if (quiet := passage.quiet_until - self._inbox.clock()) > 0:
                self._inbox.wait_until(passage, quiet, lambda: passage.dropped)
            for line, jobs in orders:
                speech = self._player.collect(line, jobs, passage)
                if passage.dropped:
                    return
                self._player.caption(line)
                started = self._going_on(passage) if line.trailing else lambda: None
                if not self._player.play(line, speech, passage, started):
                    if line.unawaited:
                        started()
                    self._player.leave_to_read(line, passage)
                passage.said += 1
                self._player.wait_after(line, passage)

    def _keep_night(self, passage: Passage, pause: ActivePause) -> None:
        """Heard whole on one output, or started again: by the narrator if it can, else the host."""
        output, audible = self._mixer.generation, self._player.audible(passage)
        if (audible and self._speak_night(passage, output)) or passage.dropped:
            return

        def sound_is_back() -> bool:
            return self._player.audible(passage) and self._mixer.generation != output

        def over() -> bool:
            return passage.dropped or sound_is_back()

        if not sound_is_back():
            script = tuple((line.caption, line.wait) for line in passage.lines if line.caption)
            self._table.presenter.hand_over_script(pause.id, script)
            for line in passage.lines:
                log.info("Caption: %s", line.caption)
            reading = sum(reading_time(line) + line.wait for line in passage.lines)
            allowed = FINDING_THE_SCRIPT + 2 * reading
            while not self._inbox.wait_until(passage, allowed, over) and self._is_kept(pause):
                pass
        if sound_is_back() and not passage.dropped:
            self._table.presenter.repeat()

    def _is_kept(self, pause: ActivePause) -> bool:
        """Whether its script stays up until someone dismisses it."""
        now = self._table.snapshot.pause
        return now is not None and now.id == pause.id and now.deadline == inf

    def _speak_night(self, passage: Passage, output: int) -> bool:
        def broken() -> bool:
            return passage.dropped or self._mixer.generation != output

        def held() -> bool:
            pause = self._table.snapshot.pause
            return pause is not None and pause.held and not broken()

        self._mixer.ambience(True, self._table.snapshot.theme)
        try:
            with self._ordered(passage) as orders:
                lines = deque(orders)
                while lines:
                    line, jobs = lines[0]
                    speech = self._player.collect(line, jobs, passage)
                    if broken():
                        return False
                    self._player.caption(line)
                    if not self._player.play(line, speech, passage, lambda: None):
                        return False
                    self._wait_at_night(line, passage, lambda: broken() or held())
                    if not held():
                        lines.popleft()
                    while held() and not passage.cut:
                        self._inbox.wait_until(passage, HELD_CHECK, lambda: not held())
            return not broken()
        finally:
            self._mixer.ambience(False)

    def _wait_at_night(self, line: Utterance, passage: Passage, over: Callable[[], bool]) -> None:
        beats = min(COUNTDOWN, int(line.wait)) if line.counted_down else 0
        self._inbox.wait_until(passage, line.wait - beats, over)
        for _ in range(beats):
            if not over():
                self._mixer.overlay(effects.effect(Sound.BEAT))
                self._inbox.wait_until(passage, 1, over)

    @contextmanager
    def _ordered(self, passage: Passage) -> Iterator[list[tuple[Utterance, list[RenderJob]]]]:
        """Later lines are rendered while the first is said."""
        audible, wake = self._player.audible(passage), self._inbox.wake
        self._renderer.speak(self._table.snapshot.language)
        orders = [
            (line, [self._renderer.order(phrase, wake) for phrase in line.phrases if audible])
            for line in passage.lines
        ]
        try:
            yield orders
        finally:
            for job in (job for _, jobs in orders for job in jobs):
                job.cancel()

    def _going_on(self, passage: Passage) -> Callable[[], None]:
        return lambda: self._end_pause(passage)

    def _end_pause(self, passage: Passage) -> None:
        # A night that shutdown cut short must not be recorded as over.
        if passage.pause and not passage.interrupted and not self._inbox.closed:
            with self._inbox.surviving("Ending a pause"):
                self._table.presenter.end_pause(passage.pause.id)
