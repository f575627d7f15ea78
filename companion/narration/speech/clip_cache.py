"""Lines that have been rendered, kept as WAV files."""

import hashlib
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from companion.narration.audio import pcm
from companion.narration.voices.system import Voice

LIMIT = 100_000_000
"""Bytes in the folder, for all voices together: over half an hour of speech."""
STALE = 60
"""Seconds after which an unfinished clip must have been left by a crash."""


class ClipCache:
    def __init__(self, folder: Path, voice: Voice, limit: int = LIMIT) -> None:
        self._folder = folder
        self._voice = voice
        self._limit = limit

    def get(self, text: str) -> bytes:
        return self.kept(text) or self.render(text)

    def kept(self, text: str) -> bytes | None:
        """None if there is no clip, or only a damaged one."""
        path = self._path(text)
        try:
            sound = pcm.decode(path.read_bytes())
        except (OSError, pcm.BadSound):
            return None
        mark_used(path)
        return sound or None

    def render(self, text: str) -> bytes:
        """Ask the voice, and cache the clip. On a full disk it is returned without being cached."""
        if sound := self._voice.render(text):
            with suppress(OSError):
                self._keep(self._path(text), sound)
            self._tidy()
        return sound

    def _keep(self, path: Path, sound: bytes) -> None:
        for folder in (self._folder.parent, self._folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{secrets.token_hex(4)}.part")
        try:
            unfinished.write_bytes(pcm.to_wav(sound))
            unfinished.replace(path)
            mark_used(path)
        finally:
            unfinished.unlink(missing_ok=True)

    def _tidy(self) -> None:
        """Remove what crashes left, and the least recently used clips that are over the limit."""
        clips = []
        with suppress(OSError):
            for file in self._folder.iterdir():
                with suppress(OSError):
                    stat = file.stat()
                    if file.suffix == ".wav":
                        clips.append((stat.st_mtime_ns, stat.st_size, file))
                    elif file.suffix == ".part" and abs(time.time() - stat.st_mtime) > STALE:
                        file.unlink()
        room = self._limit
        for _, size, file in sorted(clips, reverse=True):
            room -= size
            if room < 0:
                with suppress(OSError):
                    file.unlink()

    def _path(self, text: str) -> Path:
        key = f"{self._voice.name}\n{text}".encode(errors="surrogatepass")
        return self._folder / f"{hashlib.sha256(key).hexdigest()[:32]}.wav"


def mark_used(clip: Path) -> None:
    with suppress(OSError):
        os.utime(clip, ns=(time.time_ns(),) * 2)
