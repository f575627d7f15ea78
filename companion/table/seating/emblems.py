"""Choosing an emblem for someone who has none, or whose own is in use at the table."""

import zlib
from collections.abc import Iterable

from companion.table.seating.names import name_key

EMBLEMS = 20


def free_emblem(name: str, taken: Iterable[int | None]) -> int:
    """With every one taken, the last: so list the table's first, and then the latest players'."""
    in_use = [emblem for emblem in dict.fromkeys(taken) if emblem is not None]
    first = zlib.crc32(name_key(name).encode())
    in_order = ((first + step) % EMBLEMS for step in range(EMBLEMS))
    return [*(emblem for emblem in in_order if emblem not in in_use), *in_use[-1:]][0]
