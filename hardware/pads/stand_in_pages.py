"""The menu's pages about stand-ins."""

from collections.abc import Iterator
from functools import partial

from companion.messages import msg, plural, verbatim
from companion.table import Table
from companion.table.seating.evening import HOST_PAD
from companion.table.seating.stand_in_seats import most_on_offer, to_make_up, why_not_take_over
from companion.table.snapshot import Snapshot
from hardware.pads.menu import Command, Item, Page, Then, confirmed


def making_up(table: Table, now: Snapshot) -> Iterator[Item]:
    """For the menu's first page, at a table that is too small for its game."""
    if needed := to_make_up(now.evening):
        yield with_count(table, needed)


def stand_in_pages(table: Table, now: Snapshot) -> Iterator[Item]:
    if now.in_game and now.game.stand_in:
        yield Page(msg("Hand a seat to a stand-in"), partial(leavers, table))
    elif not now.in_game and now.evening.people and (most := most_on_offer(now.evening)):
        chosen = min(now.evening.stand_ins, most)
        choices = [with_count(table, count) for count in range(most + 1)]
        yield Page(msg("Stand-ins"), lambda: choices, verbatim(str(chosen)), opens_at=chosen)


def with_count(table: Table, count: int) -> Command:
    title = plural("Play with {count:words} stand-in", "Play with {count:words} stand-ins", count)
    choose = partial(table.stand_ins.choose, HOST_PAD, count)
    return Command(title if count else msg("No stand-ins"), choose)


def leavers(table: Table) -> list[Item]:
    if obstacle := why_not_take_over(table.snapshot):
        return [Command(obstacle, lambda: None, Then.GO_BACK)]
    return [
        confirmed(
            verbatim(player.name),
            msg("Yes, hand it on"),
            msg("The role goes with the seat."),
            partial(table.stand_ins.take_over, HOST_PAD, player.name),
        )
        for player in table.snapshot.evening.people
    ]
