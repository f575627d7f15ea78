"""Past games: reading them and deleting them."""

from collections.abc import Iterator

from companion.games.resistance import RESISTANCE
from companion.messages import msg
from companion.script import Facts, Record, WrongMoment
from companion.table.change import Change
from companion.table.play.last_game import note_last_game
from companion.table.play.standings import Standings, standings
from companion.table.seating.evening import Actor
from companion.table.seating.hosting import Hosting
from companion.table.storage.archive import Entry
from companion.table.storage.tallies import Scores
from companion.table.writer import Writer


class History:
    """The games that are over. The game in play is not among them."""

    def __init__(self, writer: Writer, hosting: Hosting) -> None:
        self._writer = writer
        self._hosting = hosting

    def entries(self, before: int | None = None, count: int = 10) -> list[Entry]:
        with self._writer.change() as (_, change):
            return change.journal.archive.entries(self._before(change, before), count)

    def look_up(self, number: int) -> tuple[Entry, Record]:
        with self._writer.change() as (_, change):
            entry = self._past(change, number)
            return entry, change.journal.archive.record(entry)

    def scores(self, tonight: bool) -> Scores:
        with self._writer.change() as (now, change):
            evening = now.evening.number if tonight else None
            return change.journal.archive.tallies.scores(evening, change.now.live_game)

    def standings(self) -> Standings:
        """Over every game, where the snapshot's are over the latest."""
        with self._writer.change() as (now, change):
            tallies = change.journal.archive.tallies
            results = tallies.results(RESISTANCE.name, now.evening.number, change.now.live_game)
        return standings(results)

    def export(self) -> Iterator[Facts]:
        """Newest first, a game at a time, so that play is never held up."""
        before = None
        while True:
            with self._writer.change() as (_, change):
                archive = change.journal.archive
                found = archive.entries(self._before(change, before), 1)
                if not found:
                    return
                before, game = found[0].number, archive.exported(found[0])
            yield game

    def delete(self, by: Actor, game: int) -> None:
        with self._writer.for_host(by) as (now, change):
            entry = self._past(change, game)
            if game == now.evening.game_on_table:
                self._hosting.end_game(by)
            change.journal.archive.delete(entry.number)
            note_last_game(change)

    def delete_all(self, by: Actor) -> None:
        with self._writer.for_host(by) as (now, change):
            if now.playing and not now.in_game:
                self._hosting.end_game(by)
            change.journal.archive.delete_all(but=change.now.live_game)
            note_last_game(change)

    def _before(self, change: Change, number: int | None) -> int | None:
        return min(filter(None, (number, change.now.live_game)), default=None)

    def _past(self, change: Change, number: int) -> Entry:
        entry = change.journal.archive.entry(number)
        if entry.number == change.now.live_game:
            raise WrongMoment(msg("That game is still being played."))
        return entry
