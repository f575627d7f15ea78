"""Synthesised sounds, kept on disk: making them all takes seconds, and much memory."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from companion.kept import kept
from companion.moments.lines import HOLD


class KeptSounds:
    folder: Path | None = None

    def get(self, name: str, make: Callable[[], bytes]) -> bytes:
        return kept(self.folder / name, make, recipe()) if self.folder else make()


@cache
def recipe() -> int:
    """A fingerprint of the code that makes the sounds, so that old files are not reused."""
    code = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    return zlib.crc32(code + str(HOLD).encode())


KEPT = KeptSounds()
