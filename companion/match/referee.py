"""Takes a game's answers one step at a time, and can replay those steps."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import islice
from typing import Any, Self

from msgspec import Struct

from companion.match.chance import Chance
from companion.match.run import Run, Told
from companion.match.scene import Scene
from companion.messages import Seat, Theme, msg
from companion.moments.parts import Term
from companion.script import Facts, Game, Json, Refused, WrongMoment, to_json


class ScriptFailed(Refused):
    """The rules raised. The cause is chained, and its text may hold a secret."""


class ReplayDiffers(Exception):
    """Stored steps no longer lead to the questions and events that they once did."""


@dataclass(frozen=True)
class Setup:
    game: Game
    players: int
    options: dict[str, Any]
    number: int = 1
    """Sets this game's prompt ids apart from every other's."""

    @classmethod
    def read(cls, game: Game, players: int, options: Json, number: int = 1) -> Self:
        game.check_players(players)
        values = game.read_options(options, players)
        game.check(players, values)
        return cls(game, players, values, number)

    @cached_property
    def words(self) -> Mapping[str, Term]:
        return self.game.glossary(self.options)

    @property
    def theme(self) -> Theme | None:
        return self.game.theme(self.options)


class Move(StrEnum):
    START = auto()
    ANSWER = auto()
    HOLD = auto()
    """An answer with which all are in, though the prompt stays open to changes."""
    CLOSE = auto()
    """Settles a prompt that was held open."""
    UNDO = auto()
    ASK_AGAIN = auto()


class Rewind(Struct, frozen=True):
    """What an undo left behind, so that a replay can skip the steps which it took back."""

    back_to: int
    """The game stood as it had after this many steps."""
    turn: int
    asked: Mapping[Seat, int]
    """How many prompts each seat had been put."""


@dataclass(frozen=True)
class Step:
    """One move and all that came of it: a row of the journal."""

    move: Move
    request: str | None
    seat: Seat | None
    value: Json = field(repr=False)
    chance: Facts = field(repr=False)
    kept: int
    """How many earlier events still stand. Those in `told` follow them."""
    told: list[Told] = field(repr=False)
    rewind: Rewind | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Settled:
    name: str
    answers: dict[Seat, Any] = field(repr=False)
    opened_by: int
    """How many steps had been taken when it was put."""


class Referee:
    steps: list[Step]
    scenes: list[Scene]
    """What the last step has to show: its pauses, then where the game stands."""
    turn: int
    """Goes up with each prompt that the table sees opened, by play, by undo or by asking again."""

    def __init__(self, setup: Setup, chance: Chance) -> None:
        self.setup = setup
        self._chance = chance
        try:
            self._begin()
        except Exception as error:
            raise ScriptFailed(msg("The rules hit a fault, so the game did not start.")) from error

    @classmethod
    def replay(cls, setup: Setup, steps: list[Step], chance: Chance) -> Self:
        for step in steps:
            chance.results.update(step.chance)
        referee = cls(setup, chance)
        try:
            referee._repeat(steps)
        except Refused as refusal:
            raise ReplayDiffers from refusal
        return referee

    @property
    def scene(self) -> Scene:
        """Where the game stands once its pauses are over."""
        return self.scenes[-1]

    @property
    def undoable(self) -> str | None:
        """The name of the prompt that undo would ask again."""
        return self._settled[-1].name if self._settled and not self._run.looked else None

    def answers_of(self, seat: Seat | None) -> dict[str, list[Any]]:
        """Those that are settled and still stand, under the names of their prompts."""
        found: dict[str, list[Any]] = {}
        for settled in self._settled:
            if seat in settled.answers:
                found.setdefault(settled.name, []).append(settled.answers[seat])
        return found

    def answer(self, seat: Seat, value: Json, *, hold: bool = False) -> None:
        """With `hold`, a secret prompt stays open after its last answer, until `close`.

        One behind a screen never does, since the table could then count its questions.
        """
        ask = self._run.ask
        if ask is None:
            raise WrongMoment(msg("The game is over."))
        if seat not in ask.questions:
            raise WrongMoment(msg("Seat {seat} has nothing to answer now.", seat=seat))
        self._answers[seat] = choice = ask.questions[seat].read(value)
        drawn, kept = len(self._chance.results), len(self._run.told)
        all_in = len(self._answers) == ask.answers_due
        held = all_in and hold and ask.secret and not ask.screen
        if all_in and not held:
            self._settle(ask.name)
        else:
            self.scenes = [replace(self.scene, news=(), _answered=frozenset(self._answers))]
        move = Move.HOLD if held else Move.ANSWER
        self._record(move, ask.name, seat, to_json(choice), drawn, kept)

    def close(self) -> None:
        ask = self._run.ask
        if ask is None or len(self._answers) < ask.answers_due:
            raise WrongMoment(msg("No question is open."))
        drawn, kept = len(self._chance.results), len(self._run.told)
        self._settle(ask.name)
        self._record(Move.CLOSE, ask.name, None, None, drawn, kept)

    def undo(self) -> None:
        if not self._settled:
            raise WrongMoment(msg("There is nothing to undo."))
        if not self.undoable:
            raise WrongMoment(msg("That cannot be undone: someone has since had a private look."))
        undone = self._settled.pop()
        self._run_afresh()
        for settled in self._settled:
            self._resume(dict(settled.answers))
        rewind = Rewind(undone.opened_by, self.turn, dict(self._asked))
        self._open([self._reached])
        kept = len(self._run.told)
        self.steps.append(Step(Move.UNDO, undone.name, None, None, {}, kept, [], rewind))

    def ask_again(self) -> None:
        """Forget the open prompt's answers, and put it again under new ids."""
        ask = self._run.ask
        if ask is None:
            raise WrongMoment(msg("The game is over."))
        self._open([replace(self.scene, news=(), _answered=frozenset())])
        drawn, kept = len(self._chance.results), len(self._run.told)
        self._record(Move.ASK_AGAIN, ask.name, None, None, drawn, kept)

    def retract(self, steps: int) -> None:
        """Go back to how things stood after this many steps, as if no more had been taken."""
        standing = self.steps[:steps]
        self._chance.results = {key: got for step in standing for key, got in step.chance.items()}
        self._begin()
        self._repeat(standing)

    def _begin(self) -> None:
        self.steps = []
        self.turn = 0
        self._settled: list[Settled] = []
        self._asked: Counter[Seat] = Counter()
        self._open(self._run_afresh())
        self._record(Move.START, None, None, None, drawn=0, kept=0)

    def _repeat(self, steps: Sequence[Step]) -> None:
        """Take those that still stand again, and check that the same comes of each."""
        if not steps:
            raise ReplayDiffers
        for at in standing_steps(steps):
            step = steps[at]
            self.steps += steps[len(self.steps) : at]
            if step.rewind:
                self.turn, self._asked = step.rewind.turn, Counter(step.rewind.asked)
                self._open([self._reached])
                self.steps.append(step)
                continue
            if step.move is Move.UNDO:
                self.undo()
            elif step.move is Move.ASK_AGAIN:
                self.ask_again()
            elif step.move is Move.CLOSE:
                self.close()
            elif step.seat:
                self.answer(step.seat, step.value, hold=step.move is Move.HOLD)
            if len(self.steps) != at + 1 or not steps_alike(step, self.steps[at]):
                raise ReplayDiffers
            self.steps[at] = replace(step, rewind=self.steps[at].rewind)

    def _run_afresh(self) -> list[Scene]:
        setup = self.setup
        self._run = Run(setup.game, setup.players, setup.options, setup.number, self._chance)
        return self._resume(None)

    def _resume(self, answers: dict[Seat, Any] | None) -> list[Scene]:
        scenes = self._run.resume(answers)
        self._reached = scenes[-1]
        return scenes

    def _settle(self, name: str) -> None:
        settled = Settled(name, dict(sorted(self._answers.items())), self._opened_by)
        try:
            scenes = self._resume(dict(settled.answers))
        except Exception as error:
            self.retract(len(self.steps))
            raise ScriptFailed(
                msg("The rules hit a fault, so that answer was not taken.")
            ) from error
        self._settled.append(settled)
        self._open(scenes, seen=not self._run.unseen)

    def _open(self, scenes: list[Scene], seen: bool = True) -> None:
        """An id counts only its own seat's prompts, so it tells nothing of the others'."""
        self.turn += seen
        self._opened_by = len(self.steps) + 1
        self._answers: dict[Seat, Any] = {}
        seats = list(self._run.ask.questions) if self._run.ask else []
        self._asked.update(seats)
        ids = {seat: f"{self.setup.number}.{seat}.{self._asked[seat]}" for seat in seats}
        self.scenes = [*scenes[:-1], replace(scenes[-1], _prompt_ids=ids)]

    def _record(
        self, move: Move, request: str | None, seat: Seat | None, value: Json, drawn: int, kept: int
    ) -> None:
        chance = dict(islice(self._chance.results.items(), drawn, None))
        self.steps.append(Step(move, request, seat, value, chance, kept, self._run.told[kept:]))


def standing_steps(steps: Sequence[Step]) -> list[int]:
    """The places of the steps that no undo has taken back, and of those undos."""
    places, at = [], len(steps) - 1
    while at >= 0:
        places.append(at)
        rewind = steps[at].rewind
        at = min(rewind.back_to, at) - 1 if rewind else at - 1
    return places[::-1]


def steps_alike(stored: Step, taken: Step) -> bool:
    moves = [(s.move, s.request, s.seat, s.value, s.kept) for s in (stored, taken)]
    return moves[0] == moves[1] and told_alike(stored.told, taken.told)


def told_alike(stored: Sequence[Told], told: Sequence[Told]) -> bool:
    """Whether the events that one release stored are those that another tells."""
    return len(stored) == len(told) and all(
        old.to == new.to and alike(old.event, new.event)
        for old, new in zip(stored, told, strict=True)
    )


def alike(old: Json, new: Json) -> bool:
    """Named keys may come and go. Numbers as keys, such as seats, are values, and may not."""
    if old == new:
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        return not any(key.isdigit() for key in old.keys() ^ new.keys()) and all(
            alike(old[key], new[key]) for key in old.keys() & new.keys()
        )
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(alike, old, new))
    return False
