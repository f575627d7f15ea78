"""Who played which game. A person outlasts a rename, and is known again whatever the case.

`results` lists each under their present name, which is how 0.1.0 reads them too.
"""

import json
import sqlite3
from collections.abc import Sequence

from companion.messages import msg
from companion.script import Refused
from companion.table.state.names import likeness


class People:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def seat(self, game: int, names: Sequence[str]) -> None:
        self._sql.executemany(
            "REPLACE INTO seats VALUES (?, ?, ?)",
            [(game, seat, self._person(name)) for seat, name in enumerate(names, 1)],
        )

    def adopt_games(self) -> None:
        """Find the people in games that a release without them has stored."""
        games = self._sql.execute(
            "SELECT id, names FROM games WHERE id > (SELECT coalesce(max(game), 0) FROM seats)"
            " ORDER BY id"
        ).fetchall()
        for game, names in games:
            self.seat(game, json.loads(names))
        if games:
            spellings = self._sql.execute("SELECT name FROM totals WHERE kind = 'player'")
            for (spelling,) in spellings.fetchall():
                if found := self._find(spelling):
                    self._move_results(spelling, found[1])

    def names_in(self, game: int) -> list[str]:
        """What its players are called now, seat by seat. Empty if it has not been adopted."""
        rows = self._sql.execute(
            "SELECT name FROM seats JOIN people ON id = person WHERE game = ? ORDER BY seat", [game]
        )
        return [name for (name,) in rows]

    def latest(self, most: int) -> list[str]:
        """Whoever played last comes first."""
        rows = self._sql.execute(
            "SELECT name FROM people"
            " ORDER BY (SELECT max(game) FROM seats WHERE person = id) DESC, id LIMIT ?",
            [most],
        )
        return [name for (name,) in rows]

    def rename(self, old: str, new: str, since: int) -> None:
        """The record follows. Into a name that has one of its own, only games from `since` do."""
        person, other = self._find(old), self._find(new)
        if person and other and other != person:
            self._hand_over(person, other, since)
            self._call(other, new)
        elif person:
            self._call(person, new)

    def forget_unseated(self) -> None:
        self._sql.execute("DELETE FROM people WHERE id NOT IN (SELECT person FROM seats)")

    def _find(self, name: str) -> tuple[int, str] | None:
        found: tuple[int, str] | None = self._sql.execute(
            "SELECT id, name FROM people WHERE likeness = ?", [likeness(name)]
        ).fetchone()
        return found

    def _person(self, name: str) -> int:
        if person := self._find(name):
            self._call(person, name)
            return person[0]
        added = self._sql.execute("INSERT INTO people VALUES (NULL, ?, ?)", [name, likeness(name)])
        assert added.lastrowid
        return added.lastrowid

    def _call(self, person: tuple[int, str], name: str) -> None:
        if name != person[1]:
            self._sql.execute(
                "UPDATE people SET name = ?, likeness = ? WHERE id = ?",
                [name, likeness(name), person[0]],
            )
            self._move_results(person[1], name)

    def _hand_over(self, person: tuple[int, str], other: tuple[int, str], since: int) -> None:
        together = self._sql.execute(
            "SELECT 1 FROM seats WHERE person IN (?, ?) AND game >= ?"
            " GROUP BY game HAVING count(*) > 1",
            [person[0], other[0], since],
        ).fetchall()
        if together:
            raise Refused(msg("Another {name} has played tonight: add an initial.", name=other[1]))
        self._sql.execute(
            "UPDATE seats SET person = ? WHERE person = ? AND game >= ?",
            [other[0], person[0], since],
        )
        self._move_results(person[1], other[1], since)
        self.forget_unseated()

    def _move_results(self, old: str, new: str, since: int = 0) -> None:
        """By adding and removing rows, since that is what keeps the totals."""
        if old != new:
            rows = "FROM results WHERE kind = 'player' AND name = :old AND game >= :since"
            names = {"old": old, "new": new, "since": since}
            self._sql.execute(f"INSERT INTO results SELECT game, kind, :new, won {rows}", names)
            self._sql.execute(f"DELETE {rows}", names)
