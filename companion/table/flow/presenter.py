"""Shows a game's scenes one by one, each when the voice reaches it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import inf

from companion.match.scene import Scene
from companion.script import Event, Game, Refused, WrongMoment, who
from companion.table.errors import NotSaved
from companion.table.faults import log
from companion.table.flow.pad_hints import opening_hint
from companion.table.flow.reminders import next_reminder
from companion.table.state.cues import ActivePause, Aside, Cue, Notice, Repeat
from companion.table.state.draft import Draft
from companion.table.state.overlays import Hotspot, Overlay
from companion.table.state.preferences import Pace
from companion.table.state.snapshot import Audio
from companion.table.writer import Writer

PAUSE_DEADLINE = 30
LONG_DEADLINE = 300
"""Seconds after which the game goes on without a narrator that has hung."""
GLIMPSE = "Everyone else, close your eyes. {seat}, press to see the display, then press again."


class Presenter:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._pause_ids = count(1)

    def show(self, scenes: Sequence[Scene]) -> None:
        """Put up the first scene, or at instant pace the last. Part of a change."""
        writer = self._writer
        game, news = writer.now.game, scenes[0].news
        if writer.now.pace is Pace.INSTANT:
            news = tuple(event for scene in scenes for event in scene.news)
            if writer.now.playing and any(scene.pause and scene.pause.night for scene in scenes):
                writer.journal.end_night(writer.now.playing.setup.number)
            scenes = scenes[-1:]
        scene, *upcoming = scenes
        writer.set_playing(
            scene=scene, upcoming=tuple(upcoming), closing=False, last_activity_at=writer.clock()
        )
        if not scene.board["answers_in"]:
            writer.set_playing(draft=Draft.opening(scene), opened_at=writer.clock())
        if scene.pause:
            self._pause(game, news, scene.pause.night)
            return
        writer.set(pause=None)
        if not scene.board["answers_in"] and (hint := opening_hint(writer.now)):
            news = (*news, Aside(hint))
        if news:
            writer.cue(Cue(news, writer.now.evening.players, game))
        self.begin_glimpse()

    def begin_glimpse(self) -> None:
        """If a seat is to see a secret on the display, warn the rest first. Part of a change."""
        if (seat := self._writer.now.glimpsing) and not self._writer.now.paused_by_host:
            warning = Notice(GLIMPSE.format(seat=who(seat)), lasting=False)
            if self._writer.now.pace is Pace.INSTANT:
                self._writer.say(warning)
            else:
                self.recite(warning)

    def end_glimpse(self) -> None:
        """Call before anything that ends or interrupts the open prompt. Part of a change."""
        if self._writer.now.glimpsing and not self._writer.now.paused_by_host:
            self._writer.set(overlay=None)
            self._writer.say(Notice("Everyone, open your eyes.", lasting=False))

    def end_pause(self, pause_id: int) -> None:
        """Go on, unless that pause is already over."""
        try:
            self._end_pause(pause_id, journalled=True)
        except NotSaved:
            # The worst that can come of it is a second night after a restart.
            self._end_pause(pause_id, journalled=False)

    def narrate_night(self) -> None:
        """For a table that wants the reveal and nothing else."""
        with self._writer.change() as now:
            if now.in_game:
                raise WrongMoment("A game is under way.")
            if now.game.night is None:
                raise Refused(f"{now.game.title} has no night.")
            self.recite(now.game.night(now.effective_setup.options), night=True)

    def recite(self, event: Event, night: bool = False) -> None:
        """Something long that is no part of the play. Part of a change."""
        self._pause(self._writer.now.game, (event,), night)

    def hand_over_script(self, pause_id: int, script: tuple[tuple[str, float], ...]) -> None:
        with self._writer.change() as now:
            if now.pause and now.pause.id == pause_id:
                self._writer.set(pause=replace(now.pause, script=script), caption="")

    def remind(self) -> None:
        """Give the reminder that has fallen due, if one has."""
        with self._writer.change() as now:
            if (reminder := next_reminder(now)) and reminder.deadline <= self._writer.clock():
                self._writer.set_playing(reminded_at=self._writer.clock())
                self._writer.say(Aside(reminder.text))

    def set_audio(self, audio: Audio) -> None:
        with self._writer.change() as now:
            if audio is not now.audio:
                self._writer.set(audio=audio)

    def stop_night(self) -> None:
        """Only one that is no part of a game."""
        with self._writer.change() as now:
            if now.night and not now.in_game:
                self._writer.set(pause=None, caption="")

    def repeat(self) -> None:
        """Say the last thing again. The night starts again from its first line."""
        with self._writer.change() as now:
            if now.pause:
                self._pause(now.pause.game, now.pause.events, now.pause.night)
            else:
                self._writer.say(Repeat())

    def say(self, event: Event) -> None:
        with self._writer.change():
            self._writer.say(event)

    def caption(self, text: str) -> None:
        with self._writer.change() as now:
            if text != now.caption:
                self._writer.set(caption=text)

    def report(self, device: str, trouble: str | None) -> None:
        """Tell the host, and the log, once, that a device is out of order; None when it is back."""
        with self._writer.change() as now:
            if now.troubles.get(device) == trouble:
                return
            log.warning("%s", trouble or f"The {device} is working again.")
            others = {name: text for name, text in now.troubles.items() if name != device}
            self._writer.set(troubles=others | ({device: trouble} if trouble else {}))

    def show_overlay(self, overlay: Overlay | None) -> None:
        with self._writer.change() as now:
            if overlay != now.overlay:
                self._writer.set(overlay=overlay)

    def set_address(self, address: str, hotspot: Hotspot | None = None) -> None:
        with self._writer.change() as now:
            if (address, hotspot) != (now.address, now.hotspot):
                self._writer.set(address=address, hotspot=hotspot)

    def offer_pads(self) -> None:
        with self._writer.change():
            self._writer.set(has_pads=True)

    def _end_pause(self, pause_id: int, journalled: bool) -> None:
        with self._writer.change() as now:
            if not now.pause or now.pause.id != pause_id:
                return
            self._writer.set(pause=None)
            if now.playing and now.playing.scene.board["window"]:
                self._writer.set_playing(last_activity_at=self._writer.clock())
            if now.playing and now.playing.upcoming:
                if now.pause.night and journalled:
                    self._writer.journal.end_night(now.playing.setup.number)
                self.show(now.playing.upcoming)

    def _pause(self, game: Game, events: tuple[Event, ...], night: bool) -> None:
        held = self._writer.now.paused_by_host
        playing = self._writer.now.playing
        brief = not night and playing is not None and bool(playing.upcoming)
        seconds = inf if held else PAUSE_DEADLINE if brief else LONG_DEADLINE
        pause = ActivePause(
            next(self._pause_ids), game, events, night, self._writer.clock() + seconds
        )
        self._writer.set(pause=pause)
        if not held:
            self._writer.cue(Cue(events, self._writer.now.evening.players, game, pause))
