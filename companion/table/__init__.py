"""One table: its seats, its game and its journal. Any thread may call it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import inf
from pathlib import Path

from companion import languages
from companion.match.chance import Chance
from companion.messages import Language, msg
from companion.script import Refused
from companion.table.cues import Notice
from companion.table.faults import NotSaved, log_fault
from companion.table.machine.controls import DeviceStatus, MachineControls
from companion.table.machine.narrator_controls import NarratorControls
from companion.table.machine.owner import OwnerControls
from companion.table.machine.trials import Trials, is_overtaken
from companion.table.play.commands import Drafts, Play
from companion.table.play.custom_boards import CustomBoards
from companion.table.play.game_runner import GameRunner
from companion.table.play.history import History
from companion.table.play.night_only import NightOnly
from companion.table.play.presenter import Presenter
from companion.table.play.reminders import corrections_end, next_reminder, window_closes
from companion.table.play.setups import Setups
from companion.table.play.stand_in_turns import StandInTurns
from companion.table.play.talk import Claims, Suspects
from companion.table.play.unmasking import Unmasking
from companion.table.preferences import Pace, Preferences
from companion.table.seating.devices import Devices
from companion.table.seating.evening import Evening
from companion.table.seating.evenings import Calendar, Evenings
from companion.table.seating.hosting import Hosting
from companion.table.seating.latecomers import Latecomers
from companion.table.seating.lobby import Lobby
from companion.table.seating.names import read_code
from companion.table.seating.pad_page import PadPage
from companion.table.seating.people import People
from companion.table.seating.requests import Requests
from companion.table.seating.stand_in_seats import StandInSeats
from companion.table.seating.state import Seating
from companion.table.snapshot import Snapshot
from companion.table.storage.journal import Journal
from companion.table.storage.recovery import read_evening
from companion.table.storage.safekeeping import Safekeeping
from companion.table.writer import Clock, Writer, pending

HEAD_START = 0.008
"""Seconds in which the pages are sent a new snapshot, before the display and the rest see it."""
RETRY = 1
"""Seconds before something overdue that could not be saved is tried again."""
FOLDER_CHECK = 5
"""Seconds within which an idle table notices that its data folder has gone."""


class Table:
    """Commands are grouped by subject: `table.lobby.join`, `table.play.answer`, and so on.

    Each is saved before it returns, or raises `Refused` and changes nothing.
    """

    def __init__(
        self,
        folder: Path,
        *,
        code: str | None = None,
        pace: Pace | None = None,
        defaults: Preferences | None = None,
        clock: Clock = time.monotonic,
        calendar: Calendar = lambda: time.time(),
        seed: int | None = None,
        language: Language | None = None,
    ) -> None:
        code = None if code is None else read_code(code)
        journal = Journal(folder)
        stored = read_evening(journal.sql)
        self.clock = clock
        evening, defaults = stored or Evening(), defaults or Preferences()
        preferences = defaults.with_changes(evening.changed_preferences)
        language = language or languages.language(preferences.language)
        first = Snapshot(
            evening,
            replace(preferences, pace=pace or preferences.pace, language=language.tag),
            language,
            Seating(claims=evening.pending.claims, covered=evening.pending.covered),
            paused_by_host=bool(evening.pending.paused and evening.game_on_table),
        )
        self._writer = writer = Writer(journal, first, clock)
        self.listen, self.watch = writer.listen, writer.watch
        self.wake, self.close = writer.wake, writer.close
        self.lobby = Lobby(writer)
        self.presenter = Presenter(writer)
        self.status = DeviceStatus(writer)
        self.devices = Devices(writer, self.presenter)
        self.pad_page = PadPage(writer)
        self.hosting = Hosting(writer, self.presenter)
        self.machine = MachineControls(writer, self.presenter)
        self.owner = OwnerControls(writer, self.machine)
        self.trials = Trials(writer)
        self.narration = NarratorControls(writer, self.presenter, defaults)
        self.evenings = Evenings(writer, calendar)
        self.people = People(writer)
        self._runner = GameRunner(writer, self.presenter, self.evenings, lambda: Chance(seed))
        self.play = Play(writer, self._runner, self.devices)
        self.setups = Setups(writer, self.play)
        self.latecomers = Latecomers(writer, self.lobby, self.presenter)
        self.stand_ins = StandInSeats(writer, self.latecomers)
        self.stand_in_turns = StandInTurns(writer, self.play, seed)
        self.night = NightOnly(writer, self.presenter, self.narration)
        self.history = History(writer, self.hosting)
        self.unmasking = Unmasking(writer, self.history, self._runner, self.presenter)
        self.requests = Requests(writer, self.devices, self.hosting)
        self.custom_boards = CustomBoards(writer, self.play)
        self.drafts = Drafts(writer, self.play)
        self.claims = Claims(writer)
        self.suspects = Suspects(writer)
        self.safekeeping = Safekeeping(writer, self.status)
        try:
            if not stored or code not in (None, stored.code):
                with writer.change() as (_, change):
                    change.set_evening(code=code or evening.code)
            try:
                self._restore()
            except NotSaved:
                if not journal.damaged:
                    raise
                # A long history is not checked beforehand, so damage may first be met here.
                self.safekeeping.repair()
                self._restore()
        except BaseException:
            self.close()
            raise

    def _restore(self) -> None:
        # A full disk goes without these until a later start.
        with suppress(NotSaved), self._writer.change() as (now, change):
            if now.evening.pending.takeover:
                change.set_evening(pending=pending(now))
                change.say(Notice(msg("The restart has cancelled a takeover. Nothing changes.")))
        with suppress(NotSaved), self._writer.change() as (_, change):
            self.evenings.resume(change)
        self._runner.resume()
        try:
            self.unmasking.restore()
        except Exception as error:
            log_fault("Reopening the debrief", error)
        with self._writer.change() as (now, change):
            change.set_seating(restored=bool(now.evening.players))
            self.evenings.ask(change)
        self.safekeeping.tell_of_damage()

    @property
    def snapshot(self) -> Snapshot:
        return self._writer.published

    @property
    def closed(self) -> bool:
        return self._writer.closed

    def wait_in_front(self, seen: Snapshot | None, timeout: float | None = None) -> Snapshot:
        """The newest snapshot, once it is not `seen`, or at the timeout, `wake` or closing."""
        return self._writer.wait(seen, timeout)

    def wait(self, seen: Snapshot | None, timeout: float | None = None) -> Snapshot:
        """The same, behind the pages' streams: only one thread runs Python at a time."""
        if self.wait_in_front(seen, timeout) is not seen:
            time.sleep(HEAD_START)
        return self.snapshot

    @contextmanager
    def atomically(self) -> Iterator[Snapshot]:
        """Commands given inside all take effect, or none does."""
        with self._writer.change() as (now, _):
            yield now

    def tick(self) -> float | None:
        """Do whatever is overdue. Returns the seconds until something next will be."""
        self.safekeeping.repair()
        now = self.snapshot
        if now.pause and now.pause.deadline <= self.clock():
            self.presenter.end_pause(now.pause.id)
        if now.seating.takeover:
            self.requests.follow_takeover()
        if (corrections_end(now) or inf) <= self.clock():
            self.play.end_corrections()
        if (window_closes(now) or inf) <= self.clock():
            self.play.close_window()
        if (reminder := next_reminder(now)) and reminder.deadline <= self.clock():
            self.presenter.remind()
        with suppress(NotSaved):
            self.evenings.follow()
        with self.atomically() as now:
            if now.overlay and (now.overlay.deadline <= self.clock() or is_overtaken(now)):
                self.presenter.show_overlay(None)
        stand_ins_turn = self.stand_in_turns.take()
        now = self.snapshot
        coming = (now.overlay, now.pause, now.seating.takeover, next_reminder(now))
        times = (window_closes(now), corrections_end(now), stand_ins_turn)
        deadline = min([inf, *filter(None, times), *(due.deadline for due in coming if due)])
        return None if deadline == inf else deadline - self.clock()

    def keep_time(self) -> None:
        """Tick until the table closes. This wants a thread of its own."""
        while not self.closed:
            try:
                seen, due = self.snapshot, self.tick()
                self.wait(seen, FOLDER_CHECK if due is None else min(due, FOLDER_CHECK))
            except Refused:
                time.sleep(RETRY)
            except Exception as error:
                log_fault("Keeping time", error)
                time.sleep(RETRY)
