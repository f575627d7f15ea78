"""Gets phrases rendered, ahead of time if it can, and never keeps its caller waiting."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec import Struct, field

from companion.languages import LANGUAGES
from companion.messages import ENGLISH, Language
from companion.narration.speech.clip_cache import ClipCache
from companion.narration.voices.natural import NaturalVoice, choose_natural
from companion.narration.voices.system import WORDS_A_MINUTE, SystemVoice, Voice, VoiceFailed, plain
from companion.table.faults import log_fault
from companion.table.writer import Clock

REST = 30.0
"""Seconds for which a natural voice that has failed is left alone."""


class RenderJob(Struct, eq=False):
    """One order. It settles once: with a sound, which may be empty, or as failed."""

    text: str
    notify: Callable[[], object]
    fall_back: Callable[["RenderJob"], None]
    sound: bytes | None = None
    failed: bool = False
    hurried: bool = False
    cancelled: bool = False

    @property
    def wanted(self) -> bool:
        return self.sound is None and not self.failed and not self.cancelled

    def hurry(self) -> None:
        """Use the system's voice for now. The natural clip is still made, for next time."""
        self.fall_back(self)

    def cancel(self) -> None:
        self.cancelled = True


class VoiceQueue(Struct, eq=False):
    """A voice and its queue. Each has a thread, so a slow voice never holds up the other."""

    clips: ClipCache
    orders: deque[RenderJob] = field(default_factory=deque)
    resting_until: float = float("-inf")
    quick: bool = False


Voices = Callable[[str], tuple[Voice, Voice | None]]
"""From a language's tag: its quick voice, and its natural one if it has one."""


class SpeechRenderer:
    def __init__(
        self,
        folder: Path,
        quick: Voice,
        natural: Voice | None = None,
        clock: Clock = time.monotonic,
        *,
        voices: Voices | None = None,
        tag: str = ENGLISH.tag,
    ) -> None:
        self.folder, self.tag = folder, tag
        self._voice, self._clock, self._voices = quick, clock, voices
        self._changed = threading.Condition()
        self._prerendering: Iterator[str] | None = None
        self._closed = False
        self.prerendered = threading.Event()
        """Set when the latest list is finished, or no voice can go on with it."""
        self._use(quick, natural)

    @property
    def is_natural(self) -> bool:
        return self._best is not self._quick

    @property
    def description(self) -> str:
        if isinstance(self._voice, NaturalVoice):
            return f"{self._voice.model.stem} (natural)"
        return "the system's own"

    def has_natural(self, language: Language) -> bool:
        return bool(self._voices and self._voices(language.tag)[1])

    def speak(self, language: Language) -> None:
        """Fill later orders in this language's voices."""
        with self._changed:
            if not self._voices or language.tag == self.tag or language.tag not in LANGUAGES:
                return
            old, self.tag = self._voice, language.tag
            self._use(*self._voices(language.tag))
        if isinstance(old, NaturalVoice):
            old.close()

    def _use(self, quick: Voice, natural: Voice | None) -> None:
        with self._changed:
            self._voice, self._prerendering = quick, None
            self._best = self._quick = VoiceQueue(ClipCache(self.folder, quick), quick=True)
            self._changed.notify_all()
        self._start(self._quick)
        if natural:
            self.adopt(natural)

    def adopt(self, natural: Voice) -> None:
        """Fill later orders in this voice. What was being prerendered must be listed again."""
        with self._changed:
            self._voice, self._prerendering = natural, None
            self._best = VoiceQueue(ClipCache(self.folder, natural))
        self._start(self._best)

    def order(self, text: str, notify: Callable[[], object]) -> RenderJob:
        job = RenderJob(text, notify, self._fall_back)
        if isinstance(self._voice, NaturalVoice):
            self._voice.keep_warm()
        self._enqueue(self._best, job)
        return job

    def prerender(self, texts: Iterable[str]) -> None:
        with self._changed:
            self._prerendering = (text for text in texts)
            self.prerendered.clear()
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if isinstance(self._voice, NaturalVoice):
            self._voice.close()

    def _start(self, queue: VoiceQueue) -> None:
        threading.Thread(target=self._work, args=[queue], name="renderer", daemon=True).start()

    def _enqueue(self, queue: VoiceQueue, job: RenderJob) -> None:
        sound = queue.clips.kept(job.text) if plain(job.text) else b""
        if sound is not None or self._closed:
            self._settle(job, sound)
        elif self._resting(queue):
            self._fall_back(job)
        else:
            with self._changed:
                queue.orders.append(job)
                self._changed.notify_all()

    def _fall_back(self, job: RenderJob) -> None:
        if job.wanted and not job.hurried and self.is_natural:
            job.hurried = True
            self._enqueue(self._quick, job)

    def _settle(self, job: RenderJob, sound: bytes | None) -> None:
        with self._changed:
            if not job.wanted:
                return
            job.sound, job.failed = sound, sound is None
        job.notify()

    def _resting(self, queue: VoiceQueue) -> bool:
        return self._clock() < queue.resting_until

    def _is_done(self, queue: VoiceQueue) -> bool:
        return self._closed or not (queue.orders or queue in (self._best, self._quick))

    def _work(self, queue: VoiceQueue) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: (
                        self._is_done(queue)
                        or queue.orders
                        or (queue is self._best and self._prerendering)
                    )
                )
                if self._is_done(queue):
                    return
                job, phrases = queue.orders.popleft() if queue.orders else None, self._prerendering
            if job:
                self._fill(queue, job)
            elif phrases and not self._prerender_next(queue, phrases):
                with self._changed:
                    if self._prerendering is phrases:
                        self._prerendering = None
                        self.prerendered.set()

    def _fill(self, queue: VoiceQueue, job: RenderJob) -> None:
        if job.wanted or (job.hurried and not queue.quick):
            sound = self._render(queue, job.text)
            if sound is None and queue is self._best and not queue.quick:
                self._fall_back(job)
            else:
                self._settle(job, sound)

    def _prerender_next(self, queue: VoiceQueue, phrases: Iterator[str]) -> bool:
        """Returns whether to go on prerendering."""
        try:
            text = next(phrases, None)
        except Exception as error:
            log_fault("Listing phrases", error)
            return False
        queues = dict.fromkeys([queue, self._quick])
        return text is not None and any(self._render(each, text) is not None for each in queues)

    def _render(self, queue: VoiceQueue, text: str) -> bytes | None:
        if self._closed or self._resting(queue):
            return queue.clips.kept(text)
        try:
            return queue.clips.get(text)
        except Exception as error:
            natural = not queue.quick
            if natural:
                queue.resting_until = self._clock() + REST
            if (
                not self._closed
                and queue in (self._best, self._quick)
                and (natural or not isinstance(error, VoiceFailed))
            ):
                log_fault("The natural voice" if natural else "The voice", error)
            return None


def make_renderer(
    folder: Path, voice: str | None, rate: float, voices: Path, language: Language = ENGLISH
) -> SpeechRenderer:
    """`voice` is "system", an installed voice's name, or None for the best that there is."""

    def voices_for(tag: str) -> tuple[Voice, Voice | None]:
        quick = SystemVoice(rate=round(WORDS_A_MINUTE * rate), language=tag)
        return quick, choose_natural(voice, rate, voices, tag)

    return SpeechRenderer(folder, *voices_for(language.tag), voices=voices_for, tag=language.tag)
