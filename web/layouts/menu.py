"""A phone's menu: the seats, and for the host every control."""

from companion.messages import Seat
from companion.script import Facts
from companion.table.machine.state import Radio
from companion.table.preferences import SETTINGS
from companion.table.seating.evening import MOST_SEATS, Evening
from companion.table.snapshot import Snapshot
from web.layouts import for_all_screens
from web.regions import Fragment, fragment


def undo(now: Snapshot) -> Fragment | None:
    """Apart from the host's menu, which is long and would be drawn again at every step."""
    if not now.playing or not now.undoable:
        return None
    return fragment("menu.undo", step=now.playing.step, offer=now.undoable.offer)


def menu(now: Snapshot, own: list[Seat], *, host: bool) -> Fragment:
    seats = [each | {"own": each["seat"] in own} for each in seating(now.evening)]
    shared = {"seats": seats, "in_game": now.in_game, "code": now.evening.code}
    if not host:
        return fragment("menu.guest", **shared)
    pads = set(range(1, MOST_SEATS + 1)) - {player.pad for player in now.evening.players}
    return fragment(
        "menu.host",
        **shared,
        free_pads=sorted(pads) if now.machine.has_pads and not now.needs_screens else [],
        paused=now.paused_by_host,
        troubles=now.machine.troubles,
        muted=now.machine.muted,
        audio=now.machine.audio,
        pad_page=now.evening.pad_page is not None,
        can_pair=now.machine.radio is Radio.IDLE,
        waiting=[late.name for late in now.evening.waiting],
        settings=SETTINGS,
        preferences=vars(now.preferences),
    )


@for_all_screens
def seating(evening: Evening) -> list[Facts]:
    return [
        {
            "seat": seat,
            "name": player.name,
            "spoken": player.spoken or "",
            "pad": player.pad,
            "host": player.token is not None and player.token == evening.host,
            # A screen is known by the first seat on it, never by its token.
            "screen": player.token and evening.player(evening.seats_of(player.token)[0]).name,
        }
        for seat, player in enumerate(evening.players, 1)
    ]
