"""Taking, leaving, naming and ordering seats.

A seat is meant by its name, since its number can change between a tap and its arrival.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from companion.messages import msg
from companion.script import Refused, Seat, WrongMoment, who
from companion.table.change import Change
from companion.table.state.cues import Aside, Notice
from companion.table.state.evening import MOST_SEATS, Actor, Device, Pad, Player, Token
from companion.table.state.names import read_name
from companion.table.writer import Writer


class Lobby:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def join(self, name: object, key: object = None) -> tuple[Seat, Token]:
        """Seat a new device. Sent again with the same key, it gives the same seat."""
        with self._writer.change() as (_, change):
            token = self.join_together([name], key)
            return change.now.evening.seats_of(token)[0], token

    def join_together(self, names: Iterable[object], key: object = None) -> Token:
        """Seat several people on one new device."""
        with self._writer.change() as (now, change):
            known = now.evening.device_with(key)
            if known and now.evening.seats_of(known.token):
                return known.token
            self._check_room(change)
            device = known or Device.keyed(key)
            change.set(evening=now.evening.with_device(device))
            for name in names:
                self.add(device.token, name)
            return device.token

    def add(self, by: Token, name: object) -> None:
        """One more seat, on a device that is already here."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            self._check_room(change)
            self._reseat(change, [*now.evening.players, Player(read_name(name), by)])
            change.set_evening(host=now.evening.host or by)

    def sit(self, pad: Pad, name: str | None = None) -> None:
        """Seat a pad, in the order of the pads' numbers."""
        with self._writer.change() as (now, change):
            if now.evening.seats_of(pad):
                return
            self._check_room(change)
            players = list(now.evening.players)
            higher = (at for at, player in enumerate(players) if (player.pad or 0) > pad.number)
            wanted = name or now.language.render(msg("Pad {number}", number=pad.number))
            names = (wanted if n == 1 else f"{wanted} ({n})" for n in count(1))
            free = next(name for name in names if not now.evening.has_name(name))
            players.insert(next(higher, len(players)), Player(free, pad=pad.number))
            self._reseat(change, players)

    def stand(self, pad: Pad) -> None:
        with self._writer.change() as (now, _):
            for seat in now.evening.seats_of(pad):
                self.remove(pad, now.evening.player(seat).name)

    def remove(self, by: Actor, name: object) -> None:
        with self._writer.change() as (now, change):
            leaving = now.evening.player(now.evening.seat_run_by(by, name))
            self._check_between_games(change)
            self._reseat(
                change, (player for player in now.evening.players if player is not leaving)
            )
            change.set(evening=change.now.evening.without_idle(leaving.token))

    def rename(self, by: Actor, name: object, new_name: object) -> None:
        with self._writer.change() as (now, change):
            seat = now.evening.seat_run_by(by, name)
            if (new_name := read_name(new_name)) == name:
                return
            change.set(evening=now.evening.with_player(seat, name=new_name, spoken=None))
            if now.in_game:
                change.say(
                    Notice(msg("Seat {seat} is now called {name}.", seat=seat, name=who(seat)))
                )

    def place(self, by: Actor, name: object, seat: object) -> None:
        """Put a player in that seat. Those between move up."""
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            self._check_between_games(change)
            players = list(now.evening.players)
            moving = players.pop(now.evening.seat_named(name) - 1)
            if type(seat) is not int or not 1 <= seat <= len(now.evening.players):
                raise Refused(msg("Seats run from 1 to {last}.", last=len(now.evening.players)))
            players.insert(seat - 1, moving)
            self._reseat(change, players)

    def call_roll(self, by: Actor, calling: bool = True) -> None:
        """Have everyone answer in turn, clockwise, to put the seats in that order."""
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            self._check_between_games(change)
            self._reseat(change, now.evening.players)
            if calling and now.evening.players:
                change.set(roll_call=())
                change.say(Notice(msg("Roll call. Press in turn, clockwise."), lasting=False))

    def answer_roll(self, by: Actor, name: object) -> None:
        with self._writer.change() as (now, change):
            seat = now.evening.seat_run_by(by, name)
            if now.roll_call is None:
                raise WrongMoment(msg("The roll call is over."))
            if seat in now.roll_call:
                return
            called = (*now.roll_call, seat)
            change.set(roll_call=called)
            change.say(Aside(msg("{name}.", name=who(seat))))
            if len(called) == len(now.evening.players):
                self._reseat(change, map(now.evening.player, called))
                change.say(Notice(msg("The seats are in order."), lasting=False))

    def _check_between_games(self, change: Change) -> None:
        if change.now.in_game:
            raise WrongMoment(msg("A game is under way. Seats change between games."))

    def _check_room(self, change: Change) -> None:
        self._check_between_games(change)
        if len(change.now.evening.players) >= MOST_SEATS:
            raise WrongMoment(msg("The table is full: it seats {most}.", most=MOST_SEATS))

    def _reseat(self, change: Change, players: Iterable[Player]) -> None:
        """Whatever went by the old seat numbers ends now, a finished game included."""
        evening = replace(change.now.evening.with_players(players), game_on_table=None)
        change.set(evening=evening, playing=None, roll_call=None, uncovered={}, notice=None)
