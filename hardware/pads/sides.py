"""After a game with box roles, everyone gives their side. Every press sounds and looks the same."""

from functools import partial

from companion.messages import msg, sentences, verbatim, who
from companion.script import Seat
from companion.script.debrief import UnknownSides
from companion.table import Table
from companion.table.state.cues import Tick
from companion.table.state.evening import HOST_PAD
from companion.table.state.overlays import Overlay
from companion.table.state.snapshot import Snapshot
from hardware.pads.buttons import Button, Edge
from hardware.pads.gestures import Meaning
from hardware.pads.menu import Command, Page
from hardware.pads.replies import Replies

PATIENCE = 30
"""Seconds in which the host pad answers for a seat."""


class Sides:
    def __init__(self, table: Table, replies: Replies) -> None:
        self._table = table
        self._replies = replies
        self._request: Overlay | None = None
        self._seat = 0
        self._unknown: UnknownSides | None = None

    def meaning(self, edge: Edge) -> Meaning | None:
        button, playing = edge.button, edge.then.playing
        if not (playing and playing.sides_asked) or edge.then.night:
            return None
        unknown = playing.sides_asked.unknown
        if button.pad == HOST_PAD:
            asking = self._replies.is_showing(self._request)
            return Meaning(lambda: self._give_for_another(button)) if asking else None
        pads = [player.pad for player in edge.then.players[: playing.setup.players]]
        if button.pad.number not in pads:
            return None
        return Meaning(lambda: self._give(button, pads.index(button.pad.number) + 1, unknown))

    def menu_page(self, now: Snapshot) -> Page:
        """Every seat, since any pad may be dead; first those with no pad or phone."""
        seats = list(enumerate(now.players[: now.effective_setup.players], 1))
        seats.sort(key=lambda each: bool(each[1].pad or each[1].token))
        return Page(
            msg("Give a side for a seat"),
            lambda: [Command(verbatim(p.name), partial(self._ask, at, p.name)) for at, p in seats],
        )

    def _ask(self, seat: Seat, name: str) -> None:
        playing = self._table.snapshot.playing
        if not (playing and playing.sides_asked):
            return
        unknown = playing.sides_asked.unknown
        if unknown.is_yes_or_no:
            how = msg("Next: yes. Back: no.")
            speech = msg("For {name}, press next for yes, or back for no.", name=who(seat))
        else:
            how = msg("Next: Resistance. Back: spy.")
            speech = msg(
                "For {name}, press next for the Resistance, or back for a spy.", name=who(seat)
            )
        self._seat, self._unknown, until = seat, unknown, self._table.clock() + PATIENCE
        self._request = Overlay(verbatim(name), unknown.brief, how, deadline=until)
        self._replies.ask(sentences(unknown.heading, speech), self._request)

    def _give_for_another(self, button: Button) -> None:
        self._replies.take_down()
        self._give(button, self._seat, self._unknown)

    def _give(self, button: Button, seat: Seat, unknown: UnknownSides | None) -> None:
        """A press that was meant for one round of questions does not answer the next."""
        with self._table.together() as now:
            if now.playing and (asked := now.playing.sides_asked) and asked.unknown == unknown:
                self._table.presenter.say(Tick())
                # A side that the record proves stands: a spoken refusal would give it away.
                if seat not in asked.unknown.certain:
                    side = asked.unknown.sides[button.key.value]
                    self._table.unmasking.give_side(button.pad, seat, side)
