"""What the host's phone offers of stand-ins."""

from typing import NamedTuple

from companion.messages import Message
from companion.table.seating.stand_in_seats import most_on_offer, to_make_up, why_not_take_over
from companion.table.snapshot import Snapshot


class Offer(NamedTuple):
    counts: range
    """Those that the host can choose from. Empty if the game has no stand-ins."""
    chosen: int
    needed: int
    """The count that would make the table big enough, if it is not."""
    seated: tuple[tuple[str, Message], ...]
    """Each one's name and temperament."""


def offer(now: Snapshot) -> Offer:
    rules, evening = now.next_game.stand_in, now.evening
    if not rules:
        return Offer(range(0), 0, 0, ())
    seated = tuple((p.name, rules.temperaments[p.stand_in]) for p in evening.players if p.stand_in)
    most = most_on_offer(evening)
    return Offer(
        range(most + 1 if most else 0),
        min(evening.stand_ins, most),
        to_make_up(evening),
        seated,
    )


class TakingOver(NamedTuple):
    names: tuple[str, ...]
    """Of the people who are playing."""
    obstacle: Message | None


def taking_over(now: Snapshot) -> TakingOver | None:
    if not (now.in_game and now.game.stand_in):
        return None
    return TakingOver(tuple(each.name for each in now.evening.people), why_not_take_over(now))
