"""Who is the host, and what only the host may stop: a game, or the evening."""

from dataclasses import replace

from companion.messages import Message, msg, sentences
from companion.script import Refused, Seat, WrongMoment, who
from companion.table.change import Change
from companion.table.errors import NotAllowed
from companion.table.flow.presenter import Presenter
from companion.table.state.cues import Notice
from companion.table.state.evening import Actor, Token
from companion.table.state.snapshot import Takeover
from companion.table.writer import Writer

COUNTDOWN = 10
"""Seconds in which the table can object to a takeover."""


class Hosting:
    def __init__(self, writer: Writer, presenter: Presenter) -> None:
        self._writer = writer
        self._presenter = presenter

    def hand_over(self, by: Actor, name: object) -> None:
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            token = now.evening.player(now.evening.seat_named(name)).token
            if token is None:
                raise Refused(msg("The host needs a screen."))
            self._make_host(change, token)

    def take_over(self, by: Token, new_evening: bool = False) -> None:
        """Become the host, unless someone objects in time. A host who cannot object is absent."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            if now.night:
                raise WrongMoment(
                    msg("Eyes are closed, so nobody could object. Wait for the night to end.")
                )
            if now.takeover:
                raise WrongMoment(msg("Someone is already taking over."))
            if now.evening.is_host(by):
                raise WrongMoment(msg("You are already the host."))
            change.set(takeover=Takeover(by, self._writer.clock() + COUNTDOWN, new_evening))
            change.say(Notice(takeover_warning(now.evening.seats_of(by), new_evening)))

    def object_to_takeover(self, by: Actor) -> None:
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            if not (now.evening.is_host(by) or now.evening.seats_of(by)):
                raise NotAllowed(msg("Only a player can object."))
            if now.takeover:
                change.set(takeover=None)
                change.say(Notice(msg("Someone has objected. Nothing changes.")))

    def finish_takeover(self) -> None:
        with self._writer.change() as (now, change):
            if not now.takeover or now.takeover.deadline > self._writer.clock():
                return
            change.set(takeover=None)
            if now.takeover.new_evening:
                self._begin_evening(change)
            elif now.evening.knows(now.takeover.token):
                self._make_host(change, now.takeover.token)

    def set_paused(self, by: Actor, paused: bool) -> None:
        """Pause the game, or go on with it. What was being said is then said again."""
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            if not now.in_game:
                raise WrongMoment(msg("No game is under way."))
            if paused == now.paused_by_host:
                return
            self._presenter.end_glimpse(change)
            if now.night:
                # The spies may be looking, and others will look up when they hear of a pause.
                change.say(Notice(msg("Everyone, close your eyes."), lasting=False))
            change.set(paused_by_host=paused, notice=None)
            text = msg("The host has paused the game.") if paused else msg("The game goes on.")
            dawn = msg("Everyone, open your eyes.") if now.night else None
            change.say(Notice(sentences(text, dawn), lasting=False))
            # An answer that a pad is holding back will be refused during the pause.
            change.set_playing(last_activity_at=self._writer.clock(), closing=False)
            if not paused:
                self._presenter.begin_glimpse(change)
            if now.pause:
                self._presenter.repeat()

    def end_game(self, by: Actor) -> None:
        """Back to the lobby, with the same seats."""
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            if not now.playing:
                raise WrongMoment(msg("No game is on the table."))
            self._clear_table(change)
            if now.in_game:
                change.say(Notice(msg("The host has ended the game.")))

    def carry_on(self) -> None:
        """Decline the new evening that is offered after a restart."""
        with self._writer.change() as (now, change):
            change.set(restored=False)
            if now.restored and now.playing:
                change.set_playing(last_activity_at=self._writer.clock())

    def new_evening(self, by: Actor) -> None:
        """Empty every seat. After a restart, anyone may: last week's host might not be here."""
        with self._writer.change() as (now, change):
            if not now.restored:
                now.evening.check_host(by)
            if now.in_game and isinstance(by, str) and not now.evening.is_host(by):
                self.take_over(by, new_evening=True)
            else:
                self._begin_evening(change)

    def _begin_evening(self, change: Change) -> None:
        old = change.now.evening
        self._clear_table(change)
        evening = replace(
            change.now.evening, players=(), devices=(), host=None, number=old.number + 1
        )
        change.set(evening=evening, claims=(), takeover=None, roll_call=None)
        change.say(Notice(msg("A new evening. Take your seats."), lasting=False))

    def _clear_table(self, change: Change) -> None:
        self._presenter.end_glimpse(change)
        change.set(playing=None, pause=None, paused_by_host=False, restored=False)
        change.set(uncovered={}, notice=None, caption=None)
        change.set_evening(game_on_table=None)

    def _make_host(self, change: Change, token: Token) -> None:
        change.set_evening(host=token)
        change.set(takeover=None)
        if seats := change.now.evening.seats_of(token):
            change.say(Notice(msg("{name} is now the host.", name=who(seats[0]))))
        else:
            change.say(Notice(msg("A phone with no seat is now the host.")))


def takeover_warning(seats: list[Seat], new_evening: bool) -> Message:
    name = who(seats[0]) if seats else msg("A phone with no seat")
    if new_evening:
        return msg(
            "{name} will start a new evening in {wait:words} seconds, unless someone objects.",
            name=name,
            wait=COUNTDOWN,
        )
    return msg(
        "{name} will take over as host in {wait:words} seconds, unless someone objects.",
        name=name,
        wait=COUNTDOWN,
    )
