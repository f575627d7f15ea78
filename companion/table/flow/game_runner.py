"""The game on the table: its referee, kept in step with the journal."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from companion.games import find_game
from companion.match.chance import Chance
from companion.match.referee import Referee, ReplayDiffers, ScriptFailed, Setup
from companion.match.scene import Scene
from companion.script import Refused
from companion.table.faults import log_fault
from companion.table.flow.presenter import Presenter
from companion.table.state.cues import Notice
from companion.table.state.snapshot import Playing
from companion.table.storage.serials import Stamp
from companion.table.writer import Writer


class GameRunner:
    def __init__(
        self, writer: Writer, presenter: Presenter, new_chance: Callable[[], Chance]
    ) -> None:
        self._writer = writer
        self._presenter = presenter
        self._new_chance = new_chance
        self._referee: Referee | None = None
        """After any failure it is dropped, and replayed from the journal when next needed."""

    def begin(self, setup: Setup) -> None:
        """Part of a change."""
        number = self._writer.journal.add_game(setup, self._writer.now.evening)
        with logging_script_faults():
            referee = Referee(replace(setup, number=number), self._new_chance())
        self._writer.journal.add_step(number, 0, referee.steps[0])
        self._writer.set_evening(game_on_table=number)
        self._writer.on_failure(self._drop_referee)
        self._referee = referee
        self._present(referee, referee.scenes)

    def resume(self) -> None:
        """Bring back the game that was on the table, or set it aside if it will not replay."""
        with self._writer.change() as now:
            if now.evening.game_on_table is None:
                return
            try:
                self._referee, scenes = self._replay(now.evening.game_on_table)
            except Exception as error:
                log_fault("Resuming the game", error)
                self._writer.set_evening(game_on_table=None)
                self._writer.say(Notice("The last game could not be resumed. Its record is kept."))
            else:
                self._present(self._referee, scenes)

    def _replay(self, number: int) -> tuple[Referee, Sequence[Scene]]:
        """With the scenes that the table has still to see."""
        stored = self._writer.journal.game(number)
        setup = Setup.read(find_game(stored.game), len(stored.names), stored.options, number)
        if stored.version != setup.game.version:
            raise ReplayDiffers
        referee = Referee.replay(setup, stored.steps, self._new_chance())
        if stored.woke_at < len(stored.steps):
            for at, scene in enumerate(referee.scenes):
                if scene.pause and scene.pause.night:
                    return referee, referee.scenes[at:]
        return referee, referee.scenes[-1:]

    def _drop_referee(self) -> None:
        self._referee = None

    @contextmanager
    def step(self, stamp: Stamp | None = None) -> Iterator[Referee]:
        """Journal and show the one step that the referee takes inside. Part of a change."""
        journal, playing = self._writer.journal, self._writer.now.playing
        assert playing
        self._presenter.end_glimpse()
        try:
            with logging_script_faults():
                referee = self._referee = self._referee or self._replay(playing.setup.number)[0]
                taken, outcome = len(referee.steps), referee.scene.outcome
                yield referee
        except ScriptFailed:
            self._drop_referee()
            raise
        self._writer.on_failure(self._drop_referee)
        journal.add_step(referee.setup.number, taken, referee.steps[-1], stamp)
        if referee.scene.outcome != outcome:
            # A fault in the debrief may cost the game its scores, but not its last answer.
            with suppress(ScriptFailed), logging_script_faults():
                journal.archive.set_outcome(referee.setup.number, referee.scene.outcome)
        self._present(referee, referee.scenes)

    def _present(self, referee: Referee, scenes: Sequence[Scene]) -> None:
        before = self._writer.now.playing
        setup, step = referee.setup, step_of(referee)
        undoable = referee.undoable and setup.game.prompts[referee.undoable]
        if not before or before.step != step:
            self._writer.set(playing=Playing(setup, scenes[0], (), step, undoable), uncovered={})
        elif scenes[0] == before.scene:
            return  # A changed answer: that it was changed is a secret too.
        elif not scenes[0].board["answers_in"]:
            # The next question behind a screen, which must not put off a nudge either.
            self._writer.set_playing(scene=scenes[0], undoable=undoable, closing=False)
            return
        self._presenter.show(scenes)


def step_of(referee: Referee) -> str:
    return f"{referee.setup.number}.{referee.turn}"


@contextmanager
def logging_script_faults() -> Iterator[None]:
    try:
        yield
    except ScriptFailed as failure:
        log_fault("Playing the rules", failure.__cause__ or failure)
        raise
    except (Refused, sqlite3.Error):
        raise
    except Exception as error:
        log_fault("Playing the rules", error)
        raise ScriptFailed(
            "The rules hit a fault, so that was not taken. If it recurs, the host can end the game."
        ) from error
