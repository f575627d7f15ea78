"""The bench: joining it, sitting out, the host's say over turns, and taking a leaver's seat."""

from dataclasses import replace
from itertools import count

from companion.messages import Seat, msg, sentences, who
from companion.script import Refused, WrongMoment
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.play.presenter import Presenter
from companion.table.seating.evening import MOST_SEATS, Actor, Device, Pad, Player, Token, Wish
from companion.table.seating.lobby import Lobby, admitted, put_on_bench
from companion.table.seating.names import read_name
from companion.table.seating.rotation import Swap, sharing, usual_turns
from companion.table.writer import Writer


class Latecomers:
    def __init__(self, writer: Writer, lobby: Lobby, presenter: Presenter) -> None:
        self._writer = writer
        self._lobby = lobby
        self._presenter = presenter

    def deal_in_next(self, by: Pad | Token, name: str) -> None:
        """A device that has nobody on it takes a seat or, if none is free, joins the bench."""
        with self._writer.change() as (now, _):
            if isinstance(by, Pad):
                self._lobby.sit(by, name)
            elif not now.evening.holders(by):
                self._lobby.add(by, name)

    def join_or_wait(self, name: str, key: object = None) -> tuple[Seat | None, Token]:
        """The same for a new device. Sent again with the same key, it gives the same token."""
        with self._writer.change() as (now, change):
            device = now.evening.device_with(key) or Device.keyed(key)
            change.set(evening=now.evening.with_device(device))
            self.deal_in_next(device.token, name)
            return next(iter(change.now.evening.seats_of(device.token)), None), device.token

    def add_name(self, by: Actor, name: str | None = None) -> str:
        """Someone with no device joins the bench. With no name, they are called a guest."""
        with self._writer.for_host(by) as (now, change):
            if name is None:
                guests = map(now.guest_name, count(MOST_SEATS + 1))
                name = next(each for each in guests if not now.evening.find(each))
            put_on_bench(change, player := admitted(change, Player(read_name(name))))
            return player.name

    def sit_out(self, by: Actor, name: str, on: bool = True) -> None:
        """For the next game only. The host can say it for anyone."""
        with self._writer.change() as (now, change):
            player = now.evening.run_by(by, name)
            if on or player.wish is Wish.SIT_OUT:
                wish = Wish.SIT_OUT if on else None
                change.set(evening=now.evening.with_person(player, wish=wish))

    def put_in(self, by: Actor, name: str, on: bool = True) -> None:
        """Have someone play the next game, whether or not it is their turn."""
        with self._writer.for_host(by) as (now, change):
            player, most = now.evening.named(name), now.next_game.players[-1]
            if player.wish is Wish.SIT_OUT:
                raise WrongMoment(msg("{name} sits this one out.", name=player.name))
            others = [each for each in now.evening.everyone if each is not player]
            if on and sum(each.wish is Wish.PLAY for each in others) >= most:
                raise WrongMoment(msg("The table is full: it seats {most}.", most=most))
            change.set(evening=now.evening.with_person(player, wish=Wish.PLAY if on else None))

    def hand_seat(self, by: Actor, leaving: str, arriving: str) -> None:
        """With its role and its secrets. The game then counts in the newcomer's record."""
        with self._writer.for_host(by) as (now, change):
            evening = now.evening
            if not (now.playing and now.in_game) or now.night:
                raise WrongMoment(msg("A seat can be handed on during a game, but not at night."))
            seat, late = evening.any_seat_named(leaving), waiting_called(change, arriving)
            old = evening.player(seat)
            change.set(evening=evening.off_the_bench(late))
            if not (late.token or late.pad):
                late = replace(late, pad=None if now.needs_screens else old.pad)
                chairs = [late if each is old else each for each in evening.players]
                late = late if late.pad else sharing(late, chairs, seat - 1)
            if not late.token and (now.needs_screens or not late.pad):
                raise Refused(msg("This game has secrets that a pad cannot show."))
            self.give_seat(seat, late)

    def give_seat(self, seat: Seat, late: Player) -> None:
        """In mid-game, to someone who has been waiting or to a stand-in."""
        with self._writer.change() as (now, change):
            assert now.playing
            evening, old = now.evening, now.evening.player(seat)
            self._presenter.end_glimpse(change)
            number = now.playing.setup.number
            turns = usual_turns(evening) if late.turns is None else late.turns + 1
            late = replace(
                late, first_game=late.first_game or number, turns=turns, last_turn=number
            )
            late = replace(late, last_wish=None)
            chairs = [late if each is old else each for each in evening.players]
            for at, each in enumerate(chairs):
                if each.borrowing and each.token not in (p.own_screen for p in chairs):
                    # Its owner is taking that screen home. With no other, they must leave it.
                    lent = sharing(each, chairs, at)
                    chairs[at] = lent if lent.token else each
            evening = evening.with_players(chairs)
            if old.token and old.token == evening.host and not evening.holders(old.token):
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
            for was, player in zip(now.evening.players, chairs, strict=True):
                moved_screen = player.borrowing and (player is late or player.token != was.token)
                if moved_screen or (player is late and late.pad and late.pad == old.pad):
                    owners = (each.name for each in chairs if each.own_screen == player.token)
                    lender = next(owners, None) if moved_screen else None
                    swap = Swap(player.name, None, None if lender else player.pad, lender)
                    change.say(Notice(swap.spoken, lasting=False))
            self._presenter.begin_glimpse(change)


def waiting_called(change: Change, name: str) -> Player:
    evening = change.now.evening
    if (late := evening.find(name)) and late in evening.waiting:
        return late
    raise WrongMoment(msg("Nobody here has that name now."))
