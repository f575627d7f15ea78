"""What players give beside their answers: claims, which are public, and suspects, which are not."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256

from companion.messages import Seat
from companion.script import Claim
from companion.table.seating.evening import Token

Marker = Seat | Token
"""A seat, or a watcher by their token."""


class StoredTalk:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def claims(self, game: int) -> tuple[Claim, ...]:
        rows = self._sql.execute(
            "SELECT seat, look, said, events_before FROM claims WHERE game = ? ORDER BY number",
            [game],
        )
        return tuple(Claim(*row) for row in rows)

    def add_claim(self, game: int, claim: Claim) -> None:
        self._sql.execute(
            "INSERT INTO claims SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5"
            " FROM claims WHERE game = ?1",
            [game, claim.seat, claim.look, claim.said, claim.after],
        )

    def rewind_claims(self, game: int, events: int) -> None:
        """What has been said stays said after an undo, and comes before whatever happens next."""
        self._sql.execute(
            "UPDATE claims SET events_before = ?2 WHERE game = ?1 AND events_before > ?2",
            [game, events],
        )

    def suspects(self, game: int, marker: Marker) -> frozenset[Seat]:
        rows = self._sql.execute(
            "SELECT suspect FROM suspects WHERE game = ? AND seat = ? AND watcher = ?",
            [game, *columns_of(marker)],
        )
        return frozenset(suspect for (suspect,) in rows)

    def seats_suspects(self, game: int) -> dict[Seat, frozenset[Seat]]:
        rows = self._sql.execute(
            "SELECT DISTINCT seat FROM suspects WHERE game = ? AND seat", [game]
        )
        return {seat: self.suspects(game, seat) for (seat,) in rows.fetchall()}

    def mark(self, game: int, marker: Marker, suspects: Iterable[Seat]) -> None:
        """In place of the earlier marks. A seat's mark on itself is left out."""
        key = game, *columns_of(marker)
        self._sql.execute("DELETE FROM suspects WHERE game = ? AND seat = ? AND watcher = ?", key)
        self._sql.executemany(
            "INSERT INTO suspects VALUES (?, ?, ?, ?)",
            [(*key, suspect) for suspect in set(suspects) - {marker}],
        )

    def hand_over(self, game: int, seat: Seat, watcher: Token | None) -> None:
        """The leaver's marks go, and those that the newcomer made as a watcher replace them."""
        self.mark(game, seat, self.suspects(game, watcher) if watcher else ())
        if watcher:
            self.mark(game, watcher, ())


def columns_of(marker: Marker) -> tuple[Seat, str]:
    """How a marker is stored. A watcher's token is never written as it is."""
    return (
        (marker, "") if isinstance(marker, int) else (0, sha256(marker.encode()).hexdigest()[:32])
    )
