"""Those who arrive during a game: dealt into the next, or handed the seat of someone who leaves."""

from dataclasses import replace

from companion.messages import Seat, msg, sentences, who
from companion.script import Refused, WrongMoment
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.play.presenter import Presenter
from companion.table.seating.evening import MOST_SEATS, Actor, Device, Pad, Player, Token
from companion.table.seating.lobby import Lobby
from companion.table.seating.names import name_key, read_name
from companion.table.seating.naming import recognised
from companion.table.writer import Writer

MOST_WAITING = 5


class Latecomers:
    def __init__(self, writer: Writer, lobby: Lobby, presenter: Presenter) -> None:
        self._writer = writer
        self._lobby = lobby
        self._presenter = presenter

    def deal_in_next(self, by: Actor, name: str) -> None:
        """Between games, that is at once. At a full table, it is when a seat comes free."""
        with self._writer.change() as (now, change):
            evening = now.evening
            evening.check_known(by)
            if evening.seats_of(by):
                return
            if not now.in_game and isinstance(by, str):
                self._lobby.add(by, name)
                return
            add_waiting(change, by, name)

    def join_or_wait(self, name: str, key: object = None) -> tuple[Seat | None, Token]:
        """A new device takes a seat or, in mid-game or at a full table, waits for one."""
        with self._writer.change() as (now, change):
            evening = now.evening
            device = evening.device_with(key) or Device.keyed(key)
            if evening.seats_of(device.token) or not (
                now.in_game or len(evening.players) >= MOST_SEATS
            ):
                return self._lobby.join(name, key)
            change.set(evening=evening.with_device(device))
            add_waiting(change, device.token, name)
            return None, device.token

    def withdraw(self, by: Actor, name: str) -> None:
        """For the latecomer, or the host."""
        with self._writer.change() as (now, change):
            late = waiting_called(change, name)
            if not late.answers_on(by):
                now.evening.check_host(by)
            change.set_evening(waiting=tuple(p for p in now.evening.waiting if p is not late))

    def hand_seat(self, by: Actor, leaving: str, arriving: str) -> None:
        """With its role and its secrets. The game then counts in the newcomer's record."""
        with self._writer.for_host(by) as (now, change):
            evening = now.evening
            if not (now.playing and now.in_game) or now.night:
                raise WrongMoment(msg("A seat can be handed on during a game, but not at night."))
            seat, late = evening.seat_named(leaving), waiting_called(change, arriving)
            if now.needs_screens and not late.token:
                raise Refused(msg("This game has secrets that a pad cannot show."))
            self._presenter.end_glimpse(change)
            old, late = evening.player(seat), replace(late, first_game=now.playing.setup.number)
            evening = evening.with_players(late if p is old else p for p in evening.players)
            if old.token and old.token == evening.host and not evening.seats_of(old.token):
                heir = late.token or next((p.token for p in evening.players if p.token), None)
                evening = replace(evening, host=heir)
            change.set(evening=evening.without_idle(old.token))
            change.set_seating(uncovered={})
            change.playing = replace(change.playing, names=evening.names)
            change.journal.archive.people.hand_over(now.playing.setup.number, seat, late)
            change.journal.archive.talk.hand_over(now.playing.setup.number, seat, late.token)
            news = msg(
                "{old} has to leave. {name} takes over that seat, and its role.",
                old=old.name,
                name=who(seat),
            )
            heirs = evening.seats_of(evening.host) if evening.host else []
            moved = heirs and evening.host != now.evening.host
            hosting = msg("{name} is now the host.", name=who(heirs[0])) if moved else None
            change.say(Notice(sentences(news, hosting)))
            self._presenter.begin_glimpse(change)


def add_waiting(change: Change, by: Actor, name: str) -> None:
    evening, name = change.now.evening, read_name(name)
    late = Player(name, pad=by.number) if isinstance(by, Pad) else Player(name, by)
    late = recognised(change, late)
    others = tuple(each for each in evening.waiting if not each.answers_on(by))
    if len(others) >= MOST_WAITING:
        raise WrongMoment(msg("Too many are waiting already."))
    change.set(evening=replace(evening, waiting=(*others, late)).with_players(evening.players))


def waiting_called(change: Change, name: str) -> Player:
    for late in change.now.evening.waiting:
        if name_key(late.name) == name_key(name):
            return late
    raise WrongMoment(msg("Nobody here has that name now."))
