"""Getting one line from the renderer to the ear, or failing that to the eye."""

import logging
from collections.abc import Callable, Sequence

from companion.messages import msg
from companion.moments.lines import Sound
from companion.narration.audio import effects, pcm
from companion.narration.audio.mixer import Mixer
from companion.narration.playback.inbox import Inbox
from companion.narration.playback.wording import Kind, Passage, Utterance
from companion.narration.speech.renderer import RenderJob
from companion.table import Table
from companion.table.preferences import Pace

log = logging.getLogger("companion.narrator")

TROUBLES = {
    "voice": msg("The speech engine is not working, so lines appear as captions."),
    "output": msg("No sound is getting through, so lines appear as captions."),
}
NATURAL_PATIENCE = 0.6
"""Seconds that a line waits for the natural voice before it settles for the quick one."""
PATIENCE = 5.0
"""Seconds that a device may keep the table waiting before it counts as out of order."""
RETRY_PATIENCE = 0.3
"""The same, for one that already does."""
BREATH = pcm.silence(0.2)
"""After each line. It also outlasts the output's buffer, so a line pulled is a line heard."""
GAP = pcm.silence(0.12)
"""Between a line's phrases."""
EFFECT_LEAD = pcm.silence(0.3)
"""At dramatic pace, the head start that a line's sound gets. A stamp is over at once."""
EFFECT_ALONE = pcm.silence(0.25)
"""Stands in for the words of a line that is only a sound."""


class LinePlayer:
    def __init__(self, table: Table, mixer: Mixer, inbox: Inbox) -> None:
        self._table, self._mixer, self._inbox = table, mixer, inbox
        self._out_of_order: set[str] = set()

    def audible(self, passage: Passage) -> bool:
        """Notices are spoken even when muted, or a host could cheat in silence."""
        muted = self._table.snapshot.machine.muted and passage.kind is not Kind.NOTICE
        return self._mixer.attached and not muted

    def collect(self, line: Utterance, jobs: Sequence[RenderJob], passage: Passage) -> bytes:
        """The line's speech, or nothing if it cannot be had."""

        def ready() -> bool:
            return passage.dropped or all(job.sound is not None or job.failed for job in jobs)

        if not line.phrases:
            return EFFECT_ALONE
        if not self._inbox.wait_until(
            passage, min(NATURAL_PATIENCE, self._patience("voice")), ready
        ):
            for job in jobs:
                job.hurry()
            self._inbox.wait_until(passage, self._patience("voice"), ready)
        if passage.dropped or not jobs:
            return b""
        sounds = [job.sound for job in jobs if job.sound is not None]
        self._report("voice", working=len(sounds) == len(jobs))
        return GAP.join(filter(None, sounds)) if len(sounds) == len(jobs) else b""

    def play(
        self, line: Utterance, speech: bytes, passage: Passage, started: Callable[[], object]
    ) -> bool:
        """Whether it was heard to its end, or until the table cut it short."""
        if not speech or not self.audible(passage):
            return False
        if line.sound:
            # A sound that is switched off still has its time, so a switch moves nothing.
            if effects.is_switched_on(line.sound, self._table.snapshot.preferences):
                self._mixer.overlay(effects.effect(line.sound, self._table.snapshot.theme))
            if self._table.snapshot.pace is Pace.DRAMATIC and line.sound is not Sound.STAMP:
                speech = EFFECT_LEAD + speech
        wait_until, sound = self._inbox.wait_until, speech + BREATH
        playback = self._mixer.speak(sound, self._inbox.wake)
        try:
            wait_until(
                passage,
                self._patience("output"),
                lambda: playback.started or not self.audible(passage),
            )
            if playback.started:
                log.info(
                    "%s: %s", "Narrator" if line.phrases else "Sound", line.caption or line.sound
                )
                started()
                seconds = pcm.seconds(sound) + PATIENCE
                wait_until(passage, seconds, lambda: playback.over or not self.audible(passage))
        finally:
            self._mixer.hush()
        if self.audible(passage) and not passage.cut:
            self._report("output", working=playback.over)
        return playback.over or passage.cut

    def wait_after(self, line: Utterance, passage: Passage) -> None:
        """A pulse ends with the wait, however that ends, and at once if it is silenced."""
        pulse = line.sound if line.sound in effects.PULSES else None

        def over() -> bool:
            if pulse and not (self.audible(passage) and self._table.snapshot.preferences.pulse):
                self._mixer.stop(effects.effect(pulse))
            return passage.dropped

        passage.quiet_until = self._inbox.clock() + line.wait
        self._inbox.wait_until(passage, line.wait, over)
        if pulse:
            self._mixer.stop(effects.effect(pulse))

    def caption(self, line: Utterance) -> None:
        with self._inbox.surviving("Showing a caption"):
            self._table.presenter.caption(line.caption)

    def leave_to_read(self, line: Utterance, passage: Passage) -> None:
        if line.caption is None:
            return
        log.info("Caption: %s", line.caption)
        if self._table.snapshot.pace is not Pace.INSTANT or passage.pause:
            self._inbox.wait_until(passage, reading_time(line), until=lambda: passage.dropped)

    def _patience(self, device: str) -> float:
        return RETRY_PATIENCE if device in self._out_of_order else PATIENCE

    def _report(self, device: str, *, working: bool) -> None:
        if working == (device in self._out_of_order):
            self._out_of_order ^= {device}
            with self._inbox.surviving("Reporting a device"):
                self._table.status.report(device, None if working else TROUBLES[device])


def reading_time(line: Utterance) -> float:
    return 0.8 + len(str(line.caption)) / 20
