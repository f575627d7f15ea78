"""Past teams, which the host pad leafs through while people argue."""

from dataclasses import dataclass, field

from companion.script import Facts, Seat
from companion.table.overlays import Overlay
from companion.table.play.draft import Draft
from companion.table.snapshot import Snapshot

ARGUED_OVER = "mission", "team", "vote", "tally", "assassinate", "accuse", "investigate"

PointInPlay = tuple[str, int | None, Draft | None]


@dataclass(frozen=True)
class PastTeam(Overlay):
    proposal: Facts = field(default_factory=dict)
    moment: PointInPlay | None = None
    """It gives way as soon as play has left this moment."""


def point_in_play(now: Snapshot) -> PointInPlay:
    step = now.playing.step if now.playing else ""
    return step, now.pause.id if now.pause else None, now.draft


def overlay_shown(now: Snapshot) -> Overlay | None:
    overlay = now.overlay
    overtaken = isinstance(overlay, PastTeam) and overlay.moment not in (None, point_in_play(now))
    return None if overtaken else overlay


def newest_first(now: Snapshot) -> list[Facts]:
    """None until one has been voted on. During a vote, the first is the team on the table."""
    teams = now.evidence.get("proposals", [])
    return teams[::-1] if any(team["approved"] is not None for team in teams) else []


def is_arguing(now: Snapshot) -> bool:
    """Whether Back is for the record, since the narrator has nothing in hand."""
    if not now.in_game or now.pause or now.paused_by_host:
        return False
    return now.view()["board"]["asking"] in ARGUED_OVER and bool(newest_first(now))


def minority(proposal: Facts) -> tuple[Seat, ...]:
    """Those whom an open vote went against. Nobody, where votes are not open."""
    if (backers := proposal["approved_by"]) is None:
        return ()
    seats = range(1, proposal["approve"] + proposal["reject"] + 1)
    return tuple(seat for seat in seats if (seat in backers) != proposal["approved"])
