"""The game on the table: its referee, kept in step with the journal."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from companion.games import find_game
from companion.match.chance import Chance
from companion.match.referee import Move, Referee, ReplayDiffers, ScriptFailed, Setup
from companion.match.scene import Scene
from companion.messages import msg, sentences, who
from companion.script import Refused, to_json
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.faults import log_fault
from companion.table.play.first_leader import with_first_leader
from companion.table.play.last_game import move_on, note_last_game
from companion.table.play.playing import Playing, at_pace
from companion.table.play.presenter import Presenter
from companion.table.seating.evenings import Evenings
from companion.table.seating.names import name_key
from companion.table.seating.stand_ins import ON_SCREENS
from companion.table.storage.steps import Serial
from companion.table.writer import Writer


class GameRunner:
    def __init__(
        self,
        writer: Writer,
        presenter: Presenter,
        evenings: Evenings,
        new_chance: Callable[[], Chance],
    ) -> None:
        self._writer = writer
        self._presenter = presenter
        self._evenings = evenings
        self._new_chance = new_chance
        self._referee: Referee | None = None
        """After any failure it is dropped, and replayed from the journal when next needed."""

    def begin(self, change: Change, setup: Setup, lesson_first: bool) -> None:
        if any(player.stand_in for player in change.now.evening.players):
            setup = Setup.read(setup.game, setup.players, to_json(setup.options) | ON_SCREENS)
            introduce(change)
        move_on(change)
        note_last_game(change)
        setup = with_first_leader(change, setup, self._new_chance)
        number = change.journal.steps.add_game(setup, change.now.evening, self._evenings.date())
        self._evenings.note_play(change, began=number)
        players = change.now.evening.players
        change.set_evening(
            players=tuple(replace(p, first_game=p.first_game or number) for p in players)
        )
        with logging_script_faults():
            referee = Referee(replace(setup, number=number), self._new_chance())
        change.journal.steps.add_step(number, 0, referee.steps[0])
        self._put_on_table(change, referee, reseated=False)
        change.set_seating(covered=frozenset())
        self._present(change, referee, referee.scenes, lesson_first)

    def resume(self) -> None:
        """Bring back the game that was on the table, or set it aside if it will not replay."""
        with self._writer.change() as (now, change):
            if now.evening.game_on_table is None:
                return
            try:
                self._referee, scenes = self._replay(change, now.evening.game_on_table)
            except Exception as error:
                log_fault("Resuming the game", error)
                change.set_evening(game_on_table=None)
                change.set(playing=None, paused_by_host=False)
                change.say(Notice(msg("The last game could not be resumed. Its record is kept.")))
            else:
                if change.journal.archive.entry(now.evening.game_on_table).unsealed:
                    # Its last words would ask for an unmasking that has already been.
                    scenes = [replace(scenes[-1], news=())]
                self._present(change, self._referee, scenes)

    def bring_back(self, change: Change, number: int) -> None:
        """Put a finished game on the table again, in silence, if it still replays."""
        try:
            referee, scenes = self._replay(change, number)
        except Exception as error:
            log_fault("Bringing back a game", error)
            return
        self._put_on_table(change, referee, reseated=True)
        self._present(change, referee, [replace(scenes[-1], news=())])

    def _put_on_table(self, change: Change, referee: Referee, reseated: bool) -> None:
        change.set_evening(game_on_table=referee.setup.number, reseated=reseated)
        change.set(playing=None, pause=None, notice=None)
        change.set_seating(roll_call=None)
        change.on_failure(self._drop_referee)
        self._referee = referee

    def _replay(self, change: Change, number: int) -> tuple[Referee, Sequence[Scene]]:
        """With the scenes that the table has still to see."""
        stored = change.journal.steps.game(number)
        game = find_game(stored.game)
        if stored.version != game.version:
            raise ReplayDiffers
        setup = Setup.read(game, stored.players, stored.options, number)
        referee = Referee.replay(setup, stored.steps, self._new_chance())
        if stored.woke_at < len(stored.steps):
            for at, scene in enumerate(referee.scenes):
                if scene.pause and scene.pause.night:
                    return referee, referee.scenes[at:]
        return referee, referee.scenes[-1:]

    def _drop_referee(self) -> None:
        self._referee = None

    @contextmanager
    def step(self, change: Change, serial: Serial | None = None) -> Iterator[Referee]:
        """Journal and show the one step that the referee takes inside."""
        journal, playing = change.journal, change.now.playing
        assert playing
        self._presenter.end_glimpse(change)
        try:
            with logging_script_faults():
                referee = self._referee = (
                    self._referee or self._replay(change, playing.setup.number)[0]
                )
                taken, outcome = len(referee.steps), referee.scene.outcome
                yield referee
        except ScriptFailed:
            self._drop_referee()
            raise
        change.on_failure(self._drop_referee)
        journal.steps.add_step(referee.setup.number, taken, referee.steps[-1], serial)
        if referee.steps[-1].move is Move.UNDO:
            journal.archive.talk.rewind_claims(referee.setup.number, len(referee.scene.play.events))
        if referee.scene.outcome != outcome:
            journal.archive.set_outcome(referee.setup.number, referee.scene.outcome)
            self._evenings.note_play(change)
        self._present(change, referee, referee.scenes)

    def _present(
        self, change: Change, referee: Referee, scenes: Sequence[Scene], lesson_first: bool = False
    ) -> None:
        before, setup, step = change.now.playing, referee.setup, step_of(referee)
        claims = change.journal.archive.talk.claims(setup.number)
        scenes = [scene.with_claims(claims) for scene in at_pace(scenes, setup, change.now.pace)]
        undoable = setup.game.prompts[referee.undoable] if referee.undoable else None
        if not before or before.step != step:
            names = before.names if before else names_in(change, setup.number)
            move = referee.steps[-1].move
            unsaid = before.unsaid if before and move in (Move.ANSWER, Move.CLOSE) else None
            change.playing = Playing(
                setup, scenes[0], (), step, undoable, names, undone=move is Move.UNDO, unsaid=unsaid
            )
            change.set_seating(uncovered={})
            if before and before.scene.outcome:
                note_last_game(change)
        elif scenes[0] == before.scene:
            return  # A changed answer: that it was changed is a secret too.
        elif not scenes[0].progress.answers_in:
            # The next question behind a screen, which must not put off a nudge either.
            change.playing = replace(change.playing, scene=scenes[0], undoable=undoable)
            return
        if lesson_first:
            self._presenter.teach(change, setup, then=scenes)
        else:
            self._presenter.show(change, scenes)


def introduce(change: Change) -> None:
    """Each stand-in at the table, once in an evening."""
    now = change.now
    titles = rules.temperaments if (rules := now.next_game.stand_in) else {}
    new = {
        player.name: msg(
            "{name} is a stand-in. Its temperament: {temperament}.",
            name=who(seat),
            temperament=titles[player.stand_in],
        )
        for seat, player in enumerate(now.evening.players, 1)
        if player.stand_in and player.name not in now.hints_given
    }
    if new:
        change.set(hints_given=now.hints_given.union(new))
        change.say(Notice(sentences(*new.values()), lasting=False))


def names_in(change: Change, game: int) -> tuple[str, ...]:
    """As their seats spell them, for those who are still at the table."""
    seated = {name_key(name): name for name in change.now.evening.names}
    played = change.journal.archive.entry(game).names
    return tuple(seated.get(name_key(name), name) for name in played)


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
            msg(
                "The rules hit a fault, so that was not taken."
                " If it recurs, the host can end the game."
            )
        ) from error
