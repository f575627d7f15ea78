"""Shows a game's scenes one by one, each when the voice reaches it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import inf

from companion.match.referee import Setup
from companion.match.scene import Scene
from companion.messages import Message, msg, sentences, who
from companion.script import Event
from companion.table.change import Change
from companion.table.cues import ActivePause, Aside, Cue, Notice, Overlay, Repeat
from companion.table.faults import NotSaved, logging_faults
from companion.table.play.last_game import note_last_game
from companion.table.play.pad_hints import opening_hint
from companion.table.play.playing import Draft, Presentation, Subject
from companion.table.play.reminders import next_reminder
from companion.table.preferences import Pace
from companion.table.writer import Writer

PAUSE_DEADLINE = 30
LONG_DEADLINE = 300
"""Seconds after which the game goes on without a narrator that has hung."""
NO_CONFERRING = msg(
    "Stand-ins do not confer. If one has the last word, it takes the name that a fellow spy enters,"
    " or soon chooses for itself."
)


class Presenter:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._pause_ids = count(1)

    def show(self, change: Change, scenes: Sequence[Scene]) -> None:
        """Put up the first scene, or at instant pace the last."""
        setup, news = change.now.effective_setup, scenes[0].news
        if change.now.pace is Pace.INSTANT:
            news = tuple(event for scene in scenes for event in scene.news)
            if change.now.playing and any(scene.pause and scene.pause.night for scene in scenes):
                change.journal.steps.end_night(change.now.playing.setup.number)
            scenes = scenes[-1:]
        scene, *upcoming = scenes
        change.playing = replace(
            change.playing,
            scene=scene,
            upcoming=tuple(upcoming),
            last_activity_at=self._writer.clock(),
        )
        if not scene.progress.answers_in:
            change.playing = replace(
                change.playing, draft=Draft.opening(scene), opened_at=self._writer.clock()
            )
        if scene.pause:
            self._pause(change, setup, news, scene.pause.night)
            return
        change.set(pause=None)
        if scene.outcome:
            change.set_seating(covered=frozenset())
            note_last_game(change)
        elif not scene.progress.answers_in:
            news = (*news, *map(Aside, from_stand_ins(change)))
        unhinted = scene.progress.answers_in or change.now.asking_if_same_evening
        hint = None
        with logging_faults("Describing a question"):
            hint = None if unhinted else opening_hint(change.now)
        if hint:
            news = (*news, Aside(hint.text))
            if hint.key:
                change.set(hints_given=change.now.hints_given | {hint.key})
        if news:
            change.cue(Cue(news, change.now.players, setup))
        self.begin_glimpse(change)

    def teach(self, change: Change, setup: Setup, then: Sequence[Scene] = ()) -> None:
        """A game's scenes wait for the lesson, so that no practice runs into the real thing."""
        steps = tuple(setup.game.lesson(setup.players, setup.options))
        if then:
            change.playing = replace(
                change.playing, scene=then[0].unasked(), upcoming=tuple(then), draft=None
            )
        self.present(change, Presentation(Subject.LESSON, steps), setup)
        if not change.now.pause:
            self.go_on(change)

    def go_on(self, change: Change) -> None:
        """From a pause, or from anywhere in a presentation, to whatever waits behind it."""
        change.set(pause=None)
        if change.now.playing and change.now.playing.upcoming:
            self.show(change, change.now.playing.upcoming)

    def begin_glimpse(self, change: Change) -> None:
        """If a seat is to see a secret on the display, warn the rest first."""
        if (seat := change.now.glimpsing) and not change.now.paused_by_host:
            words = sentences(
                msg("Everyone else, close your eyes."),
                msg("{name}, press to see the display, then press again.", name=who(seat)),
            )
            warning = Notice(words, lasting=False)
            if change.now.pace is Pace.INSTANT:
                change.say(warning)
            else:
                self.recite(change, warning, change.now.effective_setup)

    def end_glimpse(self, change: Change) -> None:
        """Call before anything that ends or interrupts the open prompt."""
        if change.now.glimpsing and not change.now.paused_by_host:
            change.set(overlay=None)
            change.say(Notice(msg("Everyone, open your eyes."), lasting=False))

    def end_pause(self, pause_id: int) -> None:
        """Go on, unless that pause is already over."""
        try:
            self._end_pause(pause_id, journalled=True)
        except NotSaved:
            # The worst that can come of it is a second night after a restart.
            self._end_pause(pause_id, journalled=False)

    def recite(self, change: Change, event: Event, setup: Setup, night: bool = False) -> None:
        """Something long that is no part of the play."""
        self._pause(change, setup, (event,), night)

    def present(self, change: Change, presentation: Presentation, setup: Setup) -> None:
        """A pause for each step. At instant pace it is all said, and nothing waits."""
        if change.now.pace is not Pace.INSTANT:
            self._pause(change, setup, presentation.telling, False, presentation)
            return
        while not presentation.over:
            change.cue(Cue(presentation.telling, change.now.players, setup))
            presentation = presentation.advanced()

    def hand_over_script(self, pause_id: int, script: tuple[tuple[Message, float], ...]) -> None:
        with self._writer.change() as (now, change):
            if now.pause and now.pause.id == pause_id:
                change.set(pause=replace(now.pause, script=script, held=False), caption=None)
                if now.machine.has_pads or not now.in_game:
                    self.keep_script()

    def keep_script(self) -> None:
        """Someone is there to read the night, so it waits for them. A program does not read."""
        with self._writer.change() as (now, change):
            if now.pause and now.pause.script and now.pause.deadline != inf:
                change.set(pause=replace(now.pause, deadline=inf))

    def remind(self) -> None:
        """Give the reminder that has fallen due, if one has."""
        with self._writer.change() as (now, change):
            if (reminder := next_reminder(now)) and reminder.deadline <= self._writer.clock():
                change.playing = replace(change.playing, reminded_at=self._writer.clock())
                change.say(Aside(reminder.text))

    def repeat(self) -> None:
        """Say the last thing again. The night starts again from its first line."""
        with self._writer.change() as (now, change):
            if now.pause:
                self._pause(
                    change,
                    now.pause.setup,
                    now.pause.events,
                    now.pause.night,
                    now.pause.presentation,
                )
            else:
                change.say(Repeat())

    def say(self, event: Event) -> None:
        with self._writer.change() as (_, change):
            change.say(event)

    def caption(self, text: Message | None) -> None:
        with self._writer.change() as (now, change):
            if text != now.caption:
                change.set(caption=text)

    def show_overlay(self, overlay: Overlay | None) -> None:
        with self._writer.change() as (now, change):
            if overlay != now.overlay:
                change.set(overlay=overlay)

    def _end_pause(self, pause_id: int, journalled: bool) -> None:
        with self._writer.change() as (now, change):
            if not now.pause or now.pause.id != pause_id:
                return
            change.set(pause=None)
            if now.playing and now.playing.scene.play.window:
                change.note_activity(self._writer.clock())
            if now.pause.presentation and not (rest := now.pause.presentation.advanced()).over:
                self.present(change, rest, now.pause.setup)
            elif now.playing and now.playing.upcoming:
                if now.pause.night and journalled:
                    change.journal.steps.end_night(now.playing.setup.number)
                self.show(change, now.playing.upcoming)

    def _pause(
        self,
        change: Change,
        setup: Setup,
        events: tuple[Event, ...],
        night: bool,
        presentation: Presentation | None = None,
    ) -> None:
        held = change.now.paused_by_host
        playing = change.now.playing
        brief = not (night or presentation) and playing is not None and bool(playing.upcoming)
        seconds = inf if held else PAUSE_DEADLINE if brief else LONG_DEADLINE
        pause = ActivePause(
            next(self._pause_ids),
            setup,
            events,
            night,
            self._writer.clock() + seconds,
            (),
            presentation,
        )
        change.set(pause=pause)
        if not held:
            change.cue(Cue(events, change.now.players, setup, pause))


def from_stand_ins(change: Change) -> list[Message]:
    """Said after the next question has been put, so that nobody waits for it."""
    playing, evening = change.playing, change.now.evening
    said = playing.unsaid
    if playing.scene.disguised_seat and 0 < len(evening.people) < len(evening.players):
        said = NO_CONFERRING
    if not said:
        return []
    change.playing = replace(playing, unsaid=None, reason=said.naming(evening.name_of))
    return [said]
