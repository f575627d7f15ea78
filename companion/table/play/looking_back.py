"""Past teams, which the host pad leafs through while people argue."""

from dataclasses import dataclass, field

from companion.moments.moment import Moment
from companion.table.cues import Overlay
from companion.table.machine.trials import is_overtaken
from companion.table.play.playing import Draft
from companion.table.snapshot import Snapshot

PointInPlay = tuple[str, int | None, Draft | None]


@dataclass(frozen=True)
class PastTeam(Overlay):
    team: Moment = field(default_factory=Moment)
    point: PointInPlay | None = None
    """It gives way as soon as play has left this point."""


def point_in_play(now: Snapshot) -> PointInPlay:
    step = now.playing.step if now.playing else ""
    return step, now.pause.id if now.pause else None, now.draft


def overlay_shown(now: Snapshot) -> Overlay | None:
    overlay = now.overlay
    overtaken = isinstance(overlay, PastTeam) and overlay.point not in (None, point_in_play(now))
    return None if overtaken or is_overtaken(now) else overlay


def newest_first(now: Snapshot) -> tuple[Moment, ...]:
    return now.playing.scene.stage.past() if now.playing else ()


def is_arguing(now: Snapshot) -> bool:
    """Whether the narrator is silent, so that Back shows past teams instead of repeating."""
    if not now.playing or now.pause or now.paused_by_host:
        return False
    return now.playing.choices.argued and bool(newest_first(now))
