"""Edges become presses, taps and holds. No clock is read here: the time is passed in."""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from msgspec import Struct

from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from hardware.pads.buttons import Button, Edge, Key, Link

HOLD = 1.0
DEBOUNCE = 0.02
"""Seconds that a button must stay up to count as released."""
TOGETHER = 0.05
"""Seconds within which a pad's two buttons count as pressed at once."""
ROLL = 0.3
"""Seconds within which a player's second button, pressed before the first is up, follows a tap."""
SQUEEZE = 3.0
"""Seconds for which two keys of a keyboard are held to offer it for pairing."""
KNOCKS, AFTER_KNOCKS = 5, (2, 6)
"""The call for the menu, which no idle hand makes: with Yes held, this many taps of No, and
then Yes let go between these many seconds later."""
LET_GO = 2.0
"""Seconds after which whoever holds a wireless button is told that it acts on its release."""
LONGEST_BY_RADIO = 6.0
"""Seconds after which a wireless button that is still down is taken to have lost its release."""

Action: TypeAlias = Callable[[], object]


class Meaning(Struct, frozen=True):
    """What a button does. With no hold, the tap acts on the press; with one, on the release."""

    tap: Action
    hold: Action | None = None


class Stroke(Struct):
    """One push of a button, with all its bounces."""

    down_at: float
    by_radio: bool = False
    undecided: Meaning | None = None
    """Set while it could still be either a tap or a hold."""
    released_at: float | None = None
    """When it will count as released, if it stays up."""
    told_to_let_go: bool = False
    knocks: int = 0
    """How often the pad's other button has been pressed meanwhile."""
    knocked_at: float = 0

    def calls_for_menu(self, released_at: float) -> bool:
        least, most = AFTER_KNOCKS
        return self.knocks == KNOCKS and least <= released_at - self.knocked_at <= most

    @property
    def due(self) -> float:
        if self.released_at is not None:
            return self.released_at
        by_radio = LONGEST_BY_RADIO if self.told_to_let_go else LET_GO
        longest = by_radio if self.by_radio else HOLD
        return self.down_at + longest if self.undecided else inf

    def decide(self) -> None:
        meaning, self.undecided = self.undecided, None
        if not (meaning and meaning.hold):
            return
        if self.released_at is not None:
            held = self.by_radio and self.released_at - self.down_at >= HOLD
            (meaning.hold if held else meaning.tap)()
        elif not self.by_radio:
            meaning.hold()


class Gestures:
    def __init__(
        self,
        meaning_of: Callable[[Edge], Meaning | None],
        call_menu: Callable[[Pad], None],
        ask_to_let_go: Callable[[Pad], None],
    ) -> None:
        self._meaning_of = meaning_of
        self._call_menu = call_menu
        self._ask_to_let_go = ask_to_let_go
        self._strokes: dict[Button, Stroke] = {}

    @property
    def due(self) -> float:
        """When `advance` will next have something to do."""
        return min((stroke.due for stroke in self._strokes.values()), default=inf)

    def feed(self, edge: Edge) -> None:
        """Take the next edge, once `advance` has reached its time."""
        stroke = self._strokes.get(edge.button)
        if stroke is None:
            if edge.down:
                self._begin(edge)
        elif edge.down:
            stroke.released_at = None
        else:
            self._release(edge, stroke)

    def _release(self, edge: Edge, stroke: Stroke) -> None:
        # Instant pace is for programs, whose taps are as quick as a switch's bounces.
        stroke.released_at = edge.at + (0 if edge.then.pace is Pace.INSTANT else DEBOUNCE)
        if edge.link is Link.LOST:
            stroke.undecided = None
        elif edge.button.key is Key.YES and stroke.calls_for_menu(edge.at):
            stroke.knocks = 0
            self._call_menu(edge.button.pad)

    def advance(self, now: float) -> None:
        while self.due <= now:
            button, stroke = min(self._strokes.items(), key=lambda item: item[1].due)
            if stroke.released_at is not None:
                del self._strokes[button]
            elif stroke.by_radio and not stroke.told_to_let_go:
                stroke.told_to_let_go = True
                self._ask_to_let_go(button.pad)
                continue
            stroke.decide()

    def _begin(self, edge: Edge) -> None:
        # A tap that is only waiting out its bounces came first, so it acts first.
        for earlier in self._strokes.values():
            if earlier.released_at is not None:
                earlier.decide()
        self._strokes[edge.button] = stroke = Stroke(edge.at, edge.link is Link.RADIO)
        pad = edge.button.pad
        other = self._strokes.get(Button(pad, Key(1 - edge.button.key.value)))
        if other and other.released_at is None:
            other.knocks, other.knocked_at = other.knocks + 1, edge.at
            first, other.undecided, apart = other.undecided, None, edge.at - other.down_at
            if first and pad != HOST_PAD and TOGETHER <= apart < ROLL:
                first.tap()
            elif first or apart < TOGETHER:
                # Neither is meant. One that has long been down is stuck, and hinders nothing.
                return
        meaning = self._meaning_of(edge)
        if meaning and meaning.hold:
            stroke.undecided = meaning
        elif meaning:
            meaning.tap()
