"""Each game's steps: written one at a time, and read back for a replay."""

import json
import re
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, Self
from zlib import crc32

from msgspec import Struct

from companion.match.referee import Move, Rewind, Setup, Step
from companion.match.run import Told
from companion.messages import Seat, msg
from companion.script import Facts, Refused, WrongMoment
from companion.table.seating.evening import Actor, Evening, Token
from companion.table.storage.packing import packed
from companion.table.storage.people import People

HIGHEST_SERIAL = 2**53
PROMPT_ID = re.compile(r"([0-9]{1,18})\.[0-9]+\.[0-9]+")
"""It begins with its game's number."""


def device_mark(by: Actor) -> str:
    return f"{crc32(str(by).encode()):x}"


class Serial(NamedTuple):
    """Tells a changed answer from an old one that arrives late."""

    sender: str
    """The prompt and the device, for each device counts in its own way. It holds no token."""
    number: int | None

    @classmethod
    def read(cls, by: Actor, prompt_id: str, serial: int | None) -> Self:
        if serial is None or 0 <= serial <= HIGHEST_SERIAL:
            return cls(f"{prompt_id} {device_mark(by)}", serial)
        raise Refused(
            msg("The serial must be a whole number from 0 to {most}.", most=HIGHEST_SERIAL)
        )

    def repeats(self, last: int | None) -> bool:
        """Whether this is the sender's last answer again. An older one is refused."""
        if last is not None and (self.number is None or self.number < last):
            raise WrongMoment(msg("A newer answer from this device has already been taken."))
        return last is not None and self.number == last


class StoredGame(Struct, frozen=True):
    game: str
    version: int
    options: Facts
    players: int
    woke_at: int
    """How many steps the game had when its night was last heard to the end."""
    steps: list[Step]


class Steps:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def add_game(self, setup: Setup, evening: Evening, date: float | None) -> int:
        """Returns the game's number, which is never given again."""
        ((number,),) = self._sql.execute(
            "INSERT INTO games (game, version, options, names, evening, started, dated)"
            " VALUES (?, ?, ?, '[]', ?, ?, ?) RETURNING id",
            [
                setup.game.name,
                setup.game.version,
                packed(setup.options),
                evening.number,
                int(time.time() if date is None else date),
                date is not None,
            ],
        ).fetchall()
        People(self._sql).seat(number, evening.players)
        return int(number)

    def add_step(self, game: int, number: int, step: Step, serial: Serial | None = None) -> None:
        told = [{"to": each.to, "event": each.event} for each in step.told]
        details = *map(packed, (step.value, step.chance, told)), *(serial or (None, None))
        self._sql.execute(
            "REPLACE INTO steps"
            " (game, number, move, request, seat, kept, value, chance, told, sender, serial)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [game, number, step.move.value, step.request, step.seat, step.kept, *details],
        )
        if rewind := step.rewind:
            self._sql.execute(
                "REPLACE INTO rewinds VALUES (?, ?, ?, ?, ?)",
                [game, number, rewind.back_to, rewind.turn, packed(rewind.asked)],
            )

    def last_serial(self, game: int, sender: str) -> int | None:
        serial: int | None = self._sql.execute(
            "SELECT max(serial) FROM steps WHERE game = ? AND sender = ?", [game, sender]
        ).fetchone()[0]
        return serial

    def sole_seats(self, game: int, request: str, among: Iterable[Token]) -> dict[Token, Seat]:
        """The devices that gave all of one seat's answers to that prompt, and no other seat's."""
        pairs = self._sql.execute(
            "SELECT DISTINCT substr(sender, instr(sender, ' ') + 1), seat FROM steps"
            " WHERE game = ? AND request = ? AND seat",
            [game, request],
        ).fetchall()
        uses, tokens = Counter(chain(*pairs)), {device_mark(token): token for token in among}
        return {
            tokens[mark]: seat
            for mark, seat in pairs
            if mark in tokens and uses[mark] == uses[seat] == 1
        }

    def serial_that_counted(self, by: Actor, prompt_id: str) -> int | None:
        """None unless the last answer to that prompt came from this device, with a serial."""
        if not (found := PROMPT_ID.fullmatch(prompt_id)):
            return None
        last = self._sql.execute(
            "SELECT sender, serial FROM steps WHERE game = ? AND sender GLOB ?"
            " ORDER BY number DESC LIMIT 1",
            [int(found[1]), f"{prompt_id} *"],
        ).fetchone()
        return last[1] if last and last[0] == Serial.read(by, prompt_id, None).sender else None

    def end_night(self, game: int) -> None:
        self._sql.execute(
            "UPDATE games SET woke_at = (SELECT count(*) FROM steps WHERE steps.game = games.id)"
            " WHERE id = ?",
            [game],
        )

    def game(self, number: int) -> StoredGame:
        game, version, options, names, woke_at = self._sql.execute(
            "SELECT game, version, options, names, woke_at FROM games WHERE id = ?", [number]
        ).fetchone()
        rows = self._sql.execute(
            "SELECT move, request, seat, value, chance, kept, told FROM steps"
            " WHERE game = ? ORDER BY number",
            [number],
        )
        steps = list(map(read_step, rows))
        for at, back_to, turn, asked in self._sql.execute(
            "SELECT number, back_to, turn, asked FROM rewinds WHERE game = ?", [number]
        ).fetchall():
            counts = {int(seat): count for seat, count in json.loads(asked).items()}
            steps[at] = replace(steps[at], rewind=Rewind(back_to, turn, counts))
        return StoredGame(
            game, version, json.loads(options), len(json.loads(names)), woke_at, steps
        )


def read_step(row: tuple[Any, ...]) -> Step:
    move, request, seat, value, chance, kept, told = row
    events = [Told(each["to"], each["event"]) for each in json.loads(told)]
    return Step(Move(move), request, seat, json.loads(value), json.loads(chance), kept, events)
