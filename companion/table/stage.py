"""Shows a game's scenes one by one, each when the voice reaches it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from companion.match.scene import Scene
from companion.script import Event, Game
from companion.table.cues import Cue, Pausing, Repeat
from companion.table.draft import Draft
from companion.table.faults import log
from companion.table.refusals import NotSaved
from companion.table.snapshot import Pace
from companion.table.writer import Writer

PAUSE_DEADLINE = 30
NIGHT_DEADLINE = 180
"""Seconds after which the game goes on without a narrator that has hung."""


class Stage:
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
        writer.set_playing(scene=scene, upcoming=tuple(upcoming), closing=False)
        if not scene.board["answers_in"]:
            writer.set_playing(draft=Draft.opening(scene), opened_at=writer.clock())
        if scene.pause:
            self._pause(game, news, scene.pause.night)
            return
        writer.set(pause=None)
        if news:
            writer.cue(Cue(news, writer.now.evening.players, game))

    def end_pause(self, pause_id: int) -> None:
        """Go on, unless that pause is already over."""
        # If this cannot be saved, the worst is a second night after a restart.
        with suppress(NotSaved), self._writer.change() as now:
            if now.playing and now.pause and now.pause.id == pause_id and now.pause.night:
                self._writer.journal.end_night(now.playing.setup.number)
        with self._writer.change() as now:
            if now.pause and now.pause.id == pause_id:
                self._writer.set(pause=None)
                if now.playing and now.playing.upcoming:
                    self.show(now.playing.upcoming)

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

    def set_address(self, address: str) -> None:
        with self._writer.change() as now:
            if address != now.address:
                self._writer.set(address=address)

    def _pause(self, game: Game, events: tuple[Event, ...], night: bool) -> None:
        deadline = self._writer.clock() + (NIGHT_DEADLINE if night else PAUSE_DEADLINE)
        pause = Pausing(next(self._pause_ids), game, events, night, deadline)
        self._writer.set(pause=pause)
        self._writer.cue(Cue(events, self._writer.now.evening.players, game, pause))
