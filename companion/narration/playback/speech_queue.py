"""What is still to be said, and what no longer should be. Only the narrator's thread uses it."""

from collections import deque
from collections.abc import Iterator

from msgspec.structs import replace

from companion.narration.playback.wording import Kind, Passage, Rotation
from companion.table.cues import Aside, Cue, Hush, Repeat
from companion.table.preferences import Pace
from companion.table.snapshot import Snapshot

LONGEST_QUEUE = 100
"""Lines, or about a whole game. At instant pace the table is always ahead, by up to this many."""


class SpeechQueue:
    def __init__(self) -> None:
        self._current: Passage | None = None
        self._waiting: deque[Passage] = deque()
        self._latest: Passage | None = None
        self._wording = Rotation()

    @property
    def busy(self) -> bool:
        return self._current is not None

    def add(self, cue: Cue, now: Snapshot) -> None:
        if Hush() in cue.events:
            self._cut(Kind.GAME, Kind.ASIDE)
        pace, again = now.pace, Repeat() in cue.events
        passage = self._again() if again else self._wording.passage_for(cue, now)
        if not passage.lines and not passage.pause:
            return
        self._latest = None if passage.night else passage
        if passage.kind is Kind.ASIDE:
            self._cut(Kind.ASIDE)
        elif passage.kind is Kind.GAME and pace is not Pace.INSTANT:
            for earlier in self._of_kind(Kind.GAME, Kind.ASIDE):
                earlier.dropped = True
        if self._current and restarts(passage, self._current):
            self._current.cut = True
            self._waiting.appendleft(passage)
        elif answers_a_press(cue) and not self._has_night():
            self._interrupt_with(passage)
        else:
            self._waiting.append(passage)
        self._shorten()

    def catch_up(self, now: Snapshot) -> None:
        """Drop the lines of a pause that is over, or of a game that has left the table."""
        for passage in self._of_kind(Kind.GAME):
            over = passage.pause and not (now.pause and now.pause.id == passage.pause.id)
            gone = not now.playing and not passage.pause and now.pace is not Pace.INSTANT
            if over or gone:
                passage.dropped = True

    def advance(self) -> Passage | None:
        """Move on to the next passage, if there is one."""
        self._waiting = deque(passage for passage in self._waiting if not passage.dropped)
        self._current = self._waiting.popleft() if self._waiting else None
        return self._current

    def abandon(self) -> None:
        self._cut(*Kind)

    def _has_night(self) -> bool:
        return any(each.night and not each.dropped for each in self._of_kind(*Kind))

    def _interrupt_with(self, aside: Passage) -> None:
        """Notices still go first, or someone could keep one from being heard by pressing."""
        current = self._current
        if current and current.kind is Kind.GAME and not current.cut:
            self._waiting.appendleft(rest_of(current))
            current.interrupted = not current.dropped
            current.dropped = current.cut = True
        self._waiting.appendleft(aside)
        self._waiting = deque(sorted(self._waiting, key=lambda each: each.kind is not Kind.NOTICE))

    def _cut(self, *kinds: Kind) -> None:
        for passage in self._of_kind(*kinds):
            passage.dropped = passage.cut = True

    def _again(self) -> Passage:
        return Passage(Kind.ASIDE, self._latest.lines if self._latest else ())

    def _of_kind(self, *kinds: Kind) -> Iterator[Passage]:
        return (each for each in (self._current, *self._waiting) if each and each.kind in kinds)

    def _shorten(self) -> None:
        lines = 0
        for passage in reversed(self._waiting):
            if lines >= LONGEST_QUEUE and passage.kind is not Kind.NOTICE:
                passage.dropped = True
            if not passage.dropped:
                lines += len(passage.lines)


def answers_a_press(cue: Cue) -> bool:
    """A hint that comes with the game's events keeps its place among them."""
    return all(isinstance(event, Aside) for event in cue.events) and not cue.setup


def rest_of(passage: Passage) -> Passage:
    """From the line under way. Of a dropped passage, only a line that the game ran ahead of."""
    lines = passage.lines[passage.said :]
    if passage.dropped:
        return Passage(passage.kind, tuple(line for line in lines[:1] if line.trailing))
    return replace(passage, lines=lines, said=0)


def restarts(new: Passage, old: Passage) -> bool:
    return bool(new.pause and old.pause and new.pause.events == old.pause.events)
