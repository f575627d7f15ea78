"""What is said of a name that is new at the table, so that its owner hears how it sounds."""

from companion.messages import Message, msg, sentences
from companion.script import Seat, who
from companion.table.seating.sound_alikes import sound_alikes
from companion.table.snapshot import Snapshot

HOW_TO_MEND = msg("To change how a name is said, open the menu.")


def introduction(now: Snapshot, seat: Seat) -> Message:
    return sentences(msg("{name} is playing.", name=who(seat)), alike_warning(now, seat))


def alike_warning(now: Snapshot, seat: Seat | None = None) -> Message | None:
    """Of a pair that this seat is in or, with no seat, of every pair."""
    pairs = [pair for pair in sound_alikes(now.evening.players) if seat in (None, *pair)]
    warnings = [
        msg("{name} and {other} sound alike.", name=who(first), other=who(second))
        for first, second in (pairs[:1] if seat else pairs)
    ]
    # A phone has the means beside its own warning.
    on_pads = any(now.evening.player(each).pad for pair in pairs for each in pair)
    return sentences(*warnings, HOW_TO_MEND if on_pads else None) if warnings else None
