"""Wins and losses, worked out from the games' records."""

import sqlite3
from itertools import groupby

from msgspec import Struct

from companion.table.play.standings import Result


class Score(Struct, frozen=True):
    name: str
    played: int
    won: int


class Scores(Struct, frozen=True):
    sides: list[Score]
    players: list[Score]


class Tallies:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def scores(self, evening: int | None, without: int | None) -> Scores:
        """Of one evening, or of all."""
        values = {"evening": evening, "without": without}
        games = "id IN (SELECT id FROM games WHERE evening = :evening)" if evening else "true"
        sides = self._sql.execute(
            "SELECT json_extract(outcome, '$.winner') AS winner, count(*), count(*) FROM games"
            f" WHERE {games} AND id IS NOT :without AND typeof(winner) = 'text'"
            " GROUP BY winner ORDER BY 2 DESC, winner",
            values,
        )
        players = self._sql.execute(
            "SELECT (SELECT name FROM people WHERE id = person), count(*), sum(won)"
            " FROM (SELECT game AS id, person, won FROM seats)"
            f" WHERE {games} AND id IS NOT :without AND person NOTNULL AND won NOTNULL"
            " GROUP BY person ORDER BY 3 DESC, 2, 1",
            values,
        )
        return Scores([Score(*row) for row in sides], [Score(*row) for row in players])

    def results(self, game: str, evening: int, without: int | None, most: int = -1) -> list[Result]:
        """Of one kind of game, newest first."""
        rows = self._sql.execute(
            "SELECT latest.id, evening = ?, json_extract(outcome, '$.winner'), size, name, won"
            " FROM (SELECT id, evening, outcome, json_array_length(names) AS size"
            " FROM games NOT INDEXED WHERE game = ?"
            " AND id IS NOT ? AND outcome NOTNULL ORDER BY id DESC LIMIT ?) AS latest"
            " LEFT JOIN seats ON game = latest.id AND won NOTNULL"
            " LEFT JOIN people ON people.id = person ORDER BY latest.id DESC",
            [evening, game, without, most],
        )
        return [
            Result(
                bool(tonight), winner, {name: bool(won) for *_, name, won in seats if name}, size
            )
            for (_, tonight, winner, size), seats in groupby(rows, key=lambda row: row[:4])
        ]
