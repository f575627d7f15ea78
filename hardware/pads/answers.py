"""Answering on a pad: outright, or by a public choice that is made a press at a time."""

from contextlib import suppress
from dataclasses import dataclass, field

from companion.match.scene import Prompt
from companion.messages import Seat, Value, msg, msg_in, sentences
from companion.script import PASS, Json, WrongMoment
from companion.table import Table
from companion.table.cues import Aside, Tick
from companion.table.play.pad_hints import choosing_hint, spoken
from companion.table.play.playing import Draft
from companion.table.seating.evening import Pad
from hardware.pads.buttons import Button, Edge, Key
from hardware.pads.gestures import Meaning

PAIR = 2.0
"""Seconds within which a second press must follow the first."""
QUICK_PAIR = 1.0
"""The same, if the first has already ended a pair that was as quick."""


@dataclass(frozen=True)
class Answer:
    pad: Pad
    seat: Seat
    prompt_id: str
    value: Json = field(repr=False)


@dataclass(frozen=True)
class Press:
    edge: Edge = field(repr=False)
    pairs_until: float


def fits_two_buttons(prompt: Prompt) -> bool:
    return (len(prompt.options) <= 2 or takes_a_pair(prompt)) and prompt.count in (None, 1)


def takes_a_pair(prompt: Prompt) -> bool:
    """Then every answer is two presses, so that a neighbour cannot pick out the third."""
    return len(prompt.options) == 3 and prompt.secret


class Answers:
    """To prompts that a pad answers outright: ready, a vote, a mission card.

    Nothing that the table sees or hears depends on which button it was, or shows a change of mind.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._pressed: list[Answer] = []
        self._last_presses: dict[tuple[Pad, str], Press] = {}

    def press(self, edge: Edge, seat: Seat, prompt: Prompt) -> None:
        yes = edge.button.key is Key.YES
        if not takes_a_pair(prompt):
            option = prompt.options[0 if yes else -1]
        elif first := self._pair_with(edge, prompt):
            option = prompt.options[2 if first.button != edge.button else 0 if yes else 1]
        else:
            return
        answer = Answer(edge.button.pad, seat, prompt.id, [option] if prompt.count else option)
        self._pressed.append(answer)

    def save_pressed(self) -> None:
        """In one change, so that pads pressed together share a slow card's one write."""
        pressed, self._pressed = self._pressed, []
        if pressed:
            with self._table.atomically():
                for answer in pressed:
                    with suppress(WrongMoment):
                        self._give(answer)

    def _pair_with(self, edge: Edge, prompt: Prompt) -> Edge | None:
        """The press that this one makes a pair with, so that a slip needs no finishing.

        One that ended a pair can begin the next, unless this is too late to be more than a brush.
        """
        key, recent = (edge.button.pad, prompt.id), self._last_presses.items()
        self._last_presses = {k: last for k, last in recent if edge.at <= last.pairs_until}
        last = self._last_presses.get(key)
        patience = max(QUICK_PAIR, edge.at - last.edge.at) if last else PAIR
        self._last_presses[key] = Press(edge, edge.at + patience)
        return last.edge if last else None

    def _give(self, answer: Answer) -> None:
        """It counts even if its seat has moved to another device since the press."""
        with self._table.atomically() as now:
            if not now.prompt(answer.seat):
                return
            moved = answer.seat not in now.evening.seats_of(answer.pad)
            by = now.evening.player(answer.seat).actor if moved else answer.pad
            self._table.play.answer(by, answer.prompt_id, answer.value)
            # An anonymous prompt waits for nobody by name, and so it never ticks.
            if answer.seat in (now.playing.progress.waiting_for if now.playing else ()):
                self._table.presenter.say(Tick())


class Choices:
    """Public choices made on a pad, which are read out at each press."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def meaning(self, button: Button, draft: Draft) -> Meaning:
        """What a press on the chooser's pad would do now."""
        pad, yes = button.pad, button.key is Key.YES
        if not yes:
            return Meaning(lambda: self._point_at_next(pad, draft))
        if not draft.prompt.of_seats:
            return Meaning(lambda: self._take(pad, draft))
        return Meaning(
            tap=lambda: self._toggle(pad, draft),
            hold=lambda: self._table.drafts.confirm(pad, draft),
        )

    def _point_at_next(self, pad: Pad, draft: Draft) -> None:
        draft = self._table.drafts.point_at_next(pad, draft.prompt.id)
        self._table.presenter.say(Aside(msg("{option}?", option=self._spoken(draft, draft.cursor))))

    def _toggle(self, pad: Pad, draft: Draft) -> Draft:
        draft = self._table.drafts.toggle(pad, draft.prompt.id)
        self._read_out(draft, draft.cursor)
        return draft

    def _take(self, pad: Pad, draft: Draft) -> None:
        if draft.wanted == 1:
            draft = self._table.drafts.choose(pad, draft.prompt.id, [draft.cursor])
        else:
            draft = self._toggle(pad, draft)
        if draft.complete:
            self._table.drafts.confirm(pad, draft)

    def _read_out(self, draft: Draft, option: Json) -> None:
        name = self._spoken(draft, option)
        if option == PASS:
            chosen = option in draft.chosen
            change = msg("{title}.", title=name) if chosen else msg("{option}?", option=name)
        elif option in draft.chosen:
            change = msg_in("chosen", "{name} is in.", name=name)
        else:
            change = msg_in("not chosen", "{name} is out.", name=name)
        hint = choosing_hint(self._table.snapshot, draft)
        self._table.presenter.say(Aside(sentences(change, hint)))

    def _spoken(self, draft: Draft, option: Json) -> Value:
        return spoken(self._table.snapshot, option, draft.prompt.of_seats)
