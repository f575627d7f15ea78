"""The natural voice: Piper, which is large and under the GPL, so it has a process of its own."""

import importlib.util
import json
import logging
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from companion.messages import ENGLISH
from companion.narration.audio import pcm
from companion.narration.voices.system import OWN_GROUP, VoiceFailed, finished, plain
from companion.narration.voices.workers.exit_with_parent import worker_command

log = logging.getLogger("companion.narrator")

ENGINE = Path(__file__).parent / "workers" / "piper_voice.py"
SYSTEM = "system"


class NaturalVoice:
    """`render` is for one lasting thread; `keep_warm` and `close` are for any."""

    def __init__(
        self, model: Path, rate: float = 1.0, timeout: float = 45, idle: float = 600
    ) -> None:
        self.model, self._rate, self._timeout, self._idle = model, rate, timeout, idle
        stat = model.stat()
        self.name = f"{model.stem}-{stat.st_size}-{stat.st_mtime_ns}-{rate}"
        self._changed = threading.Condition()
        self._engine: subprocess.Popen[bytes] | None = None
        self._deadline = 0.0
        self._rendering = self._closed = False

    def render(self, text: str) -> bytes:
        words = plain(text)
        if not any(character.isalnum() for character in words):
            return b""
        try:
            return finished(pcm.decode(self._record(words)), words)
        except (OSError, ValueError) as error:
            self._stop()
            raise VoiceFailed from error
        finally:
            self._allow(self._idle, rendering=False)

    def keep_warm(self) -> None:
        """Put off the idle engine's exit, since a game is under way."""
        with self._changed:
            if not self._rendering:
                self._allow(self._idle, rendering=False)

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _record(self, words: str) -> bytes:
        with self._changed:
            if self._closed:
                raise VoiceFailed
            self._allow(self._timeout, rendering=True)
            if not self._engine or self._engine.poll() is not None:
                self._engine = self._start()
            requests, replies = self._engine.stdin, self._engine.stdout
        assert requests
        assert replies
        requests.write(f"{words}\n".encode())
        requests.flush()
        return replies.read(int(replies.readline()))

    def _start(self) -> subprocess.Popen[bytes]:
        engine = subprocess.Popen(
            worker_command(ENGINE, self.model, self._rate),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Or Ctrl-C would look like a broken engine.
            creationflags=OWN_GROUP,
        )
        threading.Thread(target=self._watch, args=[engine], name="piper", daemon=True).start()
        return engine

    def _watch(self, engine: subprocess.Popen[bytes]) -> None:
        """Ends an engine that has hung, or has been idle for long."""
        with suppress(OSError), engine, self._changed:
            while self._engine is engine and (left := self._deadline - time.monotonic()) > 0:
                self._changed.wait(left)
            engine.kill()
            if self._engine is engine:
                self._engine = None

    def _allow(self, seconds: float, *, rendering: bool) -> None:
        with self._changed:
            self._deadline, self._rendering = time.monotonic() + seconds, rendering
            self._changed.notify_all()

    def _stop(self) -> None:
        with self._changed:
            if self._engine:
                self._engine.kill()
            self._engine = None
            self._changed.notify_all()


def have_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def voice_command(name: str) -> str:
    """What sets up a voice, in a checkout and on a Pi."""
    if sys.platform == "win32":
        return f"run.cmd voice {name}"
    return f"./run voice {name} (on an installed Pi: sudo companion voice {name})"


def config_of(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def models_in(folder: Path) -> list[Path]:
    """The newest first."""
    try:
        models = [model for model in folder.glob("*.onnx") if config_of(model).is_file()]
        return sorted(models, key=lambda model: -config_of(model).stat().st_mtime_ns)
    except OSError:
        return []


def language_of(model: Path) -> str:
    """By its name, as Piper names them, or else by its configuration."""
    if named := re.match(r"([a-z]{2,3})_[A-Z]{2}-", model.name):
        return named[1]
    try:
        return str(json.loads(config_of(model).read_bytes())["language"]["family"])
    except (OSError, ValueError, LookupError, TypeError):
        return ENGLISH.tag


def models_for(tag: str, folder: Path) -> list[Path]:
    return [model for model in models_in(folder) if language_of(model) == tag]


def choose_natural(name: str | None, rate: float, voices: Path, tag: str) -> NaturalVoice | None:
    """A voice that cannot be loaded gives a warning, and play goes on without it."""
    if name == SYSTEM:
        return None
    if name and tag != ENGLISH.tag and language_of(voices / f"{name}.onnx") != tag:
        name = None
    named = [model for model in models_in(voices) if model.stem == name]
    model = next(iter(named if name else models_for(tag, voices)), None)
    if model and have_piper():
        with suppress(OSError):
            return NaturalVoice(model, rate)
    if wanted := model.stem if model else name:
        log.warning("The voice %s is not set up; run %s.", wanted, voice_command(wanted))
    return None
