"""The menu's pages for regulars, their standings, and latecomers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from companion.messages import Message, listed, msg, verbatim
from companion.table import Table
from companion.table.flow.regulars import best_spies, rates, tonights_score
from companion.table.state.evening import HOST_PAD
from companion.table.state.snapshot import Snapshot
from hardware.pads.menu import Command, Item, Page, Then, confirmed


def regulars_pages(table: Table, now: Snapshot) -> Iterator[Item]:
    names = now.evening.names
    if now.in_game and now.evening.waiting:
        yield by_name(msg("Someone has to leave"), names, partial(heirs, table))
    if not now.in_game and names and now.regulars:
        yield by_name(msg("Name a seat"), names, partial(regulars, table))
    if not now.in_game and (lines := list(standings_lines(now))):
        yield Page(msg("Standings"), lambda: [Command(s, lambda: None, Then.STAY) for s in lines])


def by_name(title: Message, names: Iterable[str], items: Callable[[str], list[Item]]) -> Page:
    return Page(title, lambda: [Page(verbatim(name), partial(items, name)) for name in names])


def regulars(table: Table, seat: str) -> list[Item]:
    take = partial(table.lobby.seat_regular, HOST_PAD, seat)
    return [Command(verbatim(name), partial(take, name)) for name in table.snapshot.regulars]


def heirs(table: Table, leaving: str) -> list[Item]:
    return [
        confirmed(
            msg("Hand the seat to {name}", name=late.name),
            msg("Yes, hand it on"),
            msg("The role goes with the seat."),
            partial(table.latecomers.hand_seat, HOST_PAD, leaving, late.name),
        )
        for late in table.snapshot.evening.waiting
    ]


def standings_lines(now: Snapshot) -> Iterator[Message]:
    yield from filter(None, (tonights_score(now.standings), best_spies(now.standings)))
    for name, standing in now.standings.players.items():
        if name in now.evening.names and (labels := rates(standing)):
            yield msg("{title}: {state}", title=name, state=listed(labels, "comma"))
