"""What goes in each region of each page. Everything about a game comes from its moments."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import ParamSpec, TypeVar

from msgspec import Struct, structs

from companion.messages import Message, Seat
from companion.moments.moment import Moment
from companion.moments.parts import Term
from companion.moments.stage import Stage
from companion.moments.talk import Talk
from companion.script import Json
from companion.table.machine.state import Audio
from companion.table.play.pad_hints import marking_wanted
from companion.table.play.reminders import window_closes
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot
from web.emblems import Names
from web.regions import Fragment, fragment

Regions = dict[str, Fragment | None]
Inputs = ParamSpec("Inputs")
Result = TypeVar("Result")


class Choosing(Struct, frozen=True):
    """A public choice in the making."""

    chosen: tuple[Json, ...]
    cursor: Json
    """None unless a pad is moving one."""
    of_seats: bool


class PublicScene(Struct, frozen=True):
    """The input of every macro that shows the public state of play. Answers do not change it."""

    game: str
    stage: Stage
    names: Names
    words: Mapping[str, Term]
    history: tuple[Moment, ...] = ()
    key: str = ""
    """Changes whenever the moment should make an entrance."""
    showing: bool = False
    """The table is held on the moment until it has been heard."""
    over: bool = False
    paused: bool = False
    """By the host."""
    unmarked: bool = False
    """The ending waits for the host to mark the spies."""
    draft: Choosing | None = None
    talk: Talk = Talk()

    @property
    def moment(self) -> Moment:
        return self.stage.moment


@dataclass(frozen=True)
class Phone:
    """One device at one moment: a phone, or anything that is passed round."""

    now: Snapshot
    token: Token | None

    @cached_property
    def seats(self) -> list[Seat]:
        return self.now.evening.seats_of(self.token) if self.token else []

    @cached_property
    def viewer(self) -> Seat | None:
        return self.now.viewer(self.token)

    @cached_property
    def host(self) -> bool:
        return self.token is not None and self.now.evening.is_host(self.token)

    @property
    def shared(self) -> bool:
        return len(self.seats) > 1

    @cached_property
    def people(self) -> list[str]:
        """Everyone who uses this device, in a seat or on the bench."""
        return [each.name for each in self.now.evening.holders(self.token)] if self.token else []

    @property
    def belongs(self) -> bool:
        return self.host or bool(self.people)


def for_all_screens(work_out: Callable[Inputs, Result]) -> Callable[Inputs, Result]:
    """Caches the latest result, so that all screens get one object, which is quick to compare."""
    latest: tuple[object, Result] | None = None

    def shared(*inputs: Inputs.args, **named: Inputs.kwargs) -> Result:
        nonlocal latest
        known = latest
        if known is None or known[0] != inputs:
            known = latest = inputs, work_out(*inputs, **named)
        return known[1]

    return shared


named_seats = for_all_screens(Names)


@for_all_screens
def names_of(now: Snapshot) -> Names:
    """The names by their seats in the game on the table."""
    return named_seats(now.names, now.evening)


def seated_names(now: Snapshot) -> Names:
    """The names by their seats in the next game."""
    return named_seats(now.evening.names, now.evening)


def sound_offer(now: Snapshot) -> Fragment | None:
    offered = now.machine.audio in (Audio.WANTED, Audio.BROWSER)
    return fragment("sound.offer", audio=now.machine.audio) if offered else None


def awake(now: Snapshot, buzz: str | None = None) -> Fragment | None:
    """The region that keeps a screen on. `buzz` changes whenever this phone is asked."""
    if not (now.in_game or now.pause):
        return None
    return fragment("awake.awake", wanted=now.wants_screens_on, buzz=buzz)


def script_of(now: Snapshot) -> tuple[tuple[Message, float], ...]:
    return now.pause.script if now.pause else ()


@for_all_screens
def still_scene(now: Snapshot) -> PublicScene:
    """The public scene without the choice being made, for the regions that do not show it."""
    playing, stage = now.playing, now.stage
    assert playing
    assert stage
    play, players = playing.scene.play, playing.setup.players
    return PublicScene(
        playing.setup.game.name,
        stage,
        names_of(now) if len(now.names) == players else Names(now.names[:players], now.evening),
        playing.setup.words,
        playing.scene.history,
        type(play.latest).__name__ if play.paused else play.asking or "over",
        play.paused,
        not now.in_game,
        now.paused_by_host,
        bool(marking_wanted(now)),
        talk=playing.scene.talk,
    )


@for_all_screens
def scene_of(now: Snapshot) -> PublicScene:
    if not (draft := now.draft):
        return still_scene(now)
    cursor = draft.cursor if now.evening.player(draft.chooser).pad else None
    choosing = Choosing(draft.chosen, cursor, draft.prompt.of_seats)
    return structs.replace(still_scene(now), draft=choosing)


@for_all_screens
def progress(now: Snapshot) -> Callable[..., Fragment | None]:
    """The one region that every answer changes."""
    playing = now.playing
    if not playing or not playing.progress.answers_due:
        return lambda **_: None
    return partial(
        fragment,
        "moment.answers",
        progress=playing.progress,
        seats=playing.awaited,
        names=still_scene(now).names,
        window=playing.scene.play.window,
        closing=playing.closing,
        closes=window_closes(now),
    )
