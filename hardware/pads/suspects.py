"""The pads' round of suspects. Each seat is named in turn, and everyone presses Yes or No.

It keeps its own time, so nothing shows who has pressed, and nobody can hold it up.
"""

from collections.abc import Iterator
from functools import partial
from math import inf

from companion.messages import Message, Seat, msg, sentences, verbatim, who
from companion.table import Table
from companion.table.cues import Hush, Overlay
from companion.table.play.pad_hints import hint_for, seats_in_the_round
from companion.table.seating.evening import HOST_PAD
from hardware.pads.buttons import Edge, Key
from hardware.pads.gestures import Meaning
from hardware.pads.menu import Command
from hardware.pads.replies import Replies

OPENING, EACH = 8, 3
"""Seconds for the instructions, and for each name."""
LATE = 0.5
"""Seconds after a name has gone in which a press was still meant for it."""
QUIET = 3
"""Seconds after the round in which a press does nothing, since a reply would tell the button."""
TITLE = msg("Suspects")
BUTTONS = msg("Yes: spy  No: loyal", avalon="Yes: evil  No: loyal")
HOW = msg(
    "Hide your pad. At each name, press yes for a spy, or no.",
    avalon="Hide your pad. At each name, press yes for evil, or no.",
)


class SuspectsRound:
    def __init__(self, table: Table, replies: Replies) -> None:
        self._table = table
        self._replies = replies
        self._overlay: Overlay | None = None
        self._named_at: list[float] = []
        """For each seat so far."""
        self._ended_at = -inf
        self.due = inf

    def menu_items(self) -> Iterator[Command]:
        if seats_in_the_round(self._table.snapshot):
            yield Command(msg("Name your suspects"), self._begin)

    def meaning(self, edge: Edge) -> Meaning | None:
        """The host pad keeps its own: a tap closes the display's question, which ends the round."""
        if self.due != inf and not self._replies.is_showing(self._overlay):
            self._end(edge.at - LATE)
        if edge.button.pad == HOST_PAD or edge.then.in_game or edge.at >= self._ended_at + QUIET:
            return None
        seat: Seat = sum(named_at + LATE <= edge.at for named_at in self._named_at)
        if not seat or edge.at >= self._ended_at + LATE:
            return Meaning(lambda: None)
        answer = self._table.suspects.answer_round
        return Meaning(partial(answer, edge.button.pad, seat, edge.button.key is Key.YES))

    def advance(self, at: float) -> None:
        now, seat = self._table.snapshot, len(self._named_at) + 1
        if not self._replies.is_showing(self._overlay):
            self._end(at - LATE)
            return
        self._end(at)
        if not (now.playing and seats_in_the_round(now)):
            self._replies.take_down()
        elif seat <= now.playing.setup.players:
            self._named_at.append(at)
            name, question = verbatim(who(seat)), msg("A spy?", avalon="Evil?")
            self._ask(
                msg("{option}?", option=who(seat)), Overlay(name, question, BUTTONS), at + EACH
            )
        else:
            self._replies.take_down()
            then = hint_for(now)
            self._replies.speak(sentences(msg("That is everyone."), then and then.text))

    def _begin(self) -> None:
        self._named_at = []
        # The ending's hint would be taken up again after each name.
        self._table.presenter.say(Hush())
        opening = Overlay(TITLE, msg("Hide your pad."), BUTTONS)
        self._ask(HOW, opening, self._table.clock() + OPENING)

    def _ask(self, speech: Message, overlay: Overlay, until: float) -> None:
        self._replies.ask(speech, overlay)
        self._overlay, self.due, self._ended_at = overlay, until, inf

    def _end(self, at: float) -> None:
        self.due, self._ended_at = inf, at
