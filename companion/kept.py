"""Files that save a start some work. One that is damaged, out of date or lost is made again.

Each ends in a checksum, since the power may fail during a write. The checksum starts from a
`recipe`, a number that changes whenever the content would.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

CHECKSUM = 4
"""Bytes."""


def kept(file: Path, make: Callable[[], bytes], recipe: int) -> bytes:
    if (content := recall(file, recipe)) is None:
        keep(file, content := make(), recipe)
    return content


def recall(file: Path, recipe: int = 0) -> bytes | None:
    with suppress(OSError), file.open("rb") as saved:
        content = saved.read(max(0, file.stat().st_size - CHECKSUM))
        if saved.read() == crc32(content, recipe).to_bytes(CHECKSUM):
            return content
    return None


def keep(file: Path, content: bytes, recipe: int = 0) -> None:
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, exist_ok=True)
        file.touch(mode=0o600)
        file.write_bytes(content + crc32(content, recipe).to_bytes(CHECKSUM))
