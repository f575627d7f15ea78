"""One change to the table. Only the writer makes one, so whatever takes one runs under its lock."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import TypedDict, Unpack

from companion.match.scene import Scene
from companion.messages import Language, Message
from companion.script import Event, Facts, Seat, Undo
from companion.script.debrief import Marking
from companion.table.state.cues import ActivePause, Cue, Notice
from companion.table.state.draft import Draft
from companion.table.state.evening import Evening, EveningFields, Token
from companion.table.state.overlays import Hotspot, Overlay
from companion.table.state.preferences import Preferences
from companion.table.state.presentation import Presentation
from companion.table.state.requests import Claim, PageRequest, Takeover
from companion.table.state.snapshot import Audio, Playing, Radio, Snapshot
from companion.table.state.standings import Standings
from companion.table.storage.journal import Journal


class SnapshotFields(TypedDict, total=False):
    evening: Evening
    preferences: Preferences
    language: Language
    playing: Playing | None
    pause: ActivePause | None
    paused_by_host: bool
    restored: bool
    evening_in_doubt: bool
    roll_call: tuple[Seat, ...] | None
    claims: tuple[Claim, ...]
    takeover: Takeover | None
    page_request: PageRequest | None
    uncovered: Mapping[Token, Seat]
    covered: frozenset[Token]
    last_finished: int | None
    last_unsealed: bool
    last_marking: Marking | None
    standings: Standings
    known_names: tuple[str, ...]
    hints_given: frozenset[str]
    overlay: Overlay | None
    caption: Message | None
    notice: Message | None
    troubles: Mapping[str, Message]
    audio: Audio
    muted: bool
    has_pads: bool
    radio: Radio
    hotspot: Hotspot | None
    address: str
    other_addresses: tuple[str, ...]
    chosen_address: str | None
    network_news: Message | None


class PlayingFields(TypedDict, total=False):
    scene: Scene
    upcoming: tuple[Scene, ...]
    undoable: Undo | None
    draft: Draft | None
    opened_at: float
    last_activity_at: float
    reminded_at: float
    debrief: Facts | None
    names: tuple[str, ...]
    unmasking: Presentation | None
    decoys_sent: frozenset[Token]


class Change:
    def __init__(self, now: Snapshot, journal: Journal, repairs: ExitStack) -> None:
        self.now = now
        """The table, with this change so far."""
        self.journal = journal
        self.cues: list[Cue] = []
        self._repairs = repairs

    def set(self, **fields: Unpack[SnapshotFields]) -> None:
        self.now = replace(self.now, **fields)

    def set_evening(self, **fields: Unpack[EveningFields]) -> None:
        self.set(evening=replace(self.now.evening, **fields))

    def set_playing(self, **fields: Unpack[PlayingFields]) -> None:
        assert self.now.playing
        self.set(playing=replace(self.now.playing, **fields))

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
