"""What the table is shown a step at a time, apart from play: the lesson and the unmasking."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Self

from companion.script import Event


class Subject(StrEnum):
    LESSON = auto()
    UNMASKING = auto()


@dataclass(frozen=True)
class Presentation:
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
