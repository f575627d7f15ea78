"""Where one evening ends and the next begins, on a machine that may not know the date."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from statistics import median

from msgspec import Struct

from companion.messages import Message, msg, sentences
from companion.script import WrongMoment
from companion.table.change import Change
from companion.table.cues import Aside, Hush
from companion.table.faults import NotSaved
from companion.table.play.last_game import note_last_game
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer

Calendar = Callable[[], float | None]
"""Seconds since 1970, or None while the machine's clock has not been set."""

LONGEST_BREAK = 8 * 3600
"""Seconds without play after which the same seats are playing another evening."""
PHONES_HEARD = 5
EARLIEST, LATEST = 1_700_000_000_000, 4_100_000_000_000
"""Milliseconds since 1970: from 2023 to 2099."""
SAME_EVENING = msg("Is this still the same evening?")


def question_aloud(now: Snapshot) -> Message | None:
    """It is spoken only for pads. Phones show the question, and usually supply the date."""
    how = msg("On the host pad, press next if it is, or back if it is not.")
    asked = now.asking_if_same_evening and any(player.pad for player in now.evening.players)
    return sentences(SAME_EVENING, how) if asked else None


class Break(Struct, frozen=True):
    """A time for which the table was off or asleep."""

    evening: int
    began: int | None
    """The date of the last play before it, if that can be trusted."""
    ended_at: float
    """By the table's clock."""
    last_game: int
    """Any later game belongs after it."""


class Evenings:
    def __init__(self, writer: Writer, calendar: Calendar) -> None:
        self._writer = writer
        self._calendar = calendar
        self._phones: dict[Token | None, float] = {}
        """How far each one's date is ahead of the table's clock."""
        self._ahead: float | None = None
        self._undated: dict[int, float] = {}
        """When each game that has no date yet began, by the table's clock."""
        self._played_at: float | None = None
        self._break: Break | None = None

    def date(self) -> float | None:
        """The machine's own or, failing that, the phones'."""
        own, phones = self._calendar(), list(self._phones.values())
        return self._writer.clock() + median(phones) if own is None and phones else own

    def _whole_date(self) -> int | None:
        return None if (date := self.date()) is None else int(date)

    def hear_time(self, by: Token | None, milliseconds: int) -> None:
        """Take the time from a page as it connects. A bad value is ignored, not refused."""
        if EARLIEST <= milliseconds < LATEST and self._calendar() is None:
            others = [each for each in self._phones.items() if each[0] != by][1 - PHONES_HEARD :]
            self._phones = dict(others) | {by: milliseconds / 1000 - self._writer.clock()}
            with suppress(NotSaved):  # The clock's thread tries again.
                self.follow()

    def answer(self, same: bool) -> None:
        """Anyone at the table may say, since last week's host might not be here."""
        with self._writer.change() as (now, change):
            if not (now.asking_if_same_evening and self._break):
                raise WrongMoment(msg("That question is no longer open."))
            self._settle(change, self._break, same)
            change.set_seating(restored=False)
            news = msg("The evening goes on.") if same else msg("A new evening, in the same seats.")
            change.say(Aside(news))

    def resume(self, change: Change) -> None:
        """At a start, before the game on the table is brought back."""
        self._note_break(change, change.now.evening.last_played)
        self._follow(change)

    def note_play(self, change: Change, began: int | None = None) -> None:
        """A game has begun or ended."""
        date, self._played_at = self._whole_date(), self._writer.clock()
        change.set_seating(evening_in_doubt=False)
        change.set_evening(last_played=date)
        if began and date is None:
            self._undated[began] = self._played_at

    def follow(self) -> None:
        """Take in a date that has become known, and end an evening that has long been idle."""
        with self._writer.change() as (_, change):
            self._follow(change)

    def _follow(self, change: Change) -> None:
        clock, date = self._writer.clock(), self.date()
        if self._played_at is not None and clock - self._played_at > LONGEST_BREAK:
            self._note_break(change, None)
            if self._break:
                self._settle(change, self._break, same=False)
        if date is None:
            return
        before, self._ahead = self._ahead, date - clock
        if before is not None and self._ahead - before > LONGEST_BREAK:
            # The machine has slept, or its clock has been set. Only people know which.
            self._note_break(change, None)
            self.ask(change)
        self._date_the_past(change, self._ahead)
        if (rest := self._break) and rest.began is not None:
            length = rest.ended_at + self._ahead - rest.began
            self._settle(change, rest, same=length <= LONGEST_BREAK)

    def _date_the_past(self, change: Change, ahead: float) -> None:
        self._keep_on_failure(change)
        undated, self._undated = self._undated, {}
        for game, began_at in undated.items():
            change.journal.archive.set_date(game, int(began_at + ahead))
        if self._played_at is not None and change.now.evening.last_played is None:
            change.set_evening(last_played=int(self._played_at + ahead))

    def _note_break(self, change: Change, began: int | None) -> None:
        """An unfinished game belongs to the evening on which it goes on."""
        now, archive = change.now, change.journal.archive
        self._keep_on_failure(change)
        self._break = self._played_at = None
        if archive.has_games(now.evening.number):
            (last,) = archive.entries(None, 1)
            last_game = last.number - (
                last.number == now.evening.game_on_table and not last.outcome
            )
            self._break = Break(now.evening.number, began, self._writer.clock(), last_game)
            change.set_seating(evening_in_doubt=True)

    def ask(self, change: Change) -> None:
        if question := question_aloud(change.now):
            if not change.now.pause:
                change.say(Hush())
            change.say(Aside(question))

    def _settle(self, change: Change, rest: Break, same: bool) -> None:
        self._keep_on_failure(change)
        self._break, evening = None, change.now.evening
        change.set_seating(evening_in_doubt=False)
        if same or rest.evening != evening.number:
            return
        change.journal.archive.move_to_evening(evening.number + 1, after=rest.last_game)
        change.set_evening(number=evening.number + 1, last_played=self._whole_date())
        level = change.now.evening.with_each(lambda each: replace(each, turns=None))
        change.set(evening=level, hints_given=frozenset())
        note_last_game(change)

    def _keep_on_failure(self, change: Change) -> None:
        kept = {name: getattr(self, name) for name in ("_undated", "_played_at", "_break")}
        change.on_failure(lambda: vars(self).update(kept))
