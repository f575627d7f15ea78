"""The game on the table, as far as it has been shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.match.referee import Setup
from companion.match.scene import Scene, Viewer
from companion.script import Facts, Seat, Undo
from companion.table.play.draft import Draft
from companion.table.play.presentation import Presentation
from companion.table.seating.evening import Token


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
    debrief: Facts | None = field(default=None, repr=False)
    """Once the host has opened it."""
    unmasking: Presentation | None = field(default=None, repr=False)
    decoys_sent: frozenset[Token] = field(default=frozenset(), repr=False)
    """The devices that have answered a disguised question which was not theirs."""

    @property
    def closing(self) -> bool:
        """Every answer is in, and for a moment can still be changed."""
        return bool(0 < self.scene.board["answers_in"] == self.scene.board["answers_due"])

    @property
    def publicly_asked(self) -> Sequence[Seat]:
        """Those whom everyone knows to be asked. A mission's team is, though not by name."""
        board = self.scene.board
        if board["answers_due"] == self.setup.players:
            return board["waiting_for"] or range(1, self.setup.players + 1)
        seats: Sequence[Seat] = board["team"] if board["asking"] == "card" else ()
        return board["waiting_for"] or seats

    @property
    def only_option(self) -> int | None:
        """The only seat or number left in a public choice, which therefore has no draft."""
        waiting = self.scene.board["waiting_for"]
        prompt = self.scene.prompt(waiting[0]) if len(waiting) == 1 else None
        if not prompt or prompt.secret or len(prompt.options) != 1:
            return None
        return prompt.options[0] if isinstance(prompt.options[0], int) else None

    @cached_property
    def evidence(self) -> Facts:
        return self.setup.game.evidence(self.scene.board, self.events())

    def view(self, seat: Viewer = None) -> Facts:
        return self.scene.view(seat) | {"step": self.step}

    def events(self, seat: Viewer = None) -> list[Facts]:
        return list(self.scene.events(seat))
