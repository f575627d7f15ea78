"""What a tap of Next or Back does. The host pad and the display both go by this."""

from enum import Enum, auto

from companion.table.play.looking_back import PastTeam, overlay_shown
from companion.table.play.pad_hints import marking_wanted
from companion.table.snapshot import Snapshot


class Tap(Enum):
    NOTHING = auto()
    START = auto()
    LESSON = auto()
    MENU = auto()
    LOOK_BACK = auto()
    """The past teams while they are argued over, and otherwise the last line."""
    CLOSE = auto()
    """Whatever covers the game on the display."""
    GO_ON = auto()
    MARK = auto()
    UNMASK = auto()
    OBJECT = auto()
    SAME_EVENING = auto()
    NEW_EVENING = auto()
    NIGHT_AGAIN = auto()
    END_READING = auto()


def host_taps(now: Snapshot) -> tuple[Tap, Tap]:
    """Of Next, and of Back. Except at night, holding Next opens the menu, and Back offers undo."""
    if now.night:
        reading = now.pause and now.pause.script
        return Tap.END_READING if reading else Tap.NIGHT_AGAIN, Tap.NIGHT_AGAIN
    if now.seating.takeover:
        return Tap.NOTHING, Tap.OBJECT
    if overlay := overlay_shown(now):
        if isinstance(overlay, PastTeam):
            return Tap.CLOSE, Tap.LOOK_BACK
        return (Tap.NOTHING, Tap.NOTHING) if now.glimpsing else (Tap.CLOSE, Tap.CLOSE)
    if now.paused_by_host:
        return Tap.GO_ON, Tap.NOTHING
    if now.asking_if_same_evening:
        return Tap.SAME_EVENING, Tap.NEW_EVENING
    if now.pause and now.pause.presentation:
        return Tap.MENU, Tap.NOTHING
    if now.pause or now.seating.roll_call is not None:
        return Tap.NOTHING, Tap.NOTHING
    if now.in_game:
        return Tap.MENU, Tap.LOOK_BACK
    if not now.playing:
        return Tap.START, Tap.LESSON if now.past.last_finished is None else Tap.NOTHING
    if marking_wanted(now):
        return Tap.START, Tap.MARK
    return Tap.START, Tap.NOTHING if now.past.last_unsealed else Tap.UNMASK
