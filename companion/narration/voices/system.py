"""Text to sound."""

import math
import re
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from companion.languages import LANGUAGES
from companion.narration.audio import pcm
from companion.narration.voices.workers.exit_with_parent import worker_command

ENGINE = Path(__file__).parent / "workers" / "system_voice.py"
NOT_WORDS = re.compile(r"[\[\]<>\x00-\x1f\x7f-\x9f\ud800-\udfff]")
"""Engines take [[this]] for phonemes or a command, <this> for markup, and obey control codes."""
WORDS_A_MINUTE = 150
LOUDNESS = pcm.LOUDEST * 10 ** (-18 / 20)
"""The root mean square of every phrase: -18 dBFS."""
OWN_GROUP: int = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
"""Keeps Ctrl-C from an engine on Windows, which ignores `start_new_session`."""


class VoiceFailed(Exception):
    """The engine is missing, has hung, or gave no sound."""


class Voice(Protocol):
    @property
    def name(self) -> str:
        """Differs whenever the same text would sound different. Clips are kept under it."""

    def render(self, text: str) -> bytes:
        """With no silence at either end; empty for text such as "...". Or `VoiceFailed`."""


class SystemVoice(Struct, frozen=True):
    """The operating system's own, through pyttsx3. On Linux that is espeak-ng."""

    rate: int = WORDS_A_MINUTE
    timeout: float = 15
    language: str = "en"

    @property
    def name(self) -> str:
        name = f"{sys.platform}-{self.rate}-{LOUDNESS:.0f}"
        return "-".join([name, *self._choice])

    @property
    def _choice(self) -> tuple[str, ...]:
        """English keeps the voice that the system has as its own."""
        if self.language == "en":
            return ()
        return self.language, LANGUAGES[self.language].espeak_voice

    def render(self, text: str) -> bytes:
        words = plain(text)
        if not words:
            return b""
        try:
            return finished(pcm.decode(self._record(words)), words)
        except (OSError, subprocess.SubprocessError, pcm.BadSound) as error:
            raise VoiceFailed from error

    def _record(self, words: str) -> bytes:
        with tempfile.TemporaryDirectory(prefix="companion-") as folder:
            file = Path(folder, "line.wav")
            subprocess.run(
                worker_command(ENGINE, file, self.rate, *self._choice),
                input=words.encode(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=self.timeout,
                check=True,
                start_new_session=True,  # Or Ctrl-C would look like a broken engine.
                creationflags=OWN_GROUP,
            )
            return file.read_bytes()


def finished(recording: bytes, words: str) -> bytes:
    """Trimmed, and as loud as any other phrase, or as near to that as its peaks allow."""
    samples = array("h", pcm.trim(recording))
    if not samples:
        if re.search("[A-Za-z0-9]", words):
            raise VoiceFailed
        return b""
    # Generators, since a list of a phrase's samples would take megabytes.
    loudness = math.sqrt(sum(sample * sample for sample in samples) / len(samples))
    gain = min(LOUDNESS / loudness, pcm.LOUDEST / max(map(abs, samples)))
    return pcm.trim(array("h", (round(sample * gain) for sample in samples)).tobytes())


def plain(text: str) -> str:
    return " ".join(NOT_WORDS.sub(" ", text).split())
