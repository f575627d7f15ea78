"""The menu's page for the bench: the coming swaps, the host's say over them, and who is on it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from companion.messages import Message, msg, sentences, verbatim
from companion.table import Table
from companion.table.seating.evening import HOST_PAD, Player, Wish
from companion.table.seating.naming import introduction
from hardware.pads.menu import Command, Item, Page, Then
from hardware.pads.replies import Replies


class RotationPages:
    def __init__(self, table: Table, replies: Replies) -> None:
        self._table = table
        self._replies = replies
        self.page = Page(msg("Bench"), self._items)

    def _items(self) -> Iterator[Item]:
        now, latecomers = self._table.snapshot, self._table.latecomers
        evening, playing = now.evening, now.rotation.evening.names
        people = evening.present
        willing = [each for each in people if each.wish is not Wish.SIT_OUT]
        out = [each for each in willing if each.name not in playing]
        put_in, sit_out = (
            partial(latecomers.put_in, HOST_PAD),
            partial(latecomers.sit_out, HOST_PAD),
        )
        yield from self._choice(msg("Keep in"), (p for p in out if p in evening.players), put_in)
        yield from self._choice(msg("Bring in"), (p for p in out if p in evening.waiting), put_in)
        yield Page(msg("Add to the bench"), self._newcomers)
        yield from self._choice(msg("Sit one out"), willing, sit_out)
        yield from self._choice(
            msg("Back to their turn"), (p for p in people if p.wish), self._free
        )
        yield from self._choice(msg("Remove"), evening.waiting, self._remove)
        for swap in now.rotation.swaps:
            yield Command(swap.shown(), lambda: None, Then.STAY)

    def _choice(
        self, title: Message, players: Iterable[Player], act: Callable[[str], None]
    ) -> Iterator[Item]:
        commands = [Command(verbatim(p.name), partial(self._do, act, p.name)) for p in players]
        if commands:
            yield Page(title, lambda: commands)

    def _do(self, act: Callable[[str], None], name: str) -> None:
        act(name)
        swaps = (
            msg("{title}.", title=each.shown()) for each in self._table.snapshot.rotation.swaps
        )
        self._replies.remark(msg("Bench"), sentences(*list(swaps) or [msg("Nobody has moved.")]))

    def _free(self, name: str) -> None:
        self._table.latecomers.sit_out(HOST_PAD, name, on=False)
        self._table.latecomers.put_in(HOST_PAD, name, on=False)

    def _remove(self, name: str) -> None:
        self._table.lobby.remove(HOST_PAD, name)

    def _newcomers(self) -> Iterator[Item]:
        yield Command(msg("A guest"), partial(self._add, None))
        for name in self._table.snapshot.regulars:
            yield Command(verbatim(name), partial(self._add, name))

    def _add(self, name: str | None) -> None:
        added = self._table.latecomers.add_name(HOST_PAD, name)
        self._replies.remark(msg("Bench"), introduction(self._table.snapshot, added))
