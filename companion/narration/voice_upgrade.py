"""Gets the natural voice while the table plays, and has the narrator change to it."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from companion.languages import details_of
from companion.messages import ENGLISH, Language
from companion.narration.narrator import Narrator
from companion.narration.speech.clip_cache import ClipCache
from companion.narration.speech.prerender import phrases_ahead
from companion.narration.speech.renderer import SpeechRenderer
from companion.narration.voices import install
from companion.narration.voices.natural import NaturalVoice, models_for
from companion.narration.voices.piper_package import install_piper
from companion.narration.voices.system import VoiceFailed
from companion.script import Refused
from companion.table import Table
from companion.table.faults import log_fault

log = logging.getLogger("companion.voice")

STEP = 10
"""Per cent between reports of progress."""


class Stopped(Exception):
    """The program is ending."""


class VoiceUpgrade:
    def __init__(
        self,
        table: Table,
        narrator: Narrator,
        renderer: SpeechRenderer,
        voices: Path,
        rate: float,
        stop: threading.Event,
    ) -> None:
        self._table, self._narrator, self._renderer = table, narrator, renderer
        self._voices, self._rate, self._stop = voices, rate, stop
        self._progress = ""

    def run(self, language: Language = ENGLISH, installs_engine: bool = True) -> None:
        """This wants a thread of its own. If it fails, the system's voice goes on as before."""
        if not (details_of(language).is_voice_licensed or models_for(language.tag, self._voices)):
            log.info(
                "This language's natural voice has no known licence, so it is not fetched unasked."
                " To fetch it: companion voice --language %s",
                language.tag,
            )
            return
        try:
            voice = self._get(language, installs_engine)
            self._narrator.when_silent(lambda: self._change_to(voice, language))
        except Exception as error:
            if self._stop.is_set():
                return
            if not isinstance(error, Refused | VoiceFailed):
                log_fault("Getting the natural voice", error)
            reason = f" {error}" if isinstance(error, Refused) else ""
            log.info("No natural voice this time; the next start will try again.%s", reason)

    def _get(self, language: Language, installs_engine: bool) -> NaturalVoice:
        if installs_engine:
            self._report("installing its engine")
            install_piper(self._stop)
        if not models_for(language.tag, self._voices):
            install.fetch(details_of(language).piper_voice, self._voices, self._downloading)
        model = models_for(language.tag, self._voices)[0]
        # An engine ends with the thread that started it, so the renderer gets one of its own.
        with closing(NaturalVoice(model, self._rate)) as voice:
            self._prerender(ClipCache(self._renderer.folder, voice), language)
        return NaturalVoice(model, self._rate)

    def _downloading(self, blocks: Iterable[bytes], size: int) -> Iterator[bytes]:
        received = 0
        for block in blocks:
            received += len(block)
            self._report(f"{percent(received, size)}% downloaded")
            yield block

    def _prerender(self, clips: ClipCache, language: Language) -> None:
        """Or the two voices would take turns, as lines that were not ready fell back."""
        made: set[str] = set()
        # Players may sit down, or change the options, in the meantime.
        while (now := self._table.snapshot).language == language and (
            phrases := [each for each in phrases_ahead(now) if each not in made]
        ):
            for at, phrase in enumerate(phrases):
                done = percent(len(made), len(made) + len(phrases) - at)
                self._report(f"{done}% of lines ready")
                clips.get(phrase)
                made.add(phrase)

    def _change_to(self, voice: NaturalVoice, language: Language) -> None:
        if self._renderer.tag == language.tag and not self._renderer.is_natural:
            self._renderer.adopt(voice)
        log.info("The narrator now has its natural voice.")
        self._table.wake()

    def _report(self, progress: str) -> None:
        if self._stop.is_set():
            raise Stopped
        if progress != self._progress:
            self._progress = progress
            log.info("Getting the natural voice: %s.", progress)


def percent(part: int, whole: int) -> int:
    return 100 * part // whole // STEP * STEP if whole else 0
