"""Who is the host, and what only the host may stop: a game, or the evening."""

from dataclasses import replace

from companion.script import Refused, WrongMoment, number, who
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
        with self._writer.change() as now:
            now.evening.check_host(by)
            token = now.evening.player(now.evening.seat_named(name)).token
            if token is None:
                raise Refused("The host needs a screen.")
            self._make_host(token)

    def take_over(self, by: Token, new_evening: bool = False) -> None:
        """Become the host, unless someone objects in time. A host who cannot object is absent."""
        with self._writer.change() as now:
            now.evening.check_known(by)
            if now.night:
                raise WrongMoment(
                    "Eyes are closed, so nobody could object. Wait for the night to end."
                )
            if now.takeover:
                raise WrongMoment("Someone is already taking over.")
            if now.evening.is_host(by):
                raise WrongMoment("You are already the host.")
            self._writer.set(takeover=Takeover(by, self._writer.clock() + COUNTDOWN, new_evening))
            command = "start a new evening" if new_evening else "take over as host"
            self._writer.say(
                Notice(
                    f"{self._called(by)} will {command} in {number(COUNTDOWN, 'second')},"
                    " unless someone objects."
                )
            )

    def object_to_takeover(self, by: Actor) -> None:
        with self._writer.change() as now:
            now.evening.check_known(by)
            if not (now.evening.is_host(by) or now.evening.seats_of(by)):
                raise NotAllowed("Only a player can object.")
            if now.takeover:
                self._writer.set(takeover=None)
                self._writer.say(Notice("Someone has objected. Nothing changes."))

    def finish_takeover(self) -> None:
        with self._writer.change() as now:
            if not now.takeover or now.takeover.deadline > self._writer.clock():
                return
            self._writer.set(takeover=None)
            if now.takeover.new_evening:
                self._begin_evening()
            elif now.evening.knows(now.takeover.token):
                self._make_host(now.takeover.token)

    def set_paused(self, by: Actor, paused: bool) -> None:
        """Pause the game, or go on with it. What was being said is then said again."""
        with self._writer.change() as now:
            now.evening.check_host(by)
            if not now.in_game:
                raise WrongMoment("No game is under way.")
            if paused == now.paused_by_host:
                return
            self._presenter.end_glimpse()
            if now.night:
                # The spies may be looking, and others will look up when they hear of a pause.
                self._writer.say(Notice("Everyone, close your eyes.", lasting=False))
            self._writer.set(paused_by_host=paused, notice="")
            text = "The host has paused the game." if paused else "The game goes on."
            dawn = " Everyone, open your eyes." if now.night else ""
            self._writer.say(Notice(text + dawn, lasting=False))
            # An answer that a pad is holding back will be refused during the pause.
            self._writer.set_playing(last_activity_at=self._writer.clock(), closing=False)
            if not paused:
                self._presenter.begin_glimpse()
            if now.pause:
                self._presenter.repeat()

    def end_game(self, by: Actor) -> None:
        """Back to the lobby, with the same seats."""
        with self._writer.change() as now:
            now.evening.check_host(by)
            if not now.playing:
                raise WrongMoment("No game is on the table.")
            self._clear_table()
            if now.in_game:
                self._writer.say(Notice("The host has ended the game."))

    def carry_on(self) -> None:
        """Decline the new evening that is offered after a restart."""
        with self._writer.change() as now:
            self._writer.set(restored=False)
            if now.restored and now.playing:
                self._writer.set_playing(last_activity_at=self._writer.clock())

    def new_evening(self, by: Actor) -> None:
        """Empty every seat. After a restart, anyone may: last week's host might not be here."""
        with self._writer.change() as now:
            if not now.restored:
                now.evening.check_host(by)
            if now.in_game and isinstance(by, str) and not now.evening.is_host(by):
                self.take_over(by, new_evening=True)
            else:
                self._begin_evening()

    def _begin_evening(self) -> None:
        old = self._writer.now.evening
        self._clear_table()
        evening = replace(
            self._writer.now.evening, players=(), devices=(), host=None, number=old.number + 1
        )
        self._writer.set(evening=evening, claims=(), takeover=None, roll_call=None)
        self._writer.say(Notice("A new evening. Take your seats.", lasting=False))

    def _clear_table(self) -> None:
        self._presenter.end_glimpse()
        self._writer.set(playing=None, pause=None, paused_by_host=False, restored=False)
        self._writer.set(uncovered={}, notice="", caption="")
        self._writer.set_evening(game_on_table=None)

    def _make_host(self, token: Token) -> None:
        self._writer.set_evening(host=token)
        self._writer.set(takeover=None)
        self._writer.say(Notice(f"{self._called(token)} is now the host."))

    def _called(self, token: Token) -> str:
        seats = self._writer.now.evening.seats_of(token)
        return who(seats[0]) if seats else "A phone with no seat"
