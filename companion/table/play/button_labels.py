"""What a tap on the host pad does now, and the lines that say what to press."""

from enum import Enum, auto

from companion.messages import Message, msg
from companion.table.play.looking_back import PastTeam, is_arguing, overlay_shown
from companion.table.play.pad_hints import (
    marking_wanted,
    named_option,
    pad_is_asked,
    seats_in_the_round,
)
from companion.table.play.playing import Draft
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


def in_lobby(now: Snapshot) -> tuple[Message, ...]:
    if not now.machine.has_pads:
        return ()
    enough = len(now.rotation.evening.players) >= now.next_game.players[0]
    start = [msg("Next: start")] if enough else []
    learn = [msg("Back: rules")] if now.past.last_finished is None and not now.playing else []
    return msg("Yes: sit"), *start, *learn


def in_play(now: Snapshot) -> Message | None:
    """Nothing while the narrator has the floor, or while no pad is asked."""
    if not (now.playing and now.in_game):
        return after_the_game(now) if now.machine.has_pads or pad_is_asked(now) else None
    if now.playing.scene.pause or not pad_is_asked(now):
        return None
    if now.glimpsing:
        return msg("Yes: see it, then go on")
    if buttons := now.playing.choices.buttons:
        return buttons.shown
    if now.draft:
        return in_choice(now.draft)
    return msg("Use your screen") if named_option(now) is None else msg("Yes: confirm")


def for_the_host(now: Snapshot) -> list[Message]:
    """What the host pad does, where `in_play` has not said. These take turns with it."""
    revealing = now.playing and now.playing.scene.pause
    if revealing or not any(player.pad for player in now.evening.players):
        return []
    undo = [msg("Hold Back: undo")] if now.undoable else []
    if host_taps(now)[0] is Tap.START:
        held = msg("Hold Next: suspects") if seats_in_the_round(now) else msg("Hold Next: menu")
        return [held, *undo]
    if host_taps(now)[0] is Tap.MENU and not now.pause:
        back = msg("Back: past teams") if is_arguing(now) else msg("Back: repeat")
        return [msg("Next: menu"), back, *undo]
    return []


def after_the_game(now: Snapshot) -> Message:
    if marking_wanted(now):
        return msg("Back: mark spies  Next: rematch", avalon="Back: mark Evil  Next: rematch")
    return msg("Next: rematch") if now.past.last_unsealed else msg("Back: unmask  Next: rematch")


def in_choice(draft: Draft) -> Message:
    if not draft.prompt.of_seats:
        return msg("Yes: take  No: move on")
    pointing_at_chosen = draft.cursor in draft.chosen
    if draft.complete and (pointing_at_chosen or draft.wanted > 1):
        return msg("Hold Yes to confirm")
    return msg("Yes: drop  No: move on") if pointing_at_chosen else msg("Yes: pick  No: move on")


def while_waiting(now: Snapshot) -> Message | None:
    """Where the table waits for the host, and not for the game."""
    if not now.machine.has_pads:
        return None
    if now.paused_by_host:
        return msg("Next: go on")
    return msg("Next: yes. Back: no.") if now.asking_if_same_evening else None
