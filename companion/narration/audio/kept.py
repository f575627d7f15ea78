"""Synthesised sounds, kept on disk: making them all takes seconds, and much memory."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from companion.moments.lines import HOLD


class KeptSounds:
    """One that is damaged, out of date or could not be saved is simply made again."""

    def __init__(self) -> None:
        self.folder: Path | None = None

    def get(self, name: str, make: Callable[[], bytes]) -> bytes:
        if not self.folder:
            return make()
        file = self.folder / name
        # zlib is here for its checksum, since the power may fail during a write.
        with suppress(OSError, zlib.error):
            if (saved := file.read_bytes()).startswith(recipe()):
                return zlib.decompress(saved.removeprefix(recipe()))
        sound = make()
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, exist_ok=True)
            file.touch(mode=0o600)
            file.write_bytes(recipe() + zlib.compress(sound, level=0))
        return sound


@cache
def recipe() -> bytes:
    """Changes with the code that makes the sounds."""
    code = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    return f"{zlib.crc32(code):x} {HOLD}\n".encode()


KEPT = KeptSounds()
