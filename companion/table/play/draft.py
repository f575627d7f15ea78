"""A public choice in the making, which every screen shows."""

from dataclasses import dataclass, replace
from typing import Self

from companion.match.scene import Prompt, Scene
from companion.messages import Seat, msg
from companion.script import Json, Refused
from companion.script.requests import Question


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
