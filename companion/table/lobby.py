"""Taking and leaving seats."""

from collections.abc import Iterable
from itertools import count

from companion.script import Refused, Seat, WrongMoment
from companion.table.evening import MOST_SEATS, Device, Pad, Player, Token
from companion.table.names import read_name
from companion.table.writer import Writer

KEY_LENGTH = 200


class Lobby:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def join(self, name: object, key: object = None) -> tuple[Seat, Token]:
        """Seat a new device. Sent again with the same key, it gives the same seat."""
        with self._writer.change() as now:
            for device in now.evening.devices:
                if key and device.key == key and (seats := now.evening.seats_of(device.token)):
                    return seats[0], device.token
            self._check_room()
            device = Device(key=read_key(key))
            self._writer.set(evening=now.evening.with_device(device))
            self._reseat([*now.evening.players, Player(read_name(name), device.token)])
            return len(now.evening.players) + 1, device.token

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
            if now.evening.seats_of(pad):
                self._check_between_games()
                self._reseat(p for p in now.evening.players if not p.answers_on(pad))

    def _check_between_games(self) -> None:
        if self._writer.now.in_game:
            raise WrongMoment("A game is under way. Seats change between games.")

    def _check_room(self) -> None:
        self._check_between_games()
        if len(self._writer.now.evening.players) >= MOST_SEATS:
            raise WrongMoment(f"The table is full: it seats {MOST_SEATS}.")

    def _reseat(self, players: Iterable[Player]) -> None:
        """A finished game leaves the table now, since its seat numbers no longer hold."""
        self._writer.set(evening=self._writer.now.evening.with_players(players), playing=None)
        self._writer.set_evening(game_on_table=None)


def read_key(key: object) -> str | None:
    if key is not None and not (isinstance(key, str) and len(key) <= KEY_LENGTH):
        raise Refused(f"The key must be text of at most {KEY_LENGTH} characters.")
    return key
