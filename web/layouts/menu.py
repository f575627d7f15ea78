"""A phone's menu: the seats, and for the host every control."""

from operator import attrgetter

from companion.script import Facts
from companion.table.machine.state import Radio
from companion.table.preferences import SETTINGS
from companion.table.seating.evening import MOST_SEATS, Evening, Wish
from companion.table.snapshot import Snapshot
from web.layouts import for_all_screens
from web.layouts.rotation import turns
from web.layouts.stand_ins import taking_over
from web.regions import Fragment, fragment


def undo(now: Snapshot) -> Fragment | None:
    """The undo button has its own region, so that the long menu is not redrawn at every step."""
    if not now.playing or not now.undoable:
        return None
    return fragment("menu.undo", step=now.playing.step, offer=now.undoable.offer)


def menu(now: Snapshot, own: list[str], *, host: bool) -> Fragment:
    people = [each | {"own": each["name"] in own} for each in seating(now.evening)]
    shared = {
        "seats": [each for each in people if each["seat"]],
        "bench": [each for each in people if not each["seat"]],
        "turns": turns(now),
        "in_game": now.in_game,
        "code": now.evening.code,
    }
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
        regulars=now.regulars,
        taking_over=taking_over(now),
        settings=SETTINGS,
        preferences=vars(now.preferences),
    )


@for_all_screens
def seating(evening: Evening) -> list[Facts]:
    borrowing = attrgetter("borrowing")
    return [
        {
            "seat": seat if seat <= len(evening.players) else None,
            "name": player.name,
            "spoken": player.spoken or "",
            "pad": player.pad,
            "stand_in": bool(player.stand_in),
            "host": player.own_screen is not None and player.token == evening.host,
            "sits_out": player.wish is Wish.SIT_OUT,
            # A screen is known by the first person on it, never by its token.
            "screen": player.token and min(evening.holders(player.token), key=borrowing).name,
        }
        for seat, player in enumerate(evening.everyone, 1)
    ]
