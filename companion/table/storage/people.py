"""People, and which of them sat in each seat of each game. A person is made by their first game.

`games.names` follows every change here, so that seats which are lost to damage can be remade.
A stand-in's seat has no person, so it is in no score. Only `games.names` says who it was.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.messages import Seat, msg
from companion.script import Refused
from companion.table.seating.evening import Player
from companion.table.seating.names import STAND_INS, name_key
from companion.table.storage.packing import packed


class Person(NamedTuple):
    id: int
    name: str
    spoken: str | None
    emblem: int | None


class People:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def everyone(self) -> list[Person]:
        """Whoever played last comes first."""
        rows = self._sql.execute(
            "SELECT id, name, spoken, emblem FROM people"
            " ORDER BY (SELECT max(game) FROM seats WHERE person = id) DESC, id"
        )
        return list(map(Person._make, rows))

    def named(self, name: str) -> Person | None:
        rows = self._sql.execute("SELECT id, name, spoken, emblem FROM people").fetchall()
        return next((Person(*row) for row in rows if name_key(row[1]) == name_key(name)), None)

    def games_of(self, person: int) -> set[int]:
        """A person's games, including any that they left early."""
        rows = self._sql.execute(
            "SELECT game FROM seats WHERE person = :id"
            " UNION SELECT game FROM handovers WHERE person = :id",
            {"id": person},
        )
        return {game for (game,) in rows}

    def earlier_holders(self, game: int) -> dict[Seat, list[str]]:
        found: dict[Seat, list[str]] = {}
        for seat, name in self._sql.execute(
            "SELECT seat, name FROM handovers JOIN people ON people.id = person"
            " WHERE game = ? ORDER BY handovers.id",
            [game],
        ):
            found.setdefault(seat, []).append(name)
        return found

    def seat(self, game: int, players: Sequence[Player]) -> None:
        for seat, player in enumerate(players, 1):
            self._sql.execute(
                "REPLACE INTO seats VALUES (?, ?, ?, NULL)", [game, seat, self._id_of(player)]
            )
        self._copy_names([game], dict(enumerate((player.name for player in players), 1)))

    def seat_again(self, game: int, names: Sequence[str]) -> None:
        """By the game's names, wherever damage has taken a seat or its person."""
        known = self._sql.execute(
            "SELECT seat FROM seats JOIN people ON id = person WHERE game = ?", [game]
        ).fetchall()
        for seat, name in enumerate(names, 1):
            if (seat,) not in known:
                person = None if name == nameless(seat) else self._id_of(Player(name))
                self._sql.execute(
                    "INSERT INTO seats VALUES (?, ?, ?, NULL)"
                    " ON CONFLICT DO UPDATE SET person = excluded.person",
                    [game, seat, person],
                )

    def hand_over(self, game: int, seat: Seat, arriving: Player) -> None:
        self._sql.execute(
            "INSERT INTO handovers SELECT NULL, game, seat, person FROM seats"
            " WHERE game = ? AND seat = ? AND person NOTNULL",
            [game, seat],
        )
        self._sql.execute(
            "UPDATE seats SET person = ? WHERE game = ? AND seat = ?",
            [self._id_of(arriving), game, seat],
        )
        self._copy_names([game], {seat: arriving.name})

    def rename_seat(self, player: Player, name: str, evening: int) -> None:
        """What has been played from that seat this evening goes to whoever has the new name."""
        if not (person := self.named(player.name)):
            return
        rows = self._sql.execute(
            "SELECT id FROM seats JOIN games ON id = seats.game"
            " WHERE person = ? AND id >= ? AND evening = ?",
            [person.id, player.first_game, evening],
        )
        games, other = {game for (game,) in rows}, self.named(name)
        if other in (None, person) and games == self.games_of(person.id):
            self.respell(person, name)
        elif games and other != person:
            if other and games & self.games_of(other.id):
                raise Refused(
                    msg("Another {name} has played tonight: add an initial.", name=other.name)
                )
            self._sql.executemany(
                "UPDATE seats SET person = ? WHERE person = ? AND game = ?",
                [(self._id_of(Player(name)), person.id, game) for game in games],
            )
            self._copy_names(games)
            self.forget_unseated()

    def respell(self, person: Person, name: str) -> None:
        """A spelling for the narrator goes with the name that it was for."""
        spoken = person.spoken if name_key(name) == name_key(person.name) else None
        self._sql.execute(
            "UPDATE people SET name = ?, spoken = ? WHERE id = ?", [name, spoken, person.id]
        )
        self._copy_names(self.games_of(person.id))

    def set_spoken(self, name: str, spoken: str | None) -> None:
        if person := self.named(name):
            self._sql.execute("UPDATE people SET spoken = ? WHERE id = ?", [spoken, person.id])

    def merge(self, person: Person, into: Person) -> None:
        for table in ("seats", "handovers"):
            self._sql.execute(
                f"UPDATE {table} SET person = ? WHERE person = ?", [into.id, person.id]
            )
        self.forget_unseated()
        self._copy_names(self.games_of(into.id))

    def remove(self, person: Person) -> None:
        """Their games stay, with a number in place of their name."""
        games = self.games_of(person.id)
        self._sql.execute("DELETE FROM people WHERE id = ?", [person.id])
        self._sql.executemany(
            "UPDATE games SET former_names = NULL WHERE id = ?", [[game] for game in games]
        )
        self._copy_names(games)

    def forget_unseated(self) -> None:
        self._sql.execute(
            "DELETE FROM people WHERE NOT EXISTS (SELECT 1 FROM seats WHERE person = people.id)"
            " AND id NOT IN (SELECT person FROM handovers)"
        )

    def _id_of(self, player: Player) -> int | None:
        """Someone who is known keeps their spelling, however it was typed tonight."""
        if player.name in STAND_INS:
            return None
        if person := self.named(player.name):
            if person.emblem is None:
                self._sql.execute(
                    "UPDATE people SET emblem = ? WHERE id = ?", [player.emblem, person.id]
                )
            return person.id
        added = self._sql.execute(
            "INSERT INTO people VALUES (NULL, ?, ?, ?)", [player.name, player.spoken, player.emblem]
        )
        assert added.lastrowid
        return added.lastrowid

    def _copy_names(self, games: Iterable[int], seated: Mapping[Seat, str] = {}) -> None:
        """`seated` has the names of any who have just sat down."""
        for game in games:
            ((kept,),) = self._sql.execute("SELECT names FROM games WHERE id = ?", [game])
            known = {**dict(enumerate(json.loads(kept), 1)), **seated}
            stand_ins = {seat: name for seat, name in known.items() if name in STAND_INS}
            rows = self._sql.execute(
                "SELECT seat, name FROM seats LEFT JOIN people ON id = person"
                " WHERE game = ? ORDER BY seat",
                [game],
            )
            names = [name or stand_ins.get(seat) or nameless(seat) for seat, name in rows]
            self._sql.execute("UPDATE games SET names = ? WHERE id = ?", [packed(names), game])


def nameless(seat: Seat) -> str:
    return f"#{seat}"
