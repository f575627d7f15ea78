"""Taking, leaving, naming and ordering seats.

A seat is meant by its name, since its number can change between a tap and its arrival.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from companion.script import Refused, Seat, WrongMoment, who
from companion.table.state.cues import Aside, Notice
from companion.table.state.evening import MOST_SEATS, Actor, Device, Pad, Player, Token
from companion.table.state.names import read_name
from companion.table.writer import Writer


class Lobby:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def join(self, name: object, key: object = None) -> tuple[Seat, Token]:
        """Seat a new device. Sent again with the same key, it gives the same seat."""
        with self._writer.change():
            token = self.join_together([name], key)
            return self._writer.now.evening.seats_of(token)[0], token

    def join_together(self, names: Iterable[object], key: object = None) -> Token:
        """Seat several people on one new device."""
        with self._writer.change() as now:
            known = now.evening.device_with(key)
            if known and now.evening.seats_of(known.token):
                return known.token
            self._check_room()
            device = known or Device.keyed(key)
            self._writer.set(evening=now.evening.with_device(device))
            for name in names:
                self.add(device.token, name)
            return device.token

    def add(self, by: Token, name: object) -> None:
        """One more seat, on a device that is already here."""
        with self._writer.change() as now:
            now.evening.check_known(by)
            self._check_room()
            self._reseat([*now.evening.players, Player(read_name(name), by)])
            self._writer.set_evening(host=now.evening.host or by)

    def sit(self, pad: Pad, name: str | None = None) -> None:
        """Seat a pad, in the order of the pads' numbers."""
        with self._writer.change() as now:
            if now.evening.seats_of(pad):
                return
            self._check_room()
            players = list(now.evening.players)
            higher = (at for at, player in enumerate(players) if (player.pad or 0) > pad.number)
            wanted = name or f"Pad {pad.number}"
            names = (wanted if n == 1 else f"{wanted} ({n})" for n in count(1))
            free = next(name for name in names if not now.evening.has_name(name))
            players.insert(next(higher, len(players)), Player(free, pad=pad.number))
            self._reseat(players)

    def stand(self, pad: Pad) -> None:
        with self._writer.change() as now:
            for seat in now.evening.seats_of(pad):
                self.remove(pad, now.evening.player(seat).name)

    def remove(self, by: Actor, name: object) -> None:
        with self._writer.change() as now:
            leaving = now.evening.player(now.evening.seat_run_by(by, name))
            self._check_between_games()
            self._reseat(player for player in now.evening.players if player is not leaving)
            self._writer.set(evening=self._writer.now.evening.without_idle(leaving.token))

    def rename(self, by: Actor, name: object, new_name: object) -> None:
        with self._writer.change() as now:
            seat = now.evening.seat_run_by(by, name)
            if (new_name := read_name(new_name)) == name:
                return
            self._writer.set(evening=now.evening.with_player(seat, name=new_name, spoken=None))
            if now.in_game:
                self._writer.say(Notice(f"Seat {seat} is now called {who(seat)}."))

    def place(self, by: Actor, name: object, seat: object) -> None:
        """Put a player in that seat. Those between move up."""
        with self._writer.change() as now:
            now.evening.check_host(by)
            self._check_between_games()
            players = list(now.evening.players)
            moving = players.pop(now.evening.seat_named(name) - 1)
            if type(seat) is not int or not 1 <= seat <= len(now.evening.players):
                raise Refused(f"Seats run from 1 to {len(now.evening.players)}.")
            players.insert(seat - 1, moving)
            self._reseat(players)

    def call_roll(self, by: Actor, calling: bool = True) -> None:
        """Have everyone answer in turn, clockwise, to put the seats in that order."""
        with self._writer.change() as now:
            now.evening.check_host(by)
            self._check_between_games()
            self._reseat(now.evening.players)
            if calling and now.evening.players:
                self._writer.set(roll_call=())
                self._writer.say(Notice("Roll call. Press in turn, clockwise.", lasting=False))

    def answer_roll(self, by: Actor, name: object) -> None:
        with self._writer.change() as now:
            seat = now.evening.seat_run_by(by, name)
            if now.roll_call is None:
                raise WrongMoment("The roll call is over.")
            if seat in now.roll_call:
                return
            called = (*now.roll_call, seat)
            self._writer.set(roll_call=called)
            self._writer.say(Aside(f"{who(seat)}."))
            if len(called) == len(now.evening.players):
                self._reseat(map(now.evening.player, called))
                self._writer.say(Notice("The seats are in order.", lasting=False))

    def _check_between_games(self) -> None:
        if self._writer.now.in_game:
            raise WrongMoment("A game is under way. Seats change between games.")

    def _check_room(self) -> None:
        self._check_between_games()
        if len(self._writer.now.evening.players) >= MOST_SEATS:
            raise WrongMoment(f"The table is full: it seats {MOST_SEATS}.")

    def _reseat(self, players: Iterable[Player]) -> None:
        """Whatever went by the old seat numbers ends now, a finished game included."""
        evening = replace(self._writer.now.evening.with_players(players), game_on_table=None)
        self._writer.set(evening=evening, playing=None, roll_call=None, uncovered={}, notice="")
