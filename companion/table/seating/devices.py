"""Which device a seat plays on: moving it to another, and sharing one."""

from dataclasses import replace

from companion.messages import msg, who
from companion.script import Refused, WrongMoment
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.faults import NotAllowed
from companion.table.machine.state import Radio
from companion.table.play.presenter import Presenter
from companion.table.seating.evening import MOST_SEATS, Actor, Device, Pad, Player, Token
from companion.table.writer import Writer


class Devices:
    def __init__(self, writer: Writer, presenter: Presenter) -> None:
        self._writer = writer
        self._presenter = presenter

    def admit(self, key: object = None) -> Token:
        """A device with no seat, which can now ask for one."""
        with self._writer.change() as (now, change):
            device = now.evening.device_with(key) or Device.keyed(key)
            change.set(evening=now.evening.with_device(device))
            return device.token

    def share(self, by: Actor, name: str, owner: str) -> None:
        """Move a seat to the screen that another seat plays on."""
        with self._writer.for_host(by) as (now, change):
            token = now.evening.named(owner).token
            if token is None:
                raise Refused(msg("That seat has no screen to share."))
            self.give_screen(change, now.evening.named(name), token)

    def move_to_pad(self, by: Actor, name: str, pad: int) -> None:
        """In place of the seat's old pad or, if it had none, of its screen."""
        with self._writer.for_host(by) as (now, change):
            evening, player = now.evening, now.evening.named(name)
            if not 1 <= pad <= MOST_SEATS:
                raise Refused(msg("Pads are numbered from 1 to {last}.", last=MOST_SEATS))
            if now.evening.seats_of(Pad(pad)):
                raise Refused(msg("Pad {pad} is already in use.", pad=pad))
            token = player.token if player.pad else None
            if not token and now.needs_screens and player in evening.players:
                raise Refused(msg("This game has secrets that a pad cannot show."))
            self._presenter.end_glimpse(change)
            for holder in evening.holders(Pad(pad)):
                if (
                    holder is not player
                    and not holder.first_game
                    and now.is_stock_name(holder.name)
                ):
                    evening = evening.off_the_bench(holder)
                elif holder is not player:
                    evening = evening.with_person(holder, pad=None)
            borrowing = player.borrowing and bool(token)
            evening = evening.with_person(player, pad=pad, token=token, borrowing=borrowing)
            evening = replace(evening, vacated=tuple(p for p in evening.vacated if p.pad != pad))
            change.set(evening=evening.without_idle(player.token))
            change.set_seating(uncovered={})
            news = msg("{name} now plays on pad {pad}.", name=evening.mention(player), pad=pad)
            change.say(Notice(news))
            self._presenter.begin_glimpse(change)

    def drop_pad(self, by: Actor, name: str) -> None:
        with self._writer.for_host(by) as (now, change):
            seat = now.evening.seat_named(name)
            if not now.evening.player(seat).token:
                raise Refused(msg("That seat has nothing else to play on."))
            change.set(evening=now.evening.with_player(seat, pad=None))
            change.say(Notice(msg("{name} no longer plays on a pad.", name=who(seat))))

    def search_for_pads(self, by: Actor) -> None:
        with self._writer.for_host(by) as (now, change):
            if now.machine.radio is Radio.NONE:
                raise Refused(msg("Bluetooth is not working. A USB receiver needs none."))
            if now.in_game:
                raise WrongMoment(msg("Wireless pads are paired between games."))
            change.set_machine(radio=Radio.SEARCHING)
            change.say(Notice(msg("Put the wireless pads in pairing mode now.")))

    def uncover(self, by: Token, name: str) -> None:
        """Turn a shared device to one of its seats. The table hears of it if it could be a peek."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            seat = now.evening.seat_named(name)
            if seat not in now.evening.seats_of(by):
                raise NotAllowed(msg("That seat plays on another device."))
            if not now.in_game or now.night:
                raise WrongMoment(msg("There is nothing to look at now."))
            if by in now.seating.covered:
                change.set_seating(covered=now.seating.covered - {by})
            if now.seating.uncovered.get(by) == seat or now.evening.seats_of(by) == [seat]:
                return
            change.set_seating(uncovered={**now.seating.uncovered, by: seat})
            prompt = now.prompt(seat)
            if now.has_secrets(seat) or (prompt and prompt.answered):
                change.say(Notice(msg("{name} has the screen.", name=who(seat)), lasting=False))

    def hide(self, by: Token) -> None:
        """Cover any device, even one with a single seat, until it is uncovered."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            self.cover(by)
            if now.in_game and len(now.evening.seats_of(by)) == 1:
                change.set_seating(covered=now.seating.covered | {by})

    def cover(self, by: Actor) -> None:
        """Cover a shared device. With nothing to do it takes no lock, which could be timed."""
        if by not in self._writer.latest.seating.uncovered:
            return
        with self._writer.change() as (now, change):
            if by in now.seating.uncovered:
                change.set_seating(
                    uncovered={t: at for t, at in now.seating.uncovered.items() if t != by}
                )
                if now.playing and now.playing.scene.play.window:
                    # Its next holder needs time to take it.
                    change.note_activity(self._writer.clock())

    def give_screen(self, change: Change, player: Player, token: Token) -> None:
        """The old device's token dies with the last person on it, and hosting follows them."""
        evening, old = change.now.evening, player.token
        if old == token:
            return
        holders = evening.holders(token)
        just_joined = len(holders) == 1 and not (holders[0].first_game or evening.is_host(token))
        if just_joined and change.now.in_game and player in evening.players:
            # A player who came back on a new phone has joined the bench by mistake.
            evening = evening.off_the_bench(holders[0])
        sharing, name = evening.holders(token), evening.mention(player)
        self._presenter.end_glimpse(change)
        moved = evening.with_person(player, token=token, borrowing=False)
        if old and not any(each.own_screen == old for each in moved.everyone):
            # Whoever was borrowing that screen goes with its owner.
            moved = moved.with_each(lambda p: replace(p, token=token) if p.token == old else p)
        change.set(evening=moved)
        change.set_seating(uncovered={}, covered=change.now.seating.covered - {token})
        if evening.host is None or (old and evening.host == old and not moved.holders(old)):
            change.set_evening(host=token)
        change.set(evening=change.now.evening.without_idle(old))
        if sharing:
            other = evening.mention(sharing[0])
            news = msg("{name} now shares a screen with {other}.", name=name, other=other)
        else:
            news = msg("{name} now plays on a new phone.", name=name)
        change.say(Notice(news))
        self._presenter.begin_glimpse(change)
