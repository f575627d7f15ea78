"""What the table is shown a step at a time, apart from play: the lesson and the unmasking."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Self

from companion.messages import Message
from companion.script import Event, Facts, Seat, to_facts
from companion.script.debrief import UnknownSides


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

    @cached_property
    def shown(self) -> list[Facts]:
        """The steps so far. The last is the one being told."""
        return [to_facts(step) for step in self._steps[: self._reached + 1]]

    def advanced(self) -> Self:
        return replace(self, _reached=self._reached + 1)

    def finished(self) -> Self:
        return replace(self, _reached=len(self._steps))


@dataclass(frozen=True)
class SidesAsked:
    """After a game with box roles, everyone gives their side. Screens show only how many have."""

    unknown: UnknownSides = field(repr=False)
    players: int
    given: Mapping[Seat, str] = field(default_factory=dict, repr=False)
    query: Message | None = None
    """Why the last answers were not taken."""

    @property
    def sides(self) -> dict[Seat, str]:
        return {seat: side for seat, (side, _) in self.unknown.certain.items()} | dict(self.given)

    @property
    def answers_in(self) -> int:
        return len(self.sides)
