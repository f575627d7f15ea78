"""What the display shows of the Inquisitor."""

from companion.messages import msg_in
from companion.script import Facts
from hardware.display.frame import Choice, Holdings, Parts, Terms
from hardware.display.games.common import choosing_a_seat


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    if board["asking"] != "inquire":
        return ()
    return choosing_a_seat(board, choice, msg_in("before a name", "Question"))


def holdings(board: Facts, terms: Terms) -> Holdings:
    return tuple((seat, terms["inquisitor"].short) for seat in board["inquisitors"][-1:])
