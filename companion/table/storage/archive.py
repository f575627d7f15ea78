"""The journal read as history. Nothing sealed gets past this module until it has been opened."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.games import GAMES
from companion.script import Facts, Json, Outcome, Record, Refused
from companion.table.storage.database import packed

COLUMNS = "id, game, started, evening, names, options, outcome, unsealed, entered"


@dataclass(frozen=True)
class Entry:
    number: int
    game: str
    started: int
    """Seconds since 1970, by a clock that on a Pi may be wrong."""
    evening: int
    names: list[str]
    options: Facts
    outcome: Facts | None
    unsealed: bool
    entered: Json


@dataclass(frozen=True)
class Score:
    name: str
    played: int
    won: int


@dataclass(frozen=True)
class Scores:
    sides: list[Score]
    players: list[Score]


class NoSuchGame(Refused):
    pass


class Archive:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql
        self._deleted = False

    def entries(self, before: int | None, count: int) -> list[Entry]:
        """Newest first."""
        rows = self._sql.execute(
            f"SELECT {COLUMNS} FROM games WHERE id < ? ORDER BY id DESC LIMIT ?",
            [max(0, min(before or 2**62, 2**62)), count],
        )
        return [read_entry(*row) for row in rows]

    def entry(self, number: object) -> Entry:
        if type(number) is int and 0 < number < 2**62:
            for entry in self.entries(number + 1, 1):
                if entry.number == number:
                    return entry
        raise NoSuchGame("There is no such game in the history.")

    def record(self, entry: Entry) -> Record:
        told: list[Facts] = []
        rows = self._sql.execute(
            "SELECT kept, told FROM steps WHERE game = ? ORDER BY number", [entry.number]
        )
        for kept, added in rows:
            told[kept:] = json.loads(added)
        events = [
            each["event"] | ({"to": each["to"]} if isinstance(each["to"], int) else {})
            for each in told
            if entry.unsealed or each["to"] == "everyone"
        ]
        players = len(entry.names)
        return Record(players, entry.options, entry.outcome, entry.unsealed, events, entry.entered)

    def scores(self, evening: int | None, without: int | None) -> Scores:
        """Of one evening, or of all."""
        counted = "SELECT kind, name, played, won FROM totals"
        if evening:
            counted = (
                "SELECT kind, name, 1 AS played, won FROM games"
                " JOIN results ON results.game = id WHERE evening = :evening"
            )
        rows = self._sql.execute(
            f"SELECT kind, name, sum(played), sum(won) FROM ({counted}"
            " UNION ALL SELECT kind, name, -1, -won FROM results WHERE game = :without)"
            " GROUP BY kind, name HAVING sum(played) > 0 ORDER BY 4 DESC, 3, name",
            {"evening": evening, "without": without},
        )
        found: dict[str, list[Score]] = {"side": [], "player": []}
        for kind, *score in rows:
            found[kind].append(Score(*score))
        return Scores(found["side"], found["player"])

    def set_outcome(self, number: int, outcome: Outcome | None) -> None:
        self._set(number, "outcome", outcome and packed(outcome))

    def unseal(self, number: int) -> None:
        self._set(number, "unsealed", True)

    def enter(self, number: int, entered: Json) -> None:
        self._set(number, "entered", packed(entered))

    def delete(self, number: int) -> None:
        self._sql.execute("DELETE FROM games WHERE id = ?", [number])
        self._deleted = True

    def delete_all(self, but: int | None) -> None:
        self._sql.execute("DELETE FROM games WHERE id IS NOT ?", [but])
        self._deleted = True

    def shred(self) -> None:
        """After a commit: what was deleted stays in the write-ahead log until that is emptied."""
        if self._deleted:
            with suppress(sqlite3.Error):
                self._deleted = self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def _set(self, number: int, column: str, value: Any) -> None:
        """A player's win counts only once it gives nothing away: it would show their side."""
        self._sql.execute(f"UPDATE games SET {column} = ? WHERE id = ?", [value, number])
        self._sql.execute("DELETE FROM results WHERE game = ?", [number])
        entry = self.entry(number)
        if not entry.outcome or entry.game not in GAMES:
            return
        winner, winners = (
            entry.outcome["winner"],
            GAMES[entry.game].debrief.winners(self.record(entry)),
        )
        results = [("side", winner, True)] if isinstance(winner, str) else []
        if winners is not None:
            results += [("player", name, at in winners) for at, name in enumerate(entry.names, 1)]
        self._sql.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?)", [(number, *result) for result in results]
        )


def read_entry(number: int, game: str, started: int, evening: int, *rest: Any) -> Entry:
    names, options, outcome, unsealed, entered = rest
    names, options, outcome, entered = (
        json.loads(text or "null") for text in (names, options, outcome, entered)
    )
    return Entry(number, game, started, evening, names, options, outcome, bool(unsealed), entered)
