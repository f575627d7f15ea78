"""What the display shows of the characters: the spies' last chance."""

from companion.messages import msg, msg_in
from companion.script import Facts
from hardware.display.frame import (
    Choice,
    Drawing,
    Headline,
    Nameplate,
    Note,
    Parts,
    Poster,
    Stamp,
    Terms,
)
from hardware.display.games.common import choosing_a_seat
from hardware.display.games.resistance.base_game import spies_win


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    match board["asking"], board["waiting_for"]:
        case "assassinate", []:
            return Headline(msg("Last chance")), Note(msg("The spies confer"))
        case "assassinate", _:
            return choosing_a_seat(board, choice, msg_in("before a name", "Spies name"))
        case "was_commander", [suspect]:
            asked = msg("{title}?", title=terms["commander"].title)
            return Nameplate(suspect), Note(asked)
    return ()


def announcement(event: Facts, board: Facts, terms: Terms) -> Parts:
    match event:
        case {"event": "suspect_named", "seat": seat}:
            return (Poster(Drawing.SIGHTS, (seat,), msg_in("under a name", "Named by the spies")),)
        case {"event": "shot_fired", "seat": seat, "hit": hit}:
            word = msg_in("under a name", "Found") if hit else msg_in("under a name", "Missed")
            return Nameplate(seat), Stamp(word, not hit)
    return ()


def ending(outcome: Facts, terms: Terms) -> Parts:
    if outcome["reason"] != "assassination":
        return ()
    return spies_win(msg("By assassination"))
