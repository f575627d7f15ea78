"""Says what the table cues, one line at a time, and ends each pause when it has been heard."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.narration import effects
from companion.narration.attention import Attention, Wait
from companion.narration.delivery import Delivery, log, reading_time
from companion.narration.mixer import Mixer
from companion.narration.passages import Passage, Utterance
from companion.narration.studio import Studio, Take
from companion.script import Sound
from companion.table import Table
from companion.table.cues import Cue, Pausing, Tick
from companion.table.writer import Clock

COUNTDOWN = 3
"""The last seconds of a look, each marked by a soft beat."""
FINDING_THE_SCRIPT = 10
"""Seconds that a host gets on top of twice the time that the night takes to read."""


class Narrator:
    def __init__(
        self,
        table: Table,
        mixer: Mixer,
        studio: Studio,
        *,
        clock: Clock = time.monotonic,
        wait: Wait = threading.Event.wait,
    ) -> None:
        self._table, self._mixer, self._studio = table, mixer, studio
        self._attention = Attention(table, clock, wait)
        self._delivery = Delivery(table, mixer, self._attention)
        self._set_volume()
        mixer.watch(self._attention.stir)
        table.listen(self._hear)

    @property
    def speaking(self) -> bool:
        return self._attention.busy

    def run(self) -> None:
        """Narrate until closed. This wants a thread of its own."""
        while not self._attention.closed:
            self._attention.doze()
            self.catch_up()

    def catch_up(self) -> None:
        """Say all that there is to say, on the caller's thread."""
        while passage := self._attention.next_passage():
            with self._attention.surviving("Narrating"):
                if passage.pause and passage.night:
                    self._keep_night(passage, passage.pause)
                else:
                    self._recite(passage)
            self._end_pause(passage)

    def close(self) -> None:
        self._attention.close()

    def _hear(self, cue: Cue) -> None:
        self._set_volume()
        if Tick() in cue.events and not self._table.snapshot.muted:
            self._mixer.overlay(effects.effect(Sound.TICK))
        self._attention.hear(cue)

    def _set_volume(self) -> None:
        self._mixer.volume = self._table.snapshot.preferences.volume / 100

    def _recite(self, passage: Passage) -> None:
        with self._ordered(passage) as orders:
            for line, takes in orders:
                speech = self._delivery.collect(line, takes, passage)
                if passage.dropped:
                    return
                self._delivery.caption(line)
                started = self._going_on(passage) if line.trailing else lambda: None
                if not self._delivery.play(line, speech, passage, started):
                    self._delivery.leave_to_read(line, passage)
                self._attention.hold(passage, line.wait, until=lambda: passage.dropped)

    def _keep_night(self, passage: Passage, pause: Pausing) -> None:
        """Heard whole on one output, or started again: by the narrator if it can, else the host."""
        output, audible = self._mixer.generation, self._delivery.audible(passage)
        if (audible and self._speak_night(passage, output)) or passage.dropped:
            return

        def sound_is_back() -> bool:
            return self._delivery.audible(passage) and self._mixer.generation != output

        if not sound_is_back():
            script = tuple((line.caption, line.wait) for line in passage.lines)
            self._table.stage.hand_over_script(pause.id, script)
            for line in passage.lines:
                log.info("Caption: %s", line.caption)
            reading = sum(reading_time(line) + line.wait for line in passage.lines)
            allowed = FINDING_THE_SCRIPT + 2 * reading
            self._attention.hold(passage, allowed, lambda: passage.dropped or sound_is_back())
        if sound_is_back() and not passage.dropped:
            self._table.stage.repeat()

    def _speak_night(self, passage: Passage, output: int) -> bool:
        def broken() -> bool:
            return passage.dropped or self._mixer.generation != output

        self._mixer.ambience(True)
        try:
            with self._ordered(passage) as orders:
                for line, takes in orders:
                    speech = self._delivery.collect(line, takes, passage)
                    if broken():
                        return False
                    self._delivery.caption(line)
                    if not self._delivery.play(line, speech, passage, lambda: None):
                        return False
                    beats = min(COUNTDOWN, int(line.wait)) if line.counted_down else 0
                    self._attention.hold(passage, line.wait - beats, broken)
                    for _ in range(beats):
                        if not broken():
                            self._mixer.overlay(effects.effect(Sound.BEAT))
                            self._attention.hold(passage, 1, broken)
            return not broken()
        finally:
            self._mixer.ambience(False)

    @contextmanager
    def _ordered(self, passage: Passage) -> Iterator[list[tuple[Utterance, list[Take]]]]:
        """Later lines are rendered while the first is said."""
        audible, stir = self._delivery.audible(passage), self._attention.stir
        orders = [
            (line, [self._studio.order(phrase, stir) for phrase in line.phrases if audible])
            for line in passage.lines
        ]
        try:
            yield orders
        finally:
            for take in (take for _, takes in orders for take in takes):
                take.cancel()

    def _going_on(self, passage: Passage) -> Callable[[], None]:
        return lambda: self._end_pause(passage)

    def _end_pause(self, passage: Passage) -> None:
        # A night that shutdown cut short must not be recorded as over.
        if passage.pause and not self._attention.closed:
            with self._attention.surviving("Ending a pause"):
                self._table.stage.end_pause(passage.pause.id)
