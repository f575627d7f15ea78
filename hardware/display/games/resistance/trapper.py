"""What the display shows of the Trapper."""

from companion.messages import msg_in
from companion.script import Facts
from hardware.display.frame import Choice, Nameplate, Note, Parts, Terms
from hardware.display.games.common import choosing_a_seat


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    if board["asking"] != "trap":
        return ()
    return choosing_a_seat(board, choice, msg_in("before a name", "Trap"))


def announcement(event: Facts, board: Facts, terms: Terms) -> Parts:
    if event["event"] != "card_trapped":
        return ()
    return Nameplate(event["seat"]), Note(terms["trapped"].title)
