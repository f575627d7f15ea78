"""One change to the table. Only the writer makes one, so whatever takes one runs under its lock."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

from companion.script import Event
from companion.table.cues import Cue, Notice
from companion.table.machine.state import MachineState
from companion.table.play.playing import Playing
from companion.table.seating.evening import Evening
from companion.table.seating.state import Seating
from companion.table.snapshot import Snapshot
from companion.table.storage.journal import Journal

Fields = ParamSpec("Fields")


def setter(
    record: Callable[Fields, object], part: str | None = None
) -> Callable[Concatenate["Change", Fields], None]:
    """A method that sets fields of the snapshot, or of a part. mypy checks them by `record`."""

    def set_fields(change: "Change", /, *args: Any, **fields: Any) -> None:
        if part:
            fields = {part: replace(getattr(change.now, part), **fields)}
        change.now = replace(change.now, *args, **fields)

    return set_fields


class Change:
    set = setter(Snapshot)
    set_evening = setter(Evening, "evening")
    set_seating = setter(Seating, "seating")
    set_machine = setter(MachineState, "machine")

    def __init__(self, now: Snapshot, journal: Journal, repairs: ExitStack) -> None:
        self.now = now
        """The table, with this change so far."""
        self.journal = journal
        self.cues: list[Cue] = []
        self._repairs = repairs

    @property
    def playing(self) -> Playing:
        assert self.now.playing
        return self.now.playing

    @playing.setter
    def playing(self, playing: Playing) -> None:
        self.set(playing=playing)

    def note_activity(self, time: float) -> None:
        """Nudges, windows and the discussion timer count from here."""
        self.playing = replace(self.playing, last_activity_at=time)

    def cue(self, cue: Cue) -> None:
        self.cues.append(cue)

    def say(self, event: Event) -> None:
        evening = self.now.evening
        self.cue(Cue((event,), evening.players))
        if isinstance(event, Notice) and event.lasting:
            self.set(notice=event.text.naming(evening.name_of))

    def on_failure(self, repair: Callable[[], object]) -> None:
        """Put back something that is not in the snapshot, should this change not go through."""
        self._repairs.callback(repair)
