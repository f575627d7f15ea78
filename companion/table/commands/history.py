"""Past games: reading them, opening their debriefs, and deleting them."""

from collections.abc import Iterator

from companion.games import find_game
from companion.script import Facts, Json, Record, WrongMoment
from companion.table.commands.hosting import Hosting
from companion.table.errors import NotAllowed
from companion.table.state.cues import Notice
from companion.table.state.evening import Actor
from companion.table.storage.archive import Entry, Scores
from companion.table.writer import Writer


class History:
    """The game in play is no part of it."""

    def __init__(self, writer: Writer, hosting: Hosting) -> None:
        self._writer = writer
        self._hosting = hosting
        self._archive = writer.journal.archive

    def entries(self, before: int | None = None, count: int = 10) -> list[Entry]:
        with self._writer.change():
            live = self._live_game()
            return self._archive.entries(min(filter(None, (before, live)), default=None), count)

    def look_up(self, number: object) -> tuple[Entry, Record]:
        with self._writer.change():
            entry = self._past(number)
            return entry, self._archive.record(entry)

    def scores(self, tonight: bool) -> Scores:
        """Less the game in play, whose last step may be saved but not yet heard."""
        with self._writer.change() as now:
            return self._archive.scores(now.evening.number if tonight else None, self._live_game())

    def export(self) -> Iterator[Facts]:
        """Newest first, a game at a time, so that play is never held up."""
        before = None
        while True:
            with self._writer.change():
                found = [(e, self._archive.record(e)) for e in self.entries(before, count=1)]
            if not found:
                return
            ((entry, record),) = found
            before = entry.number
            yield vars(entry) | {"events": record.events}

    def unseal(self, by: Actor, number: object) -> None:
        with self._writer.change() as now:
            now.evening.check_host(by)
            entry = self._past(number)
            if entry.unsealed:
                return
            self._archive.unseal(entry.number)
            self._writer.say(Notice("The host has opened the debrief.", lasting=False))
            self._show(entry.number)

    def enter(self, by: Actor, number: object, given: Json) -> None:
        """Take the table's word for what the companion never knew."""
        with self._writer.change() as now:
            now.evening.check_known(by)
            if not (now.evening.is_host(by) or now.evening.seats_of(by)):
                raise NotAllowed("Only a player can enter roles.")
            entry, record = self.look_up(number)
            if not entry.unsealed:
                raise WrongMoment("The host has not opened this debrief.")
            self._archive.enter(
                entry.number, find_game(entry.game).debrief.read_entry(record, given)
            )
            self._show(entry.number)

    def delete(self, by: Actor, number: object) -> None:
        with self._writer.change() as now:
            now.evening.check_host(by)
            self._archive.delete(self._past(number).number)
            if number == now.evening.game_on_table:
                self._hosting.end_game(by)

    def delete_all(self, by: Actor) -> None:
        with self._writer.change() as now:
            now.evening.check_host(by)
            self._archive.delete_all(but=self._live_game())
            if now.playing and not now.in_game:
                self._hosting.end_game(by)

    def restore(self) -> None:
        """After a restart, put an opened debrief back on the table."""
        with self._writer.change() as now:
            if now.playing and self._archive.entry(now.playing.setup.number).unsealed:
                self._show(now.playing.setup.number)

    def _show(self, number: int) -> None:
        now = self._writer.now
        if now.playing and now.playing.setup.number == number:
            debrief = now.game.debrief.tell(self.look_up(number)[1])
            self._writer.set_playing(debrief=debrief, undoable=None)

    def _live_game(self) -> int | None:
        now = self._writer.now
        return now.evening.game_on_table if now.in_game else None

    def _past(self, number: object) -> Entry:
        entry = self._archive.entry(number)
        if entry.number == self._live_game():
            raise WrongMoment("That game is still being played.")
        return entry
