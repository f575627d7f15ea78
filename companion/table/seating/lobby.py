"""Taking, leaving, naming and ordering seats.

A seat is meant by its name, since its number can change between a tap and its arrival.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from companion.messages import Seat, msg, who
from companion.script import Refused, WrongMoment
from companion.table.change import Change
from companion.table.cues import Aside, Notice
from companion.table.play.last_game import clear_table
from companion.table.seating.evening import (
    MOST_PEOPLE,
    MOST_SEATS,
    Actor,
    Device,
    Evening,
    Pad,
    Player,
    Token,
)
from companion.table.seating.names import read_name
from companion.table.seating.naming import alike_warning, called, recognised, rename
from companion.table.seating.rotation import turn_given_back, usual_turns
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer


class Lobby:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._before_standing: dict[Pad, Evening] = {}
        """How things stood before each pad left its seat, should that have been a slip."""

    def join(self, name: str, key: object = None) -> tuple[Seat, Token]:
        """Seat a new device. Sent again with the same key, it gives the same seat."""
        with self._writer.change() as (_, change):
            token = self.join_several([name], key)
            return change.now.evening.seats_of(token)[0], token

    def join_several(self, names: Iterable[str], key: object = None) -> Token:
        """Seat several people on one new device."""
        with self._writer.change() as (now, change):
            known = now.evening.device_with(key)
            if known and now.evening.seats_of(known.token):
                return known.token
            self._check_between_games(change)
            if not has_free_seat(now):
                raise WrongMoment(msg("The table is full: it seats {most}.", most=MOST_SEATS))
            device = known or Device.keyed(key)
            change.set(evening=now.evening.with_device(device))
            for name in names:
                self.add(device.token, name)
            return device.token

    def add(self, by: Token, name: str) -> None:
        """One more person, on a device that is already here. With no seat free, on the bench."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            player = admitted(change, Player(read_name(name), by))
            if has_free_seat(now):
                self._reseat(change, [*now.evening.players, player])
            else:
                put_on_bench(change, player)
            if not now.in_game:
                change.set_evening(host=now.evening.host or by)

    def sit(self, pad: Pad, name: str | None = None) -> None:
        """Seat a pad, in the order of the pads' numbers. With no seat free, on the bench."""
        with self._writer.change() as (now, change):
            if now.evening.holders(pad):
                return
            players = list(now.evening.players)
            if has_free_seat(now) and (before := self._just_left(now, pad)):
                (seat,) = before.seats_of(pad)
                players.insert(seat - 1, admitted(change, before.player(seat)))
                self._reseat(change, players)
                if change.now.evening.players == before.players:
                    change.set_evening(reseated=before.reseated)
                return
            higher = (at for at, player in enumerate(players) if (player.pad or 0) > pad.number)
            free = free_name(now.evening, name or now.pad_name(pad.number))
            sitting = admitted(change, Player(free, pad=pad.number))
            if not has_free_seat(now):
                put_on_bench(change, sitting)
                return
            players.insert(next(higher, len(players)), sitting)
            self._reseat(change, players)

    def stand(self, pad: Pad) -> None:
        """Until the next game, sitting down again gives the same seat and name."""
        with self._writer.change() as (now, _):
            for player in now.evening.holders(pad):
                self.remove(pad, player.name)
            if now.evening.seats_of(pad):
                self._before_standing[pad] = now.evening

    def _just_left(self, now: Snapshot, pad: Pad) -> Evening | None:
        before, evening = self._before_standing.pop(pad, None), now.evening
        if not before or before.number != evening.number:
            return None
        left = before.player(before.seats_of(pad)[0])
        same_game = before.game_on_table == evening.game_on_table
        return before if same_game and not (left.token or evening.find(left.name)) else None

    def remove(self, by: Actor, name: str) -> None:
        """The bench can be left at any time, and a seat between games."""
        with self._writer.change() as (now, change):
            evening = now.evening
            leaving = evening.run_by(by, name)
            if leaving in evening.waiting:
                change.set(evening=evening.off_the_bench(leaving))
            else:
                self._check_between_games(change)
                self._reseat(change, (each for each in evening.players if each is not leaving))
                if evening.waiting:
                    chair = Player(leaving.name, pad=leaving.pad, chair=evening.seat_named(name))
                    change.set_evening(vacated=(*evening.vacated, chair))
            screens = [each.own_screen for each in change.now.evening.everyone]
            if evening.host and leaving.token == evening.host and evening.host not in screens:
                self._pass_hosting_on(change)
            change.set(evening=change.now.evening.without_idle(leaving.token))

    def rename(self, by: Actor, name: str, new_name: str) -> None:
        with self._writer.change() as (now, change):
            player = now.evening.run_by(by, name)
            if (new_name := read_name(new_name)) == player.name:
                return
            rename(change, player, new_name)
            if now.in_game and player in now.evening.players:
                seat = now.evening.seat_named(name)
                change.say(
                    Notice(msg("Seat {seat} is now called {name}.", seat=seat, name=who(seat)))
                )

    def seat_regular(self, by: Actor, name: str, regular: str) -> None:
        """A seat that had no name brings tonight's games along. A named one changes hands."""
        with self._writer.change() as (now, change):
            player = now.evening.run_by(by, name)
            if now.is_stock_name(player.name):
                self.rename(by, name, regular)
            else:
                now.evening.seat_named(name)
                self._check_between_games(change)
                returning = called(change, player, read_name(regular))
                returning = replace(
                    returning, first_game=None, chosen_as=None, turns=None, last_turn=0, wish=None
                )
                self._reseat(change, (returning if p is player else p for p in now.evening.players))
            if not now.in_game:
                news = msg(
                    "{name} takes the seat of {old}.", name=read_name(regular), old=player.name
                )
                change.say(Notice(news))
                seated = change.now.evening
                if seated.has_name(regular) and (
                    warning := alike_warning(change.now, seated.seat_named(regular))
                ):
                    change.say(Aside(warning))

    def rename_seat(self, by: Token, seat: int, new_name: str) -> None:
        """By its number, as the view lists it."""
        with self._writer.change() as (now, _):
            if not 1 <= seat <= len(now.players):
                raise Refused(msg("Seats run from 1 to {last}.", last=len(now.players)))
            self.rename(by, now.players[seat - 1].name, new_name)

    def place(self, by: Actor, name: str, seat: int) -> None:
        """Put a player in that seat. Those between move up."""
        with self._writer.for_host(by) as (now, change):
            self._check_between_games(change)
            players = list(now.evening.players)
            moving = players.pop(now.evening.any_seat_named(name) - 1)
            if not 1 <= seat <= len(now.evening.players):
                raise Refused(msg("Seats run from 1 to {last}.", last=len(now.evening.players)))
            players.insert(seat - 1, moving)
            self._reseat(change, players)

    def call_roll(self, by: Actor, on: bool = True) -> None:
        """Have everyone answer in turn, clockwise, to put the seats in that order."""
        with self._writer.for_host(by) as (now, change):
            self._check_between_games(change)
            change.set_seating(roll_call=None)
            if on and now.evening.players:
                clear_table(change)
                change.set_seating(roll_call=())
                change.say(Notice(msg("Roll call. Press in turn, clockwise."), lasting=False))

    def answer_roll(self, by: Actor, name: str) -> None:
        with self._writer.change() as (now, change):
            seat = now.evening.seat_named(now.evening.run_by(by, name).name)
            if now.seating.roll_call is None:
                raise WrongMoment(msg("The roll call is over."))
            if seat in now.seating.roll_call:
                return
            answered = (*now.seating.roll_call, seat)
            change.set_seating(roll_call=answered)
            change.say(Aside(msg("{name}.", name=who(seat))))
            if len(answered) == len(now.evening.people):
                self._reseat(change, map(now.evening.player, answered))
                change.say(Notice(msg("The seats are in order."), lasting=False))

    def _check_between_games(self, change: Change) -> None:
        if change.now.in_game:
            raise WrongMoment(msg("A game is under way. Seats change between games."))

    def _reseat(self, change: Change, players: Iterable[Player]) -> None:
        """A finished game stays on the table, and a roll call goes on with whoever is left."""
        before, in_game_order = change.now.evening.players, change.now.players
        change.set(evening=change.now.evening.with_players(players), notice=None)
        if not change.now.playing or len(change.now.evening.players) > MOST_SEATS:
            change.set(evening=change.now.evening.with_stand_ins())
        change.set_seating(uncovered={})
        after = change.now.evening.players
        if playing := change.now.playing:
            played = list(in_game_order[: playing.setup.players])
            if [player for player in after if player in played] != played:
                change.set_evening(reseated=True)
        if change.now.seating.roll_call is not None:
            answered = (before[seat - 1] for seat in change.now.seating.roll_call)
            seats = tuple(after.index(player) + 1 for player in answered if player in after)
            change.set_seating(
                roll_call=seats if len(seats) < len(change.now.evening.people) else None
            )

    def _pass_hosting_on(self, change: Change) -> None:
        evening = change.now.evening
        heir = next((each for each in evening.everyone if each.own_screen), None)
        change.set_evening(host=heir.token if heir else None)
        if heir:
            change.say(Notice(msg("{name} is now the host.", name=evening.mention(heir))))


def has_free_seat(now: Snapshot) -> bool:
    return not now.in_game and len(now.evening.people) < MOST_SEATS


def free_name(evening: Evening, wanted: str) -> str:
    names = (wanted if n == 1 else f"{wanted} ({n})" for n in count(1))
    return next(name for name in names if not evening.find(name))


def admitted(change: Change, player: Player) -> Player:
    """Refused if the evening is full. A chair or a pad that they take is no longer vacant."""
    evening = change.now.evening
    if len(evening.present) >= MOST_PEOPLE:
        raise WrongMoment(msg("The bench is full: an evening holds {most}.", most=MOST_PEOPLE))
    vacant = (
        each
        for each in evening.vacated
        if each.name != player.name and not (each.pad and each.pad == player.pad)
    )
    change.set_evening(vacated=tuple(vacant))
    return recognised(change, player) if player.emblem is None else player


def put_on_bench(change: Change, player: Player) -> None:
    evening = change.now.evening
    if change.now.in_game and player.turns is None:
        # Watching this game counts as a wait.
        player = replace(player, turns=usual_turns(turn_given_back(evening)))
    evening = replace(evening, waiting=(*evening.waiting, player))
    change.set(evening=evening.with_players(evening.players))
