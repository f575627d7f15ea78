"""The journal read as history. Nothing sealed gets past this module until it has been opened."""

import json
import sqlite3
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from companion.games import GAMES
from companion.messages import Seat, msg
from companion.script import Facts, Json, Outcome, Record, Refused, to_json
from companion.table.faults import logging_faults
from companion.table.seating.evening import Token
from companion.table.storage.packing import packed
from companion.table.storage.people import People
from companion.table.storage.talk import StoredTalk
from companion.table.storage.tallies import Tallies

COLUMNS = (
    "id, game, started, dated, evening, unsealed, names, former_names, options, outcome, entered"
)
NO_GAME = 2**62
"""Higher than any game's number."""


@dataclass(frozen=True)
class Entry:
    number: int
    game: str
    started: int
    """Seconds since 1970."""
    dated: bool
    """Whether the table knew the date. If not, `started` may be far out."""
    evening: int
    unsealed: bool
    handovers: dict[Seat, list[str]]
    """For each seat that was handed on, who held it before."""
    names: list[str]
    """Of those who finished it, as they are called now."""
    former_names: list[str] | None
    stored_options: Facts
    outcome: Facts | None
    entered: Json

    @cached_property
    def options(self) -> Facts:
        """With the default of any that the game has gained since."""
        defaults = {option.name: to_json(option.default) for option in GAMES[self.game].options}
        return defaults | self.stored_options


class NoSuchGame(Refused):
    pass


def event_in(told: Facts) -> Facts:
    """Reads a stored event. One that was confided comes with its seat."""
    event: Facts = told["event"]
    return event | {"to": told["to"]} if isinstance(told["to"], int) else event


class Archive:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql
        self.people = People(sql)
        self.tallies = Tallies(sql)
        self.talk = StoredTalk(sql)
        self.has_deleted = False

    def entries(self, before: int | None, count: int) -> list[Entry]:
        """Newest first."""
        return self._entries("id < ?", max(0, min(before or NO_GAME, NO_GAME)), count)

    def entry(self, number: int) -> Entry:
        if 0 < number < NO_GAME:
            for entry in self._entries("id = ?", number):
                return entry
        raise NoSuchGame(msg("There is no such game in the history."))

    def last_finished(self, but: int | None) -> Entry | None:
        return next(iter(self._entries("outcome NOTNULL AND id IS NOT ?", but)), None)

    def has_games(self, evening: int) -> bool:
        found = self._sql.execute("SELECT 1 FROM games WHERE evening = ? LIMIT 1", [evening])
        return bool(found.fetchall())

    def record(self, entry: Entry) -> Record:
        answers = self._sql.execute(
            "SELECT request, seat FROM steps WHERE game = ? AND seat AND ? ORDER BY number",
            [entry.number, entry.unsealed],
        )
        outcome = Outcome(**entry.outcome) if entry.outcome else None
        shown = self._shown(entry)
        log = GAMES[entry.game].read_log(map(event_in, shown))
        known = entry.options, outcome, entry.unsealed, log, entry.entered, dict(answers.fetchall())
        public = [at for at, each in enumerate(shown) if each["to"] == "everyone"]
        claims = tuple(
            structs.replace(claim, after=next(iter(public[claim.after :]), len(shown)))
            for claim in self.talk.claims(entry.number)
        )
        suspects = self.talk.seats_suspects(entry.number) if entry.unsealed else {}
        return Record(len(entry.names), *known, claims, suspects)

    def watchers_suspects(self, entry: Entry, token: Token) -> frozenset[Seat] | None:
        """Only for that watcher's own card. None if they marked nobody."""
        return self.talk.suspects(entry.number, token) or None

    def own_votes(self, entry: Entry) -> dict[Seat, tuple[bool, ...]]:
        """Whether each seat approved at each counted vote. Only for that seat's own card."""
        events = (each["event"] for each in self._told(entry))
        votes = [each["approved_by"] for each in events if each["event"] == "votes_cast"]
        seats = range(1, len(entry.names) + 1)
        return {seat: tuple(seat in approving for approving in votes) for seat in seats}

    def whole_record(self, entry: Entry) -> Record:
        """As if it had been opened: for working out scores, and never for showing."""
        return self.record(replace(entry, unsealed=True))

    def exported(self, entry: Entry) -> Facts:
        """As the public API spells it."""
        return {
            "number": entry.number,
            "game": entry.game,
            "started": entry.started,
            "dated": entry.dated,
            "evening": entry.evening,
            "names": entry.names,
            "handovers": [{"seat": at, "from": names} for at, names in entry.handovers.items()],
            **({"former_names": entry.former_names} if entry.former_names else {}),
            "options": entry.stored_options,
            "outcome": entry.outcome,
            "unsealed": entry.unsealed,
            "entered": entry.entered,
            "events": [event_in(each) for each in self._shown(entry)],
            "claims": [
                {"seat": claim.seat, "look": claim.look, "said": claim.said}
                for claim in self.talk.claims(entry.number)
            ],
        }

    def set_outcome(self, number: int, outcome: Outcome | None) -> None:
        """Roles that were entered go with a result that is taken back."""
        ending = outcome and packed({"winner": outcome.winner, "reason": outcome.reason})
        self._sql.execute(
            "UPDATE games SET outcome = ?, entered = NULL WHERE id = ?", [ending, number]
        )
        self._score(number, in_the_open=False)

    def unseal(self, number: int) -> None:
        self._sql.execute("UPDATE games SET unsealed = 1 WHERE id = ?", [number])
        self.count(number)

    def enter(self, number: int, entered: Json) -> None:
        self._sql.execute("UPDATE games SET entered = ? WHERE id = ?", [packed(entered), number])
        self.count(number)

    def count(self, number: int) -> None:
        """Put a game in its players' scores, though that shows which side each was on."""
        self._score(number, in_the_open=True)

    def rebuild(self, number: int, moved_on: bool = True) -> None:
        """Remake the seats and scores of a game that damage has left without them."""
        entry = self.entry(number)
        self.people.seat_again(number, entry.names)
        self._score(number, moved_on or entry.unsealed or entry.entered is not None)

    def set_date(self, number: int, started: int) -> None:
        self._sql.execute("UPDATE games SET started = ?, dated = 1 WHERE id = ?", [started, number])

    def move_to_evening(self, evening: int, after: int) -> None:
        """Every game that is later than that one."""
        self._sql.execute("UPDATE games SET evening = ? WHERE id > ?", [evening, after])

    def delete(self, number: int) -> None:
        self._sql.execute("DELETE FROM games WHERE id = ?", [number])
        self.people.forget_unseated()
        self.has_deleted = True

    def delete_all(self, but: int | None) -> None:
        self._sql.execute("DELETE FROM games WHERE id IS NOT ?", [but])
        self.people.forget_unseated()
        self.has_deleted = True

    def _entries(self, condition: str, value: int | None, count: int = 1) -> list[Entry]:
        rows = self._sql.execute(
            f"SELECT {COLUMNS} FROM games NOT INDEXED WHERE {condition} ORDER BY id DESC LIMIT ?",
            [value, count],
        )
        return [
            Entry(
                number,
                game,
                started,
                bool(dated),
                evening,
                bool(unsealed),
                self.people.earlier_holders(number),
                *(json.loads(text or "null") for text in texts),
            )
            for number, game, started, dated, evening, unsealed, *texts in rows.fetchall()
        ]

    def _told(self, entry: Entry) -> list[Facts]:
        """Every event that no undo has taken back, with whom it was told to."""
        told: list[Facts] = []
        rows = self._sql.execute(
            "SELECT kept, told FROM steps WHERE game = ? ORDER BY number", [entry.number]
        )
        for kept, added in rows:
            told[kept:] = json.loads(added) if added != "[]" else ()
        return told

    def _shown(self, entry: Entry) -> list[Facts]:
        """Those that may be shown."""
        never_told = GAMES[entry.game].debrief.never_told
        return [
            each
            for each in self._told(entry)
            if each["to"] == "everyone"
            or (entry.unsealed and not never_told(each["event"], entry.options))
        ]

    def _score(self, number: int, in_the_open: bool) -> None:
        """Unless it is in the open, only a win that the public record shows is counted."""
        entry, winners = self.entry(number), None
        if entry.outcome:
            record = self.whole_record(entry) if in_the_open else self.record(entry)
            with logging_faults("Scoring a game"):
                winners = GAMES[entry.game].debrief.winners(record)
        self._sql.executemany(
            "UPDATE seats SET won = ? WHERE game = ? AND seat = ?",
            [
                (None if winners is None else seat in winners, number, seat)
                for seat in range(1, len(entry.names) + 1)
            ],
        )
