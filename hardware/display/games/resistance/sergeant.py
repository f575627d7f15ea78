"""What the display shows of the Sergeant's switch."""

from companion.messages import msg, msg_in
from companion.script import Facts
from hardware.display.frame import (
    Choice,
    Headline,
    Nameplate,
    Note,
    Parts,
    Terms,
)
from hardware.display.games.common import choosing_a_seat


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    if board["asking"] != "switch":
        return ()
    return choosing_a_seat(board, choice, msg_in("before a name", "Switch"))


def announcement(event: Facts, board: Facts, terms: Terms) -> Parts:
    if event["event"] != "card_switched":
        return ()
    if event["seat"] is None:
        return Headline(terms["sergeant"].title), Note(msg("No card is switched."))
    return Nameplate(event["seat"]), Note(terms["switched"].title)
