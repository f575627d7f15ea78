"""The host pad: Next and Back."""

from functools import partial
from math import inf

from companion.messages import msg, sentences
from companion.script import Refused, WrongMoment
from companion.table import Table
from companion.table.cues import Overlay
from companion.table.play.button_labels import Tap, host_taps
from companion.table.play.looking_back import PastTeam, is_arguing
from companion.table.play.pad_hints import small_group_hint
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from companion.table.snapshot import Snapshot
from hardware.pads.buttons import Edge, Key
from hardware.pads.gestures import HOLD, Action, Meaning
from hardware.pads.past_teams import PastTeams
from hardware.pads.replies import Replies

PATIENCE = 15
"""Seconds for which an offer to undo stands."""
TIME_TO_NOTICE = 1
"""Seconds after a button's meaning changes in which a tap does nothing: it had the old in mind."""
TIME_TO_SEE_THE_RESULT = 3
"""The same, when a game has just ended."""


class UndoOffer:
    """The question that a hold of Back puts. Next means undo only while the display asks it."""

    def __init__(self, table: Table, replies: Replies) -> None:
        self._table = table
        self._replies = replies
        self._overlay: Overlay | None = None
        self._step = ""

    @property
    def due(self) -> float:
        return self._overlay.deadline if self._overlay else inf

    def make(self, at: float) -> None:
        now = self._table.snapshot
        if now.night:
            self._table.presenter.repeat()
        elif now.playing and now.undoable:
            question = msg("{offer}?", offer=now.undoable.offer)
            hint = msg("Next: yes. Back: no.")
            self._overlay = Overlay(msg("Undo"), question, hint, deadline=at + PATIENCE)
            self._step = now.playing.step
            self._replies.ask(sentences(question, msg("Press Next.")), self._overlay)
        else:
            raise WrongMoment(msg("There is nothing to undo."))

    def meaning(self, edge: Edge) -> Meaning | None:
        """Of a press on the host pad. No other pad's ends the offer."""
        if edge.button.pad != HOST_PAD or not self._replies.is_showing(self._overlay):
            return None
        if edge.button.key is Key.NEXT and not edge.then.night:
            self._take_down()
            step = self._step
            return Meaning(lambda: self._table.play.undo(HOST_PAD, step))
        self._withdraw()
        return None if edge.then.seating.takeover else Meaning(lambda: None)

    def advance(self, now: float) -> None:
        if self.due <= now:
            self._withdraw()

    def _withdraw(self) -> None:
        """Said aloud, so that the offer is neither the caption nor the line that Back repeats."""
        self._take_down()
        now = self._table.snapshot
        if now.playing and now.playing.step == self._step:
            self._replies.speak(msg("Nothing was taken back."))

    def _take_down(self) -> None:
        overlay, self._overlay = self._overlay, None
        if self._replies.is_showing(overlay):
            self._replies.take_down()


class HostPad:
    def __init__(
        self, table: Table, replies: Replies, undo: UndoOffer, open_menu: Action, mark: Action
    ) -> None:
        self._table = table
        self._past_teams = PastTeams(table, replies)
        self._undo = undo
        self._open_menu = open_menu
        self._actions: dict[Tap, Action] = {
            Tap.START: self._start,
            Tap.LESSON: partial(table.narration.teach, HOST_PAD),
            Tap.MENU: open_menu,
            Tap.LOOK_BACK: self._look_back,
            Tap.CLOSE: self._close,
            Tap.GO_ON: partial(table.hosting.set_paused, HOST_PAD, False),
            Tap.MARK: mark,
            Tap.UNMASK: partial(table.unmasking.unmask, HOST_PAD),
            Tap.OBJECT: partial(table.requests.object_to_takeover, HOST_PAD),
            Tap.SAME_EVENING: partial(table.evenings.answer, same=True),
            Tap.NEW_EVENING: partial(table.evenings.answer, same=False),
            Tap.NIGHT_AGAIN: table.presenter.repeat,
            Tap.END_READING: partial(table.narration.end_reading, HOST_PAD),
        }
        self._taps, self._in_game = host_taps(table.snapshot), table.snapshot.in_game
        self._ready_at = -inf
        table.watch(self._note_change)

    def meaning(self, edge: Edge, lent: Meaning | None) -> Meaning | None:
        """`lent` is what the press means to a seat that has borrowed this pad."""
        tap = host_taps(edge.then)[edge.button.key.value]
        if lent and tap not in (Tap.OBJECT, Tap.GO_ON, Tap.SAME_EVENING, Tap.NEW_EVENING):
            return lent  # With no holds of its own, which would tell the two buttons apart.
        act = partial(self._tap, edge, tap)
        if edge.then.night:
            return Meaning(act)
        if edge.button.key is Key.BACK:
            return Meaning(act, hold=partial(self._undo.make, edge.at + HOLD))
        return Meaning(act, hold=self._open_menu)

    def _note_change(self, now: Snapshot) -> None:
        if (taps := host_taps(now)) != self._taps:
            wait = TIME_TO_SEE_THE_RESULT if self._in_game > now.in_game else TIME_TO_NOTICE
            self._ready_at = max(self._ready_at, self._table.clock() + wait)
        self._taps, self._in_game = taps, now.in_game

    def _tap(self, edge: Edge, tap: Tap) -> None:
        """It must have had this meaning for a moment before the press, and have it still."""
        if tap is Tap.NOTHING or tap is not self._taps[edge.button.key.value]:
            return
        leafing = isinstance(edge.then.overlay, PastTeam) and self._taps[0] is Tap.CLOSE
        if leafing or edge.then.pace is Pace.INSTANT or edge.at >= self._ready_at:
            self._actions[tap]()

    def _start(self) -> None:
        try:
            self._table.play.start_next(HOST_PAD)
        except Refused as refusal:
            if hint := small_group_hint(self._table.snapshot):
                raise Refused(sentences(refusal.message, hint)) from None
            raise

    def _look_back(self) -> None:
        if is_arguing(self._table.snapshot):
            self._past_teams.show_earlier()
        else:
            self._table.presenter.repeat()

    def _close(self) -> None:
        if isinstance(self._table.snapshot.overlay, PastTeam):
            self._past_teams.close()
        else:
            self._table.presenter.show_overlay(None)
