"""What the display shows of a Rogue's claim."""

from companion.messages import msg
from companion.script import Facts
from hardware.display.frame import Choice, Drawing, Parts, Poster, Terms
from hardware.display.games.common import choosing_a_seat


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    if board["asking"] != "name_rogue":
        return ()
    return choosing_a_seat(board, choice, msg("Rogue"))


def announcement(event: Facts, board: Facts, terms: Terms) -> Parts:
    if event["event"] != "rogue_shown":
        return ()
    return (Poster(Drawing.MASK, (event["seat"],), terms[event["rogue"]].title),)


def ending(outcome: Facts, terms: Terms) -> Parts:
    if outcome["reason"] != "rogue":
        return ()
    return (Poster(Drawing.MASK, terms["won_alone"].title, terms[outcome["winner"]].title),)
