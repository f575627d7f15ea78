"""Who sits where, on which device, and what they last chose: all that outlives a restart."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Self, TypeAlias, TypedDict, Unpack

from msgspec import Struct

from companion.games import DEFAULT_GAME, GAMES
from companion.messages import Seat, Value, msg, numbered_seat, who
from companion.script import Json, Refused, WrongMoment
from companion.table.faults import NotAllowed, UnknownDevice
from companion.table.preferences import Changes
from companion.table.seating.names import name_key, new_code
from companion.table.seating.stand_ins import sitting, spread

MOST_SEATS = 10
MOST_PEOPLE = 20
"""In the seats and on the bench."""
MOST_SEATLESS = 12
KEY_LENGTH = 200


class Pad(Struct, frozen=True):
    number: int


class StandIn(Struct, frozen=True):
    """Answers for the stand-in of that name. Only the table itself makes one."""

    name: str


HOST_PAD = Pad(0)

Token: TypeAlias = str
Actor: TypeAlias = Token | Pad | StandIn
"""Whoever asks for a change: a browser or program by its token, a pad, or a stand-in."""
Options: TypeAlias = dict[str, Json]
"""A game's, by name. Only the game knows what they may be, and it reads them again at each use."""


@dataclass(frozen=True)
class Device:
    """A browser or a program. It may hold one seat, several, or none."""

    token: Token = field(default_factory=lambda: secrets.token_urlsafe(18), repr=False)
    key: str | None = field(default=None, repr=False)
    """Chosen by the device, so that a join which it repeats is recognised."""

    @classmethod
    def keyed(cls, key: object) -> Self:
        if key is not None and not (isinstance(key, str) and len(key) <= KEY_LENGTH):
            raise Refused(
                msg("The key must be text of at most {most} characters.", most=KEY_LENGTH)
            )
        return cls(key=key)


class Wish(StrEnum):
    """A request to sit out or to be put in. It holds for one game."""

    PLAY = auto()
    """The host has put them in, whether or not it is their turn."""
    SIT_OUT = auto()


@dataclass(frozen=True)
class Player:
    name: str
    token: Token | None = field(default=None, repr=False)
    pad: int | None = None
    spoken: str | None = None
    """A spelling for the narrator."""
    emblem: int | None = None
    first_game: int | None = None
    """The first that they have played since they sat down."""
    chosen_as: str | None = None
    """The option of the next game, such as its first leader, that the host has given them."""
    stand_in: str | None = None
    """The temperament of a stand-in, which has no device. None for a person."""
    turns: int | None = None
    """Their games this evening, from a start level with the rest. None until a game begins."""
    last_turn: int = 0
    """The number of the last game that they were dealt into."""
    wish: Wish | None = None
    last_wish: Wish | None = None
    """The one that the latest game granted. It holds again if that game is abandoned."""
    chair: int | None = None
    """The seat that they last gave up."""
    borrowing: bool = False
    """The token is another player's, lent for one game."""

    @property
    def own_screen(self) -> Token | None:
        return None if self.borrowing else self.token

    def without_loan(self) -> Self:
        return replace(self, token=self.own_screen, borrowing=False)

    @property
    def actor(self) -> Actor:
        """One of the devices that a seat answers on. Someone on the bench may have none."""
        return StandIn(self.name) if self.stand_in else self.token or Pad(self.pad or 0)

    def answers_on(self, actor: Actor) -> bool:
        if isinstance(actor, StandIn):
            return self.name == actor.name
        return self.pad == actor.number if isinstance(actor, Pad) else self.token == actor


class PlayerFields(TypedDict, total=False):
    name: str
    token: Token | None
    pad: int | None
    spoken: str | None
    wish: Wish | None
    borrowing: bool


def name_among(players: Sequence[Player], seat: Seat) -> Value:
    return players[seat - 1].name if 0 < seat <= len(players) else numbered_seat(seat)


@dataclass(frozen=True)
class SeatClaim:
    """A device asks the host for a seat. Both screens show the number."""

    number: int
    token: Token = field(repr=False)
    name: str
    refused: bool = False


class Pending(Struct, frozen=True):
    """What a restart keeps of the pause, the covers and the open requests."""

    paused: bool = False
    claims: tuple[SeatClaim, ...] = ()
    takeover: bool = False
    covered: frozenset[Token] = frozenset()


class NightSetup(Struct, frozen=True):
    players: int | None = None
    options: Options | None = None


@dataclass(frozen=True)
class Evening:
    """It is stored, so a new field needs a default."""

    code: str = field(default_factory=new_code, repr=False)
    players: tuple[Player, ...] = ()
    devices: tuple[Device, ...] = ()
    host: Token | None = field(default=None, repr=False)
    game: str = DEFAULT_GAME.name
    options: dict[str, Options] = field(default_factory=dict)
    """For each game, the options that it was last played with."""
    game_on_table: int | None = None
    """The journal's number for the game in play, or just finished."""
    reseated: bool = False
    """Since that game ended, one of its players has left or moved."""
    pending: Pending = field(default_factory=Pending, repr=False)
    number: int = 1
    last_played: int | None = None
    """When a game last began or ended, in seconds since 1970, if the date was known."""
    custom_boards: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each game, the table's own boards by name."""
    changed_preferences: Changes = field(default_factory=dict)
    waiting: tuple[Player, ...] = ()
    """The bench: those who are here and have no seat, in the order that they came to it."""
    vacated: tuple[Player, ...] = ()
    """Those who have gone home since the last game began, whose chairs the bench may take."""
    saved_setups: dict[str, dict[str, Options]] = field(default_factory=dict)
    """For each game, the table's own sets of options by name."""
    lesson_first: bool = False
    """The next game opens with the lesson."""
    night_setup: NightSetup = field(default_factory=NightSetup)
    """Of the last night that was narrated with no game."""
    pad_page: str | None = field(default=None, repr=False)
    """The key of the browser whose table page may read pads."""
    stand_ins: int = 0
    """How many the host wants in each game that they can play, where there is room."""
    box: str | None = None
    """The name of the one that the table has said it owns."""

    @property
    def people(self) -> tuple[Player, ...]:
        """Those with a seat who are not stand-ins."""
        return tuple(player for player in self.players if not player.stand_in)

    @property
    def present(self) -> tuple[Player, ...]:
        """Every person, in a seat or on the bench."""
        return *self.people, *self.waiting

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    def knows(self, token: Token) -> bool:
        given = token.encode(errors="replace")
        return any(secrets.compare_digest(device.token.encode(), given) for device in self.devices)

    def seats_of(self, actor: Actor) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players, 1) if player.answers_on(actor)]

    def is_host(self, actor: Actor) -> bool:
        return actor in (HOST_PAD, self.host)

    def check_known(self, actor: Actor) -> None:
        if isinstance(actor, str) and not self.knows(actor):
            raise UnknownDevice(msg("This device has no place at the table. Join again."))

    def check_host(self, actor: Actor) -> None:
        self.check_known(actor)
        if not self.is_host(actor):
            raise NotAllowed(msg("Only the host can do that."))

    def check_player(self, actor: Actor) -> None:
        self.check_known(actor)
        if not (self.is_host(actor) or self.holders(actor)):
            raise NotAllowed(msg("Only a player can do that."))

    def has_name(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.names)

    @property
    def everyone(self) -> tuple[Player, ...]:
        return *self.players, *self.waiting

    def player(self, seat: Seat) -> Player:
        return self.players[seat - 1]

    def name_of(self, seat: Seat) -> Value:
        return name_among(self.players, seat)

    def seat_named(self, name: str) -> Seat:
        """A person's. A stand-in's cannot be claimed, renamed, given a device or made the host."""
        seat = self.any_seat_named(name)
        if self.player(seat).stand_in:
            raise Refused(msg("{name} is a stand-in.", name=self.player(seat).name))
        return seat

    def any_seat_named(self, name: str) -> Seat:
        if not self.has_name(name):
            raise WrongMoment(msg("Nobody here has that name now."))
        return [name_key(each) for each in self.names].index(name_key(name)) + 1

    def find(self, name: str) -> Player | None:
        """In a seat or on the bench."""
        return next((each for each in self.everyone if name_key(each.name) == name_key(name)), None)

    def named(self, name: str) -> Player:
        """A person, in a seat or on the bench."""
        found = self.find(name)
        return found if found and not found.stand_in else self.player(self.seat_named(name))

    def run_by(self, actor: Actor, name: str) -> Player:
        """That person, if they are on the actor's device or the actor is the host."""
        self.check_known(actor)
        if name not in [each.name for each in self.holders(actor)]:
            self.check_host(actor)
        return self.named(name)

    def holders(self, actor: Actor) -> list[Player]:
        """Everyone on that device: those in seats, and then those on the bench."""
        return [each for each in self.everyone if each.answers_on(actor)]

    def mention(self, player: Player) -> Value:
        """For a message: by their seat, if they have one."""
        return who(self.any_seat_named(player.name)) if self.has_name(player.name) else player.name

    def device_with(self, key: object) -> Device | None:
        return next((device for device in self.devices if key and device.key == key), None)

    def is_idle(self, token: Token) -> bool:
        return token != self.host and not self.holders(token)

    def with_stand_ins(self) -> Self:
        """Those that the next game is to have, and no others."""
        wanted = sitting(GAMES[self.game], len(self.people), self.stand_ins)
        if {each.name for each in wanted} == {p.name for p in self.players if p.stand_in}:
            return self
        added = [Player(**each._asdict()) for each in wanted]
        return replace(self, players=spread(self.people, added))

    def with_device(self, device: Device) -> Self:
        """The oldest devices that have no seat make room for it."""
        others = [other for other in self.devices if other != device]
        stale = [other for other in others if self.is_idle(other.token)][:-MOST_SEATLESS]
        return replace(self, devices=(*(kept for kept in others if kept not in stale), device))

    def without_idle(self, token: Token | None) -> Self:
        """Forget that device, unless it still has a seat or is the host."""
        if token is None or not self.is_idle(token):
            return self
        return replace(self, devices=tuple(kept for kept in self.devices if kept.token != token))

    def with_each(self, changed: Callable[[Player], Player]) -> Self:
        bench = tuple(map(changed, self.waiting))
        return replace(self, waiting=bench).with_players(map(changed, self.players))

    def with_person(self, player: Player, **changes: Unpack[PlayerFields]) -> Self:
        return self.with_each(lambda each: replace(each, **changes) if each is player else each)

    def with_player(self, seat: Seat, **changes: Unpack[PlayerFields]) -> Self:
        return self.with_person(self.player(seat), **changes)

    def off_the_bench(self, player: Player) -> Self:
        return replace(self, waiting=tuple(each for each in self.waiting if each is not player))

    def with_players(self, players: Iterable[Player]) -> Self:
        """Refuses a name that is in use."""
        seats = tuple(players)
        seen: dict[str, Player] = {}
        for player in (*seats, *self.waiting):
            if (first := seen.setdefault(name_key(player.name), player)) is not player:
                raise Refused(
                    msg("Someone here is already called {name}: add an initial.", name=first.name)
                )
        return replace(self, players=seats)
