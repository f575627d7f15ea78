"""What is on the host's menu. It holds all that the host pad does, in case that pad is dead."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from companion.messages import Message, msg, verbatim
from companion.table import Table
from companion.table.cues import Overlay
from companion.table.machine.controls import invitation_aloud
from companion.table.machine.state import Radio
from companion.table.machine.trials import is_busy
from companion.table.play.looking_back import newest_first
from companion.table.play.pad_hints import marking_wanted
from companion.table.seating.evening import HOST_PAD, Player
from companion.table.snapshot import Snapshot
from hardware.pads import past_teams
from hardware.pads.claims import PadClaims
from hardware.pads.marking import MarkingPages
from hardware.pads.menu import Command, Item, Page, Then, confirmed
from hardware.pads.people_pages import regulars_pages, spelling_pages, standings_page
from hardware.pads.replies import Replies
from hardware.pads.rotation_pages import RotationPages
from hardware.pads.settings_pages import game_pages, night_page, setting_pages
from hardware.pads.spares import Spares
from hardware.pads.stand_in_pages import making_up, stand_in_pages
from hardware.pads.suspects import SuspectsRound
from hardware.pads.usb.pairing import Pairing

INVITATION = 60
"""Seconds for which the join code is shown."""


class HostMenu:
    def __init__(
        self,
        table: Table,
        replies: Replies,
        spares: Spares,
        claims: PadClaims,
        suspects: SuspectsRound,
    ) -> None:
        self._table = table
        self._replies = replies
        self._spares = spares
        self._claims = claims
        self._suspects = suspects
        self._rotation = RotationPages(table, replies)
        self.pairing: Pairing | None = None
        self.page = Page(msg("Menu"), self._items)

    def _items(self) -> Iterator[Item]:
        table, now = self._table, self._table.snapshot
        if request := now.seating.page_request:
            yield confirmed(
                msg("Let page {number} read pads", number=request.number),
                msg("Yes, allow it"),
                msg("It will see every secret press."),
                partial(table.pad_page.settle, HOST_PAD, request.number, True),
            )
        if now.pause and not now.paused_by_host:
            yield Command(msg("Skip the narration"), partial(table.narration.skip, HOST_PAD))
        yield from self._suspects.menu_items()
        if marking_wanted(now):
            yield MarkingPages(table).first()
        if now.paused_by_host:
            go_on = partial(table.hosting.set_paused, HOST_PAD, False)
            yield Command(msg("Go on with the game"), go_on)
        elif not now.in_game:
            yield from making_up(table, now)
            yield Command(msg("Start the game"), partial(table.play.start_next, HOST_PAD))
            yield from self._unmask(now)
            if now.evening.waiting or now.rotation.swaps:
                yield self._rotation.page
            yield from game_pages(table)
        yield from self._mending(now)
        if newest_first(now):
            yield past_teams.menu_page(now)
        yield from self._claims.menu_items(now)
        if not now.pause:
            yield Command(msg("Teach the game"), partial(table.narration.teach, HOST_PAD))
        if now.machine.muted:
            yield Command(msg("Turn the voice on"), partial(table.narration.mute, HOST_PAD, False))
        yield Page(msg("Settings"), partial(setting_pages, table))
        yield Page(msg("Seats and pads"), self._seats_and_pads)
        if not now.in_game:
            yield from standings_page(table, now)
            yield night_page(table)
        yield Command(msg("Show the join code"), self._invite)
        if now.in_game:
            end = partial(table.hosting.end_game, HOST_PAD)
            yield confirmed(
                msg("End the game"), msg("Yes, end the game"), msg("Nobody will win."), end
            )
        anew = partial(table.hosting.new_evening, HOST_PAD)
        yield confirmed(
            msg("Start a new evening"),
            msg("Yes, start a new evening"),
            msg("Every seat will be emptied, and tonight's score starts again."),
            anew,
        )
        yield Page(msg("Check the machine"), self._findings)
        if table.machine.fitted.wifi and now.machine.offline:
            yield Command(msg("Start the hotspot"), partial(table.machine.raise_hotspot, HOST_PAD))
        if table.machine.fitted.shut_down:
            off = partial(table.machine.shut_down, HOST_PAD)
            yield confirmed(msg("Shut down"), msg("Yes, shut down"), msg("The game is saved."), off)

    def _findings(self) -> Iterator[Item]:
        for part, finding in self._table.machine.examine(HOST_PAD):
            yield Command(part, lambda: None, Then.STAY, finding.state.label, finding.in_words)
        if not is_busy(self._table.snapshot):
            trials = self._table.trials
            yield Command(msg("Test the buttons"), partial(trials.test_buttons, HOST_PAD))
            yield Command(msg("Show a test picture"), partial(trials.show_picture, HOST_PAD))

    def _unmask(self, now: Snapshot) -> Iterator[Item]:
        """The last game's, whatever has changed since it ended."""
        if now.past.last_finished is None or (now.playing and now.playing.debrief):
            return
        title, unmask = msg("Unmask"), partial(self._table.unmasking.unmask, HOST_PAD)
        if now.past.last_unsealed:
            yield Command(title, unmask)
        else:
            shows = now.game.debrief.shows if now.playing else msg("It shows every secret.")
            yield confirmed(title, msg("Yes, unmask"), shows, unmask)

    def _mending(self, now: Snapshot) -> Iterator[Item]:
        table, playing = self._table, now.playing
        if playing and now.undoable:
            undo = partial(table.play.undo, HOST_PAD, playing.step)
            yield confirmed(
                now.undoable.offer, msg("Yes, take it back"), msg("It will be asked again."), undo
            )
        if playing and now.in_game and not (now.draft or playing.upcoming or now.paused_by_host):
            yield confirmed(
                msg("Ask everyone again"),
                msg("Yes, ask everyone again"),
                msg("The answers so far will be cleared."),
                partial(table.play.ask_again, HOST_PAD, playing.step),
            )
        if now.past.last_marking and not (now.in_game or marking_wanted(now)):
            yield MarkingPages(table).first()

    def _seats_and_pads(self) -> Iterator[Item]:
        now = self._table.snapshot
        yield from regulars_pages(self._table, now)
        yield from spelling_pages(self._table, now)
        spares, players = self._spares, now.evening.people
        on_pads = [player for player in players if player.pad]
        if players:
            everyone = (*players, *now.evening.waiting)
            yield seats(msg("Move a seat to another pad"), everyone, spares.await_pad)
        if players and not now.in_game:
            yield seats(msg("Empty a seat"), players, self._remove)
        if spares.borrower:
            yield Command(msg("Take the host pad back"), spares.end_loan)
        elif now.in_game and on_pads:
            yield seats(msg("Lend the host pad to a seat"), on_pads, spares.lend)
        if players:
            yield self._rotation.page
        yield from stand_in_pages(self._table, now)
        if self.pairing:
            yield Page(msg("Pair USB pads"), self.pairing.menu_items)
        if now.evening.pad_page:
            yield confirmed(
                msg("Stop the page reading pads"),
                msg("Yes, stop it"),
                msg("Its pads will stop working."),
                partial(self._table.pad_page.stop, HOST_PAD),
            )
        if now.machine.radio is Radio.IDLE and not now.in_game:
            search = partial(self._table.devices.search_for_pads, HOST_PAD)
            yield Command(msg("Pair wireless pads"), search)

    def _remove(self, player: Player) -> None:
        self._table.lobby.remove(HOST_PAD, player.name)
        self._replies.remark(msg("Seats"), msg("That seat is empty now."))

    def _invite(self) -> None:
        overlay = Overlay(msg("Join"), invitation=True, deadline=self._table.clock() + INVITATION)
        self._replies.ask(invitation_aloud(self._table.snapshot), overlay)


def seats(title: Message, players: Sequence[Player], act: Callable[[Player], None]) -> Page:
    return Page(
        title, lambda: [Command(verbatim(player.name), partial(act, player)) for player in players]
    )
