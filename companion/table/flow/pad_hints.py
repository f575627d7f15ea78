"""What a player on a pad must hear to answer without looking at anything."""

from companion.messages import Message, Value, listed, msg
from companion.script import Json, who
from companion.table.state.snapshot import Snapshot


def opening_hint(now: Snapshot) -> Message | None:
    """To follow the question that has just been put."""
    if not now.playing:
        return None
    board = now.playing.scene.board
    if not any(now.evening.player(seat).pad for seat in board["waiting_for"]):
        return None
    if board["window"]:
        return msg("Press yes to play it.")
    if now.only_option is not None:
        prompt = now.prompt(board["waiting_for"][0])
        option = spoken(now, now.only_option, bool(prompt and prompt.of_seats))
        return msg("{option}? Press yes.", option=option)
    draft = now.draft
    if not draft or draft.wanted > 1:
        return None
    option = spoken(now, draft.cursor, draft.prompt.of_seats)
    if draft.prompt.of_seats:
        return msg(
            "{option}? Yes picks, and holding yes confirms. No names the next.", option=option
        )
    return msg("{option}? Yes takes it. No names the next.", option=option)


def spoken(now: Snapshot, option: Json, is_seat: bool) -> Value:
    """Numbers and spaces on a map have no title. An order, "gun:walk:K15", is read in parts."""
    if is_seat and isinstance(option, int):
        return who(option)
    terms = now.game.glossary(now.effective_setup.options)
    titles = {**now.game.option_titles, **{key: term.title for key, term in terms.items()}}
    return listed((titles.get(part, part) for part in str(option).split(":")), "comma")
