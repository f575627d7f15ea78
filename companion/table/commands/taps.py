"""Answers given with one tap. The last waits a moment, as a pad's does, but is saved at once."""

from contextlib import suppress

from companion.script import Json, WrongMoment
from companion.script.requests import Question
from companion.table.change import Change
from companion.table.commands.play import Play
from companion.table.state.evening import Actor
from companion.table.state.preferences import Pace
from companion.table.state.requests import HeldAnswer
from companion.table.storage.serials import Serial
from companion.table.writer import Writer

TIME_TO_MEND = 1.5


class Taps:
    def __init__(self, writer: Writer, play: Play) -> None:
        self._writer = writer
        self._play = play

    def answer(self, by: Actor, prompt_id: object, value: Json, serial: object = None) -> None:
        with self._writer.change(shares=True) as (now, change):
            seat = self._play.seat_asked(change, by, prompt_id)
            playing, prompt = now.playing, now.prompt(seat)
            assert playing
            assert prompt
            board = playing.scene.board
            closes = not prompt.answered and board["answers_in"] + 1 == board["answers_due"]
            if not (closes and prompt.secret) or now.pace is Pace.INSTANT:
                self._play.answer(by, prompt_id, value, serial)
                return
            Question(tuple(prompt.options), prompt.count).read(value)
            sent = Serial.read(by, prompt_id, serial)
            if playing.held and sent.repeats(playing.held.serial):
                return
            change.set_playing(held=HeldAnswer(seat, prompt.id, value, sent.number))
            if not (playing.held and playing.closing):
                change.set_playing(closing_until=self._writer.clock() + TIME_TO_MEND)

    def restore(self, change: Change) -> None:
        if change.now.playing and (held := change.now.evening.pending.get("held")):
            change.set_playing(held=HeldAnswer(*held))

    def release(self) -> None:
        """Give the held answer if its time is up, or was cut short by a pause or a restart."""
        with self._writer.change() as (now, change):
            if not (now.playing and (held := now.playing.held)) or now.paused_by_host:
                return
            if (now.playing.closing_until or 0) <= self._writer.clock():
                change.set_playing(held=None, closing_until=None)
                with suppress(WrongMoment):
                    by = now.evening.player(held.seat).actor
                    self._play.answer(by, held.prompt_id, held.value)
