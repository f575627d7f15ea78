"""What a button means at each moment. It knows prompts, not games."""

from companion.script import who
from companion.table import Table
from companion.table.cues import Aside
from companion.table.draft import Draft
from companion.table.evening import HOST_PAD, Pad
from companion.table.preferences import Pace
from hardware.pads.answers import Answers, fits_two_buttons
from hardware.pads.buttons import Edge, Key
from hardware.pads.choices import Choices
from hardware.pads.gestures import Meaning
from hardware.pads.host import HostPad

TOO_EARLY = 0.3
"""A press this soon after a prompt opens was meant for whatever came before."""


class Controller:
    def __init__(self, table: Table, answers: Answers) -> None:
        self._table = table
        self._answers = answers
        self._choices = Choices(table)
        self._host = HostPad(table)

    def meaning(self, edge: Edge) -> Meaning | None:
        """Of a button that has just gone down."""
        pad, then, draft = edge.button.pad, edge.then, self._draft(edge)
        if pad == HOST_PAD:
            return self._host.meaning(edge, draft, is_early(edge))
        if is_early(edge):
            return None
        if then.roll_call is not None:
            names = [then.evening.player(seat).name for seat in then.evening.seats_of(pad)]
            if names:
                return Meaning(lambda: self._table.lobby.answer_roll(pad, names[0]))
        if not then.in_game:
            move = self._sit if edge.button.key is Key.YES else self._stand
            return None if self._table.snapshot.in_game else Meaning(lambda: move(pad))
        seat = next(iter(then.evening.seats_of(pad)), None)
        if seat is None:
            return None
        if then.draft:
            return self._choices.meaning(edge.button, seat, draft) if draft else None
        if (prompt := then.prompt(seat)) and fits_two_buttons(prompt):
            return Meaning(lambda: self._answers.press(edge, seat, prompt))
        return None

    def _draft(self, edge: Edge) -> Draft | None:
        """The choice that was open at the press, as the presses queued ahead of it have left it."""
        then, now = edge.then.draft, self._table.snapshot.draft
        return now if then and now and then.prompt.id == now.prompt.id else None

    def _sit(self, pad: Pad) -> None:
        self._table.lobby.sit(pad)
        for seat in self._table.snapshot.evening.seats_of(pad):
            self._table.stage.say(Aside(f"{who(seat)} is playing."))

    def _stand(self, pad: Pad) -> None:
        if self._table.snapshot.evening.seats_of(pad):
            self._table.lobby.stand(pad)
            self._table.stage.say(Aside(f"Pad {pad.number} has left."))


def is_early(edge: Edge) -> bool:
    playing = edge.then.playing
    if playing is None or edge.then.pace is Pace.INSTANT:
        return False
    return edge.at < playing.opened_at + TOO_EARLY
