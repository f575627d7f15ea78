"""What is on the host's menu. It holds all that the host pad does, in case that pad is dead."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.table import Table
from companion.table.state.evening import HOST_PAD, Player
from companion.table.state.overlays import Overlay
from companion.table.state.snapshot import Snapshot
from hardware.pads.gestures import Action
from hardware.pads.menu import Command, Item, Page, confirmed
from hardware.pads.replies import Replies
from hardware.pads.settings_pages import game_pages, setting_pages
from hardware.pads.spares import Spares
from hardware.pads.usb.pairing import Pairing

INVITATION = 60
"""Seconds for which the join code is shown."""


class HostMenu:
    def __init__(
        self, table: Table, replies: Replies, spares: Spares, shut_down: Action | None
    ) -> None:
        self._table = table
        self._replies = replies
        self._spares = spares
        self._shut_down = shut_down
        self.pairing: Pairing | None = None
        self.page = Page("Menu", lambda: list(self._items()))

    def _items(self) -> Iterator[Item]:
        table, now = self._table, self._table.snapshot
        if now.in_game:
            yield from self._in_game(now)
        else:
            yield Command("Start the game", partial(table.play.start, HOST_PAD))
            if now.playing and not now.playing.debrief:
                unseal = partial(table.history.unseal, HOST_PAD, now.playing.setup.number)
                yield confirmed("Open the debrief", f"It shows {now.game.debrief.shows}.", unseal)
            yield from game_pages(table)
        if now.playing and now.playing.undoable:
            undo = partial(table.play.undo, HOST_PAD, now.playing.step)
            yield confirmed(f"Take back {now.playing.undoable}", "It will be asked again.", undo)
        if now.pause and not now.paused_by_host:
            yield Command("Skip the narration", partial(table.narration.skip, HOST_PAD))
        else:
            yield Command("Teach the game", partial(table.narration.teach, HOST_PAD))
        yield from setting_pages(table)
        if now.muted:
            yield Command("Turn the voice on", partial(table.narration.mute, HOST_PAD, False))
        yield from self._pads(now)
        yield Command("Show the join code", self._invite)
        if now.in_game:
            end = partial(table.hosting.end_game, HOST_PAD)
            yield confirmed("End the game", "Nobody will win.", end)
        anew = partial(table.hosting.new_evening, HOST_PAD)
        yield confirmed("Start a new evening", "Every seat will be emptied.", anew)
        if self._shut_down:
            yield confirmed("Shut down", "The game is saved.", self._say_goodbye)

    def _in_game(self, now: Snapshot) -> Iterator[Item]:
        table = self._table
        if now.paused_by_host:
            yield Command("Go on with the game", partial(table.hosting.set_paused, HOST_PAD, False))
        elif now.draft and now.draft.complete:
            yield Command("Confirm the choice", partial(table.drafts.confirm, HOST_PAD, now.draft))
        elif now.playing and not now.draft and not now.playing.upcoming:
            again = partial(table.play.ask_again, HOST_PAD, now.playing.step)
            yield confirmed("Everyone press again", "The answers so far will be cleared.", again)

    def _pads(self, now: Snapshot) -> Iterator[Item]:
        spares, players = self._spares, now.evening.players
        on_pads = [player for player in players if player.pad]
        if players:
            yield seats("Move a seat to another pad", list(players), spares.await_pad)
        if players and not now.in_game:
            yield seats("Empty a seat", list(players), self._remove)
        if spares.borrower:
            yield Command("Take the host pad back", spares.end_loan)
        elif now.in_game and on_pads:
            yield seats("Lend the host pad to a seat", on_pads, spares.lend)
        if self.pairing:
            yield Page("Pair USB pads", self.pairing.menu_items)

    def _remove(self, player: Player) -> None:
        self._table.lobby.remove(HOST_PAD, player.name)
        self._replies.remark("Seats", "That seat is empty now.")

    def _invite(self) -> None:
        now = self._table.snapshot
        where = now.address.removeprefix("http://").replace(".", " dot ").replace(":", " colon ")
        speech = f"The join code is {', '.join(now.evening.code)}."
        overlay = Overlay("Join", invitation=True, deadline=self._table.clock() + INVITATION)
        self._replies.tell(f"{speech} The address is {where}." if where else speech, overlay)

    def _say_goodbye(self) -> None:
        assert self._shut_down
        advice = "Wait for the green light to stop before you unplug."
        self._replies.tell(f"Shutting down. {advice}", Overlay("Shutting down", advice))
        self._shut_down()


def seats(title: str, players: list[Player], act: Callable[[Player], None]) -> Page:
    return Page(title, lambda: [Command(player.name, partial(act, player)) for player in players])
