"""Wins and losses, counted from the results that the archive keeps."""

import sqlite3
from dataclasses import dataclass
from itertools import groupby

from companion.table.state.standings import Result


@dataclass(frozen=True)
class Score:
    name: str
    played: int
    won: int


@dataclass(frozen=True)
class Scores:
    sides: list[Score]
    players: list[Score]


class Tallies:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def scores(self, since: int | None, without: int | None) -> Scores:
        """From one game on, or of all."""
        counted = "SELECT kind, name, played, won FROM totals"
        if since:
            counted = "SELECT kind, name, 1 AS played, won FROM results WHERE game >= :since"
        rows = self._sql.execute(
            f"SELECT kind, name, sum(played), sum(won) FROM ({counted}"
            " UNION ALL SELECT kind, name, -1, -won FROM results WHERE game = :without"
            " AND game >= coalesce(:since, 0))"
            " GROUP BY kind, name HAVING sum(played) > 0 ORDER BY 4 DESC, 3, name",
            {"since": since, "without": without},
        )
        found: dict[str, list[Score]] = {"side": [], "player": []}
        for kind, *score in rows:
            found[kind].append(Score(*score))
        return Scores(found["side"], found["player"])

    def results(self, game: str, tonight: int, without: int | None, most: int = -1) -> list[Result]:
        """Of one kind of game, newest first. `tonight` is the number of tonight's first."""
        rows = self._sql.execute(
            "SELECT id, kind, name, won FROM (SELECT id FROM games WHERE game = ? AND id IS NOT ?"
            " AND outcome IS NOT NULL ORDER BY id DESC LIMIT ?)"
            " JOIN results ON results.game = id ORDER BY id DESC",
            [game, without, most],
        )
        results = []
        for number, group in groupby(rows, key=lambda row: row[0]):
            found = list(group)
            winner = next((name for _, kind, name, _ in found if kind == "side"), "")
            won = {name: bool(won) for _, kind, name, won in found if kind == "player"}
            results.append(Result(number >= tonight, winner, won))
        return results
