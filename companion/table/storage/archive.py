"""The journal read as history. Nothing sealed gets past this module until it has been opened."""

import json
import sqlite3
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.games import GAMES
from companion.messages import msg
from companion.script import Facts, Json, Outcome, Record, Refused
from companion.table.faults import logging_faults
from companion.table.storage.packing import packed
from companion.table.storage.people import People
from companion.table.storage.stored_options import played_options
from companion.table.storage.tallies import Tallies
from companion.table.storage.upgrades import upgraded_options

COLUMNS = "id, game, version, started, evening, names, options, outcome, unsealed, entered"
NO_GAME = 2**62
"""Higher than any game's number."""
LONGEST_BREAK = 8 * 3600
"""Seconds from one game's start to the next, within one night."""


@dataclass(frozen=True)
class Entry:
    number: int
    game: str
    version: int
    started: int
    """Seconds since 1970, by a clock that on a Pi may be wrong."""
    evening: int
    names: list[str]
    stored_options: Facts
    outcome: Facts | None
    unsealed: bool
    entered: Json

    @cached_property
    def options(self) -> Facts:
        """Every option that this release has for the game, and no other."""
        if self.game not in GAMES:
            return {}
        return played_options(GAMES[self.game], self.stored_options, len(self.names))


class NoSuchGame(Refused):
    pass


class Archive:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql
        self.people = People(sql)
        self.tallies = Tallies(sql)
        self.has_deleted = False

    def entries(self, before: int | None, count: int, any_kind: bool = False) -> list[Entry]:
        """Newest first. Unless asked, without the kinds of game that only another release has."""
        rows = self._sql.execute(
            f"SELECT {COLUMNS} FROM games WHERE id < ?"
            " AND (? OR game IN (SELECT value FROM json_each(?))) ORDER BY id DESC LIMIT ?",
            [max(0, min(before or 2**62, 2**62)), any_kind, packed(list(GAMES)), count],
        )
        return [read_entry(*row) for row in rows]

    def entry(self, number: object) -> Entry:
        if type(number) is int and 0 < number < 2**62:
            for entry in self.entries(number + 1, 1, any_kind=True):
                if entry.number == number:
                    return entry
        raise NoSuchGame(msg("There is no such game in the history."))

    def record(self, entry: Entry) -> Record:
        answers = self._sql.execute(
            "SELECT request, seat FROM steps WHERE game = ? AND seat AND ? ORDER BY number",
            [entry.number, entry.unsealed],
        )
        known = entry.options, entry.outcome, entry.unsealed, self._events(entry), entry.entered
        return Record(len(entry.names), *known, dict(answers.fetchall()))

    def exported(self, entry: Entry) -> Facts:
        """As the public API spells it."""
        return {
            "number": entry.number,
            "game": entry.game,
            "started": entry.started,
            "evening": entry.evening,
            "names": entry.names,
            "options": entry.stored_options,
            "outcome": entry.outcome,
            "unsealed": entry.unsealed,
            "entered": entry.entered,
            "events": self._events(entry),
        }

    def _events(self, entry: Entry) -> list[Facts]:
        """Those that may be shown."""
        told: list[Facts] = []
        rows = self._sql.execute(
            "SELECT kept, told FROM steps WHERE game = ? ORDER BY number", [entry.number]
        )
        for kept, added in rows:
            told[kept:] = json.loads(added)
        never_told = GAMES[entry.game].debrief.never_told
        return [
            each["event"] | ({"to": each["to"]} if isinstance(each["to"], int) else {})
            for each in told
            if each["to"] == "everyone"
            or (entry.unsealed and not never_told(each["event"], entry.options))
        ]

    def names_now(self, entry: Entry) -> list[str]:
        return self.people.names_in(entry.number) or entry.names

    def last_finished(self, but: int | None) -> Entry | None:
        row = self._sql.execute(
            f"SELECT {COLUMNS} FROM games WHERE outcome IS NOT NULL AND id IS NOT ?"
            " AND game IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT 1",
            [but, packed(list(GAMES))],
        ).fetchone()
        return read_entry(*row) if row else None

    def first_tonight(self, evening: int) -> int:
        """The number of tonight's first game. A long gap ends a night, even on the same seats."""
        first, later = NO_GAME, time.time()
        for number, started in self._sql.execute(
            "SELECT id, started FROM games WHERE evening = ? ORDER BY id DESC", [evening]
        ):
            if later - started > LONGEST_BREAK:
                break
            first, later = number, started
        return first

    def set_outcome(self, number: int, outcome: Outcome | None) -> None:
        self._set(
            number,
            "outcome",
            outcome and packed({"winner": outcome.winner, "reason": outcome.reason}),
        )

    def unseal(self, number: int) -> None:
        self._set(number, "unsealed", True)

    def enter(self, number: int, entered: Json) -> None:
        self._set(number, "entered", packed(entered))

    def delete(self, number: int) -> None:
        self._sql.execute("DELETE FROM games WHERE id = ?", [number])
        self.people.forget_unseated()
        self.has_deleted = True

    def delete_all(self, but: int | None) -> None:
        self._sql.execute("DELETE FROM games WHERE id IS NOT ?", [but])
        self.people.forget_unseated()
        self.has_deleted = True

    def _set(self, number: int, column: str, value: Any) -> None:
        """A player's win counts only once it gives nothing away: it would show their side."""
        self._sql.execute(f"UPDATE games SET {column} = ? WHERE id = ?", [value, number])
        entry = self.entry(number)
        if entry.game not in GAMES:
            return
        self._sql.execute("DELETE FROM results WHERE game = ?", [number])
        if not entry.outcome:
            return
        winner, record, winners = entry.outcome["winner"], self.record(entry), None
        with logging_faults("Scoring a game"):
            winners = GAMES[entry.game].debrief.winners(record)
        results = [("side", winner, True)] if isinstance(winner, str) else []
        if winners is not None:
            names = enumerate(self.names_now(entry), 1)
            results += [("player", name, seat in winners) for seat, name in names]
        self._sql.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?)", [(number, *result) for result in results]
        )


def read_entry(
    number: int, game: str, version: int, started: int, evening: int, *rest: Any
) -> Entry:
    names, options, outcome, unsealed, entered = rest
    names, options, outcome, entered = (
        json.loads(text or "null") for text in (names, options, outcome, entered)
    )
    options = upgraded_options(game, version, options)
    return Entry(
        number, game, version, started, evening, names, options, outcome, bool(unsealed), entered
    )
