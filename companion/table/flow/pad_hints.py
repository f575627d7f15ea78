"""What a player on a pad must hear to answer without looking at anything."""

from companion.script import Json, who
from companion.table.state.snapshot import Snapshot


def opening_hint(now: Snapshot) -> str:
    """To follow the question that has just been put. Empty if it needs none."""
    if not now.playing:
        return ""
    board = now.playing.scene.board
    if not any(now.evening.player(seat).pad for seat in board["waiting_for"]):
        return ""
    if board["window"]:
        return "Press yes to play it."
    if now.only_option is not None:
        prompt = now.prompt(board["waiting_for"][0])
        return f"{spoken(now, now.only_option, bool(prompt and prompt.of_seats))}? Press yes."
    draft = now.draft
    if not draft or draft.wanted > 1:
        return ""
    taking = "Yes picks, and holding yes confirms." if draft.prompt.of_seats else "Yes takes it."
    return f"{spoken(now, draft.cursor, draft.prompt.of_seats)}? {taking} No names the next."


def spoken(now: Snapshot, option: Json, is_seat: bool) -> str:
    if is_seat and isinstance(option, int):
        return who(option)
    term = now.game.glossary(now.effective_setup.options).get(option)
    return term.title if term else str(option).replace("_", " ").capitalize()
