"""The menu's pages about people: regulars, standings, latecomers and how a name is said."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from companion.messages import Message, listed, msg, verbatim
from companion.script import Refused
from companion.table import Table
from companion.table.play.standings import Standings
from companion.table.seating.evening import HOST_PAD
from companion.table.seating.regulars import best_spies, career, tonights_score
from companion.table.snapshot import Snapshot
from companion.table.storage.people import Person
from hardware.pads.menu import Command, Item, Page, Then, confirmed


def regulars_pages(table: Table, now: Snapshot) -> Iterator[Item]:
    names = [each.name for each in (now.evening.players if now.in_game else now.evening.people)]
    if now.in_game and now.evening.waiting:
        yield by_name(msg("Someone has to leave"), names, partial(heirs, table))
    if not now.in_game and names and now.regulars:
        guests = (each.name for each in now.evening.waiting if now.is_stock_name(each.name))
        in_order = sorted((*names, *guests), key=lambda name: not now.is_stock_name(name))
        yield by_name(msg("Name a seat"), in_order, partial(regulars, table))
    if not now.in_game and now.regulars:
        yield Page(msg("People"), partial(everyone, table), label=msg("Merge or remove people"))


def standings_page(table: Table, now: Snapshot) -> Iterator[Item]:
    if now.stage and (recap := now.stage.moment.recap):
        lines = [msg("{title}: {state}", title=title, state=text) for title, text in recap]
        yield Page(msg("How everyone did"), lambda: to_read(lines))
    if any(standings_lines(now.past.standings, now)):
        yield Page(
            msg("Standings"),
            lambda: to_read(standings_lines(now.past.of_all_time(table.history.standings), now)),
        )


def to_read(lines: Iterable[Message]) -> list[Item]:
    return [Command(line, lambda: None, Then.STAY) for line in lines]


def everyone(table: Table) -> list[Item]:
    """A pad cannot type, so it cannot respell. Whoever is seated can be merged into."""
    away = table.snapshot.regulars
    people = [each for each in table.people.everyone() if each.name in away]
    return [Page(verbatim(each.name), partial(corrections, table, each)) for each in people]


def corrections(table: Table, person: Person) -> list[Item]:
    """Only those that would be taken."""
    people, items = table.people, list[Item]()
    for other in people.everyone():
        with suppress(Refused):
            if (merged := people.preview(HOST_PAD, person.id, other.name)).into:
                title = msg("The same person as {name}", name=other.name)
                merge = partial(people.merge, HOST_PAD, person.id, other.id)
                items.append(confirmed(title, msg("Yes, merge them"), merged.preview, merge))
    with suppress(Refused):
        warning = people.preview_removal(HOST_PAD, person.id)
        remove = partial(people.remove, HOST_PAD, person.id)
        items.append(confirmed(msg("Remove"), msg("Yes, remove them"), warning, remove))
    return items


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


def standings_lines(standings: Standings, now: Snapshot) -> Iterator[Message]:
    yield from filter(None, (tonights_score(standings), best_spies(standings)))
    for name, standing in standings.of(now.evening.names).items():
        if labels := career(standing):
            yield msg("{title}: {state}", title=name, state=listed(labels, "comma"))


def spelling_pages(table: Table, now: Snapshot) -> Iterator[Item]:
    """Not for seats that are only called after their pads."""
    names = [each.name for each in now.evening.people if not now.is_stock_name(each.name)]
    if names and not now.in_game:
        yield by_name(msg("How a name is said"), names, partial(ways_to_say, table))


def ways_to_say(table: Table, name: str) -> list[Item]:
    """A pad cannot type, so it picks from a few."""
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
