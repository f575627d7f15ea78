"""Lines that have been rendered, kept as WAV files."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

from companion.narration import pcm
from companion.narration.voice import Voice


class Clips:
    def __init__(self, folder: Path, voice: Voice) -> None:
        self._folder = folder
        self._voice = voice

    def get(self, text: str) -> bytes:
        return self.kept(text) or self.render(text)

    def kept(self, text: str) -> bytes | None:
        """None if there is no clip, or only a damaged one."""
        try:
            return pcm.decode(self._path(text).read_bytes()) or None
        except (OSError, pcm.BadSound):
            return None

    def render(self, text: str) -> bytes:
        """Ask the voice, and keep the clip. A full disk costs only the keeping."""
        if sound := self._voice.render(text):
            with suppress(OSError):
                self._keep(self._path(text), sound)
        return sound

    def _keep(self, path: Path, sound: bytes) -> None:
        for folder in (self._folder.parent, self._folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{secrets.token_hex(4)}.part")
        try:
            unfinished.write_bytes(pcm.to_wav(sound))
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)

    def _path(self, text: str) -> Path:
        key = f"{self._voice.name}\n{text}".encode(errors="surrogatepass")
        return self._folder / f"{hashlib.sha256(key).hexdigest()[:32]}.wav"
