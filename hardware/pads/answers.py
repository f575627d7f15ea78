"""Prompts that a pad answers outright: ready, a vote, a mission card.

Nothing that the table can see or hear depends on which button it was, or shows a change of mind.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from companion.match.scene import Prompt
from companion.messages import msg, sentences
from companion.script import Json, Refused, Seat, WrongMoment
from companion.table import Table
from companion.table.commands.taps import TIME_TO_MEND
from companion.table.state.cues import Notice, Tick
from companion.table.state.evening import Pad
from companion.table.state.preferences import Pace
from hardware.pads.buttons import Edge, Key

PAIR = 2.0
"""Seconds within which a second press must follow the first."""
SECOND_PRESS = 0.5
"""Seconds added to the time to mend, where mending takes two presses."""


@dataclass(frozen=True)
class Answer:
    pad: Pad
    seat: Seat
    prompt_id: str
    value: Json = field(repr=False)


@dataclass
class Closing:
    """The answer that would close a secret prompt, held back so that it can be mended."""

    last: Answer
    deadline: float
    changes: dict[Pad, Answer] = field(default_factory=dict)
    """Other pads' changes wait with it, so that the picture stays still."""

    def mend(self, answer: Answer) -> None:
        if answer.pad == self.last.pad:
            self.last = answer
        else:
            self.changes[answer.pad] = answer


def fits_two_buttons(prompt: Prompt) -> bool:
    return (len(prompt.options) <= 2 or takes_a_pair(prompt)) and prompt.count in (None, 1)


def takes_a_pair(prompt: Prompt) -> bool:
    """Then every answer is two presses, so that a neighbour cannot pick out the third."""
    return len(prompt.options) == 3 and prompt.secret


class Answers:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._closing: Closing | None = None
        self._pressed: list[tuple[Answer, float]] = []
        self._first_presses: dict[tuple[Pad, str], Edge] = {}

    @property
    def due(self) -> float:
        """A press that is yet to be saved may be the last, whose time to mend runs from then."""
        unsaved = (at + TIME_TO_MEND for _, at in self._pressed)
        return min([self._closing.deadline if self._closing else inf, *unsaved])

    def press(self, edge: Edge, seat: Seat, prompt: Prompt) -> None:
        yes = edge.button.key is Key.YES
        if not takes_a_pair(prompt):
            option = prompt.options[0 if yes else -1]
        elif first := self._pair_with(edge, prompt):
            option = prompt.options[2 if first.button != edge.button else 0 if yes else 1]
        else:
            return
        answer = Answer(edge.button.pad, seat, prompt.id, [option] if prompt.count else option)
        self._pressed.append((answer, edge.at))

    def save_pressed(self) -> None:
        """In one change, so that pads pressed together share a slow card's one write."""
        pressed, self._pressed, closing = self._pressed, [], self._closing
        if not pressed:
            return
        try:
            with self._table.together():
                for answer, at in pressed:
                    with suppress(WrongMoment):
                        self._take(answer, at)
        except BaseException:
            self._closing = closing
            raise

    def advance(self, now: float) -> None:
        if self._closing is None or now < self._closing.deadline:
            return
        closing, self._closing = self._closing, None
        try:
            for answer in (*closing.changes.values(), closing.last):
                with suppress(WrongMoment):
                    self._give(answer)
        except Refused as refusal:
            again = msg("Everyone who answered, press again.")
            self._table.presenter.say(Notice(sentences(refusal.message, again)))

    def _pair_with(self, edge: Edge, prompt: Prompt) -> Edge | None:
        """The press that this one completes. With none, it is kept to be the first."""
        key, waiting = (edge.button.pad, prompt.id), self._first_presses.items()
        self._first_presses = {k: first for k, first in waiting if edge.at - first.at <= PAIR}
        if (first := self._first_presses.pop(key, None)) is None:
            self._first_presses[key] = edge
        return first

    def _take(self, answer: Answer, at: float) -> None:
        with self._table.together() as now:
            prompt, board = now.prompt(answer.seat), now.view()["board"]
        if prompt is None or prompt.id != answer.prompt_id:
            return
        if self._closing and self._is_open(self._closing.last):
            self._closing.mend(answer)
            return
        closes = not prompt.answered and board["answers_in"] + 1 == board["answers_due"]
        if closes and prompt.secret and now.pace is not Pace.INSTANT:
            self._table.play.mark_closing(answer.pad, answer.prompt_id)
            to_mend = TIME_TO_MEND + (SECOND_PRESS if takes_a_pair(prompt) else 0)
            self._closing = Closing(answer, at + to_mend)
        else:
            self._give(answer)
        # An anonymous prompt waits for nobody by name, and so it never ticks.
        if answer.seat in board["waiting_for"]:
            self._table.presenter.say(Tick())

    def _is_open(self, answer: Answer) -> bool:
        with self._table.together() as now:
            prompt = now.prompt(answer.seat)
        return prompt is not None and prompt.id == answer.prompt_id

    def _give(self, answer: Answer) -> None:
        """It counts even if its seat has moved to another device since the press."""
        with self._table.together() as now:
            if self._is_open(answer):
                moved = answer.seat not in now.evening.seats_of(answer.pad)
                by = now.evening.player(answer.seat).actor if moved else answer.pad
                self._table.play.answer(by, answer.prompt_id, answer.value)
