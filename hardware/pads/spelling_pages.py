"""The menu's pages for how a name is said. A pad cannot type, so it picks from a few ways."""

from collections.abc import Iterator
from functools import partial

from companion.messages import msg, verbatim
from companion.table import Table
from companion.table.seating.evening import HOST_PAD
from companion.table.snapshot import Snapshot
from hardware.pads.menu import Command, Item, Page


def spelling_pages(table: Table, now: Snapshot) -> Iterator[Item]:
    """Not for seats that are only called after their pads."""
    players = now.evening.players
    names = [each.name for each in players if not each.pad or each.name != now.pad_name(each.pad)]
    if names and not now.in_game:
        yield Page(
            msg("How a name is said"),
            lambda: [Page(verbatim(name), partial(ways_to_say, table, name)) for name in names],
        )


def ways_to_say(table: Table, name: str) -> list[Item]:
    seat = table.snapshot.evening.seat_named(name)
    letters = [letter.upper() for letter in name if letter.isalnum()]
    ways = {
        msg("As it is written"): "",
        msg("With the number {number} after it", number=seat): f"{name} {seat}",
        msg("Letter by letter"): " ".join(letters),
    }
    respell = partial(table.narration.respell, HOST_PAD, name)
    return [Command(title, partial(respell, printable(way))) for title, way in ways.items()]


def printable(text: str) -> str:
    """A name may hold joiners, which a spelling may not."""
    return "".join(filter(str.isprintable, text))
