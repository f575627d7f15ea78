"""The game on the table, as far as it has been shown, and a public choice in the making."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Self

from companion.match.referee import Setup
from companion.match.scene import Progress, Prompt, Scene
from companion.messages import Message, Seat, msg
from companion.moments.questions import PLAIN, Choices
from companion.script import Event, Json, Refused, Staging, Undo
from companion.script.requests import Question
from companion.table.preferences import Pace
from companion.table.seating.evening import Token


class Subject(StrEnum):
    LESSON = auto()
    UNMASKING = auto()


@dataclass(frozen=True)
class Presentation:
    """Shown a step at a time, apart from play: the lesson and the unmasking."""

    subject: Subject
    _steps: tuple[Event, ...] = field(repr=False)
    _reached: int = 0
    """The step that is being told. Past the last, it is over."""

    @property
    def over(self) -> bool:
        return self._reached >= len(self._steps)

    @property
    def telling(self) -> tuple[Event, ...]:
        return self._steps[self._reached : self._reached + 1]

    @property
    def shown(self) -> tuple[Event, ...]:
        """The steps so far. The last is the one being told."""
        return self._steps[: self._reached + 1]

    def advanced(self) -> Self:
        return replace(self, _reached=self._reached + 1)

    def finished(self) -> Self:
        return replace(self, _reached=len(self._steps))


@dataclass(frozen=True)
class Draft:
    chooser: Seat
    prompt: Prompt
    cursor: Json
    """The option that the chooser's pad points at."""
    chosen: tuple[Json, ...] = ()
    changes: int = 0

    @classmethod
    def opening(cls, scene: Scene) -> Self | None:
        """The draft for a scene in which one seat makes a choice in the open."""
        if scene.progress.answers_due != 1 or len(scene.progress.waiting_for) != 1:
            return None
        (chooser,) = scene.progress.waiting_for
        prompt = scene.prompt(chooser)
        if prompt is None or prompt.secret or len(prompt.options) < 2:
            return None
        own_seat_offered = prompt.of_seats and chooser in prompt.options
        return cls(chooser, prompt, chooser if own_seat_offered else prompt.options[0])

    @property
    def wanted(self) -> int:
        return self.prompt.count or 1

    @property
    def complete(self) -> bool:
        return len(self.chosen) == self.wanted

    @property
    def answer(self) -> Json:
        return self.chosen[0] if self.prompt.count is None else list(self.chosen)

    def choosing(self, options: Json) -> Self:
        if not isinstance(options, list | tuple):
            raise Refused(msg("A choice in the making is a list."))
        chosen = Question(tuple(self.prompt.options), len(options)).read(options)
        if chosen == self.chosen:
            return self
        return replace(self, chosen=chosen, changes=self.changes + 1)

    def having(self, option: Json, chosen: bool) -> Self:
        """With one option in or out. Where only one is wanted, it takes the other's place."""
        others = [other for other in self.chosen if other != option]
        if not chosen:
            return self.choosing(others)
        return self.choosing([option] if self.wanted == 1 else [*others, option])

    def pointing_at_next(self) -> Self:
        options = self.prompt.options
        return replace(self, cursor=options[(options.index(self.cursor) + 1) % len(options)])


@dataclass(frozen=True)
class Playing:
    setup: Setup
    scene: Scene
    upcoming: tuple[Scene, ...] = field(repr=False)
    """Already in the journal, but behind a pause that the voice has yet to reach."""
    step: str
    """Names what undo would take back now."""
    undoable: Undo | None
    names: tuple[str, ...]
    """Of those who play it, seat by seat. The evening's seats may change once it is over."""
    draft: Draft | None = None
    opened_at: float = 0
    """When the open prompt was first put, by the table's clock."""
    last_activity_at: float = 0
    """When it was put, or last had an answer."""
    reminded_at: float = 0
    deaf_until: float = 0
    """A press before this was meant for a turn whose time had just run out."""
    debrief: object = field(default=None, repr=False)
    """Once the host has opened it."""
    unmasking: Presentation | None = field(default=None, repr=False)
    decoys_sent: dict[Token, Json] = field(default_factory=dict, repr=False)
    """What devices have answered to a disguised question which was not theirs."""
    undone: bool = False
    """An undo has put this question again."""
    unsaid: Message | None = field(default=None, repr=False)
    """A stand-in's reason for an answer that the table has yet to see."""
    reason: Message | None = None
    """The same, once it has been said. It stays up until the game moves on."""

    @property
    def closing(self) -> bool:
        """Every answer is in, and for a moment can still be changed."""
        return 0 < self.progress.answers_in == self.progress.answers_due

    @property
    def progress(self) -> Progress:
        return self.scene.progress

    @property
    def choices(self) -> Choices:
        """Of the open question, as far as they are public."""
        return self.scene.stage.moment.choices if self.scene.play.asking else PLAIN

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """Those whom the table is told that it waits for."""
        return *self.choices.helpers, *self.progress.waiting_for

    @property
    def publicly_asked(self) -> Sequence[Seat]:
        """Those whom everyone knows to be asked. A mission's team is, though not by name."""
        waiting = self.progress.waiting_for
        if self.progress.answers_due == self.setup.players:
            return waiting or range(1, self.setup.players + 1)
        return waiting or (() if self.scene.play.asked else self.choices.among)

    @property
    def only_option(self) -> int | None:
        """The only seat or number left in a public choice, which therefore has no draft."""
        waiting = self.progress.waiting_for
        prompt = self.scene.prompt(waiting[0]) if len(waiting) == 1 else None
        if not prompt or prompt.secret or len(prompt.options) != 1:
            return None
        return prompt.options[0] if isinstance(prompt.options[0], int) else None


def at_pace(scenes: Sequence[Scene], setup: Setup, pace: Pace) -> Iterator[Scene]:
    """A step's scenes, as the game would have them shown at the table's pace."""
    staging = Staging(pace is Pace.DRAMATIC, setup.number)
    for scene in scenes:
        news = tuple(filter(None, (setup.game.staged(event, staging) for event in scene.news)))
        if news or not scene.pause:
            yield scene if news == scene.news else scene.with_news(news)
