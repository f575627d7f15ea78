"""Who is the host, and what only the host may stop: a game, or the evening."""

from companion.messages import msg, sentences
from companion.script import Refused, WrongMoment
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.play.last_game import clear_table, note_last_game
from companion.table.play.presenter import Presenter
from companion.table.seating.evening import Actor, Token
from companion.table.writer import Writer


class Hosting:
    def __init__(self, writer: Writer, presenter: Presenter) -> None:
        self._writer = writer
        self._presenter = presenter

    def hand_over(self, by: Actor, name: str) -> None:
        with self._writer.for_host(by) as (now, change):
            token = now.evening.named(name).own_screen
            if token is None:
                raise Refused(msg("The host needs a screen."))
            self.make_host(change, token)

    def set_paused(self, by: Actor, on: bool) -> None:
        """Pause the game, or go on with it. What was being said is then said again."""
        with self._writer.for_host(by) as (now, change):
            if not now.in_game:
                raise WrongMoment(msg("No game is under way."))
            if on == now.paused_by_host:
                return
            self._presenter.end_glimpse(change)
            if now.night:
                # The spies may be looking, and others will look up when they hear of a pause.
                change.say(Notice(msg("Everyone, close your eyes."), lasting=False))
            change.set(paused_by_host=on, notice=None)
            text = msg("The host has paused the game.") if on else msg("The game goes on.")
            dawn = msg("Everyone, open your eyes.") if now.night else None
            change.say(Notice(sentences(text, dawn), lasting=False))
            change.note_activity(self._writer.clock())
            if not on:
                self._presenter.begin_glimpse(change)
            if now.pause:
                self._presenter.repeat()

    def end_game(self, by: Actor) -> None:
        """Back to the lobby, with the same seats."""
        with self._writer.for_host(by) as (now, change):
            if not now.playing:
                raise WrongMoment(msg("No game is on the table."))
            self._presenter.end_glimpse(change)
            clear_table(change)
            if now.in_game:
                change.say(Notice(msg("The host has ended the game.")))

    def carry_on(self) -> None:
        """Decline the new evening that is offered after a restart."""
        with self._writer.change() as (now, change):
            change.set_seating(restored=False)
            if now.seating.restored and now.playing:
                change.note_activity(self._writer.clock())

    def new_evening(self, by: Actor) -> None:
        """Empty every seat."""
        with self._writer.for_host(by) as (_, change):
            self.begin_evening(change)

    def begin_evening(self, change: Change) -> None:
        self._presenter.end_glimpse(change)
        clear_table(change)
        change.set_evening(players=(), waiting=(), vacated=(), devices=(), host=None, stand_ins=0)
        change.set_evening(number=change.now.evening.number + 1, last_played=None)
        note_last_game(change)
        change.set_seating(evening_in_doubt=False, claims=(), takeover=None, roll_call=None)
        change.set(hints_given=frozenset())
        change.say(Notice(msg("A new evening. Take your seats."), lasting=False))

    def make_host(self, change: Change, token: Token) -> None:
        change.set_evening(host=token)
        change.set_seating(takeover=None)
        evening = change.now.evening
        if owner := next((each for each in evening.everyone if each.own_screen == token), None):
            change.say(Notice(msg("{name} is now the host.", name=evening.mention(owner))))
        else:
            change.say(Notice(msg("A phone with no seat is now the host.")))
