"""The host pad's say in which table page reads pads."""

from collections.abc import Iterator
from functools import partial

from companion.messages import msg
from companion.table import Table
from companion.table.seating.evening import HOST_PAD
from hardware.pads.menu import Item, confirmed


def page_request_items(table: Table) -> Iterator[Item]:
    if request := table.snapshot.seating.page_request:
        yield confirmed(
            msg("Let page {number} read pads", number=request.number),
            msg("Yes, allow it"),
            msg("It will see every secret press."),
            partial(table.pad_page.settle, HOST_PAD, request.number, True),
        )


def allowed_page_items(table: Table) -> Iterator[Item]:
    if table.snapshot.evening.pad_page:
        yield confirmed(
            msg("Stop the page reading pads"),
            msg("Yes, stop it"),
            msg("Its pads will stop working."),
            partial(table.pad_page.stop, HOST_PAD),
        )
