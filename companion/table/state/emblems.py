"""Who has which emblem. A player keeps theirs from one evening to the next."""

import zlib
from collections.abc import Iterable

from companion.script import Facts
from companion.table.state.names import likeness

EMBLEMS = 20


def shared_out(known: Facts, names: Iterable[str], evening: int) -> Facts:
    """By each name's likeness: its emblem, and the evening on which it last sat.

    With every emblem taken, a newcomer gets that of whoever has been away for longest.
    """
    seated = sorted(map(likeness, names))
    known = known | {name: [known[name][0], evening] for name in seated if name in known}
    for name in (name for name in seated if name not in known):
        if len(known) >= EMBLEMS:
            del known[min(known.keys() - seated, key=lambda away: (known[away][1], away))]
        taken, first = {emblem for emblem, _ in known.values()}, zlib.crc32(name.encode())
        in_order = ((first + step) % EMBLEMS for step in range(EMBLEMS))
        known[name] = [next(each for each in in_order if each not in taken), evening]
    return known


def renamed(known: Facts, old: str, new: str) -> Facts:
    """A name that has an emblem of its own keeps that."""
    if likeness(new) in known:
        return known
    return {likeness(new) if name == likeness(old) else name: each for name, each in known.items()}
