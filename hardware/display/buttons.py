"""What to press now, in a line for the foot of the display."""

from companion.messages import Message, msg
from companion.table.flow.pad_hints import ONE_PRESS, named_option, pad_is_asked
from companion.table.state.draft import Draft
from companion.table.state.snapshot import Snapshot


def in_lobby(now: Snapshot) -> tuple[Message, ...]:
    if not now.has_pads:
        return ()
    enough = len(now.evening.players) >= now.next_game.players[0]
    return (msg("Yes: sit"), msg("Next: start")) if enough else (msg("Yes: sit"),)


def in_play(now: Snapshot) -> Message | None:
    """Nothing while the narrator has the floor, or while no pad is asked."""
    board = now.view()["board"]
    if board["showing"] or not pad_is_asked(now):
        return None
    if not now.in_game:
        return msg("Host: Next for rematch")
    if board["window"]:
        return msg("Yes: play it  No: pass")
    if now.glimpsing:
        return msg("Yes: see it, then go on")
    if buttons := ONE_PRESS.get(board["asking"]):
        return buttons.shown
    if now.draft:
        return in_choice(now.draft)
    return msg("Use your screen") if named_option(now) is None else msg("Yes: confirm")


def in_choice(draft: Draft) -> Message:
    if not draft.prompt.of_seats:
        return msg("Yes: take  No: move on")
    pointing_at_chosen = draft.cursor in draft.chosen
    if draft.complete and (pointing_at_chosen or draft.wanted > 1):
        return msg("Hold Yes to confirm")
    return msg("Yes: drop  No: move on") if pointing_at_chosen else msg("Yes: pick  No: move on")
