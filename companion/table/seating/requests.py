"""Asking for a seat, for hosting or for a new evening: of the host, or else of the whole table."""

from dataclasses import replace
from math import inf

from companion.messages import Message, msg, sentences
from companion.script import WrongMoment
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.faults import NotAllowed
from companion.table.seating.devices import Devices
from companion.table.seating.evening import Actor, Evening, SeatClaim, Token
from companion.table.seating.hosting import Hosting
from companion.table.seating.state import Takeover
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer

COUNTDOWN = 10
"""Seconds in which the table can object to a takeover."""
SEAT_ALREADY = msg(
    "This phone already has a seat in the game. If the host is away, take over as host."
)


class Requests:
    def __init__(self, writer: Writer, devices: Devices, hosting: Hosting) -> None:
        self._writer = writer
        self._devices = devices
        self._hosting = hosting
        self._last_claim = max(
            (claim.number for claim in writer.published.seating.claims), default=0
        )

    def claim(self, by: Token, name: str) -> None:
        """Ask for a seat that is on another device. A lost host cannot grant their own."""
        with self._writer.change() as (now, change):
            evening = now.evening
            evening.check_known(by)
            player = evening.named(name)
            others = tuple(other for other in now.open_claims if other.token != by)
            change.set_seating(claims=others)
            if evening.is_host(by):
                self._devices.give_screen(change, player, by)
            elif evening.host in (None, player.own_screen):
                if would_peek(now, by):
                    raise NotAllowed(SEAT_ALREADY)
                self._ask_the_table(change, Takeover(by, inf, seat=player.name))
            else:
                self._last_claim += 1
                change.set_seating(claims=(*others, SeatClaim(self._last_claim, by, player.name)))

    def settle_claim(self, by: Actor, claim: int, granted: bool) -> None:
        with self._writer.for_host(by) as (now, change):
            asked = next((c for c in now.open_claims if c.number == claim and not c.refused), None)
            if asked is None:
                raise WrongMoment(msg("That phone is no longer asking."))
            others = tuple(other for other in now.seating.claims if other is not asked)
            change.set_seating(
                claims=others if granted else (*others, replace(asked, refused=True))
            )
            if granted:
                self._devices.give_screen(change, now.evening.named(asked.name), asked.token)

    def dismiss_claim(self, by: Token) -> None:
        with self._writer.change() as (now, change):
            change.set_seating(
                claims=tuple(claim for claim in now.seating.claims if claim.token != by)
            )

    def take_over(self, by: Token) -> None:
        """Become the host, unless someone objects in time. A host who cannot object is absent."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            if now.evening.is_host(by):
                raise WrongMoment(msg("You are already the host."))
            self._ask_the_table(change, Takeover(by, inf))

    def new_evening(self, by: Token) -> None:
        """After a restart anyone may ask, since last week's host might not be here."""
        with self._writer.change() as (now, change):
            if (now.seating.restored or now.asking_if_same_evening) and not now.evening.is_host(by):
                now.evening.check_known(by)
                self._ask_the_table(change, Takeover(by, inf, new_evening=True))
            else:
                self._hosting.new_evening(by)

    def object_to_takeover(self, by: Actor) -> None:
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            if not (now.evening.is_host(by) or now.evening.holders(by)):
                raise NotAllowed(msg("Only a player can object."))
            if now.seating.takeover:
                change.set_seating(takeover=None)
                change.say(Notice(msg("Someone has objected. Nothing changes.")))

    def follow_takeover(self) -> None:
        """Finish one that is due. Nobody can object with closed eyes, so it starts again after."""
        with self._writer.change() as (now, change):
            if not (takeover := now.seating.takeover):
                return
            if now.eyes_closed:
                if takeover.deadline != inf:
                    change.set_seating(takeover=replace(takeover, deadline=inf))
            elif takeover.deadline == inf:
                self._count_down(change, takeover)
            elif takeover.deadline <= self._writer.clock():
                change.set_seating(takeover=None)
                change.set(notice=None)
                self._finish(change, takeover)

    def _ask_the_table(self, change: Change, takeover: Takeover) -> None:
        if change.now.night:
            raise WrongMoment(
                msg("Eyes are closed, so nobody could object. Wait for the night to end.")
            )
        if running := change.now.seating.takeover:
            if replace(running, deadline=inf) == takeover:
                return
            raise WrongMoment(msg("Someone is already taking over."))
        self._count_down(change, takeover)

    def _count_down(self, change: Change, takeover: Takeover) -> None:
        change.set_seating(takeover=replace(takeover, deadline=self._writer.clock() + COUNTDOWN))
        change.say(Notice(warning(takeover, change.now.evening)))

    def _finish(self, change: Change, takeover: Takeover) -> None:
        evening = change.now.evening
        if takeover.new_evening:
            self._hosting.begin_evening(change)
        elif not evening.knows(takeover.token):
            return
        elif takeover.seat is None:
            self._hosting.make_host(change, takeover.token)
        elif would_peek(change.now, takeover.token):
            change.say(Notice(msg("{name} keeps the seat.", name=takeover.seat)))
        elif evening.find(takeover.seat):
            self._devices.give_screen(change, evening.named(takeover.seat), takeover.token)


def would_peek(now: Snapshot, token: Token) -> bool:
    """During a game, only the host may put a second seat and its secrets on a player's screen."""
    return now.in_game and bool(now.evening.seats_of(token))


def warning(takeover: Takeover, evening: Evening) -> Message:
    holders, wait = evening.holders(takeover.token), COUNTDOWN
    name = evening.mention(holders[0]) if holders else msg("A phone with no seat")
    if takeover.seat is not None and holders:
        return msg(
            "{name} will take the seat of {other} too in {wait:words} seconds,"
            " unless someone objects.",
            name=name,
            other=takeover.seat,
            wait=wait,
        )
    if takeover.seat is not None:
        return msg(
            "Another phone will take the seat of {name} in {wait:words} seconds,"
            " unless someone objects.",
            name=takeover.seat,
            wait=wait,
        )
    if takeover.new_evening:
        return sentences(
            msg(
                "{name} will start a new evening in {wait:words} seconds, unless someone objects.",
                name=name,
                wait=wait,
            ),
            msg("Every seat will be emptied, and tonight's score starts again."),
        )
    return msg(
        "{name} will take over as host in {wait:words} seconds, unless someone objects.",
        name=name,
        wait=wait,
    )
