"""What the display shows of the Defector deck."""

from companion.games.resistance.modules.defector import TITLE
from companion.messages import msg
from companion.script import Facts
from hardware.display.frame import (
    Drawing,
    Parts,
    Poster,
    Terms,
)


def announcement(event: Facts, board: Facts, terms: Terms) -> Parts:
    if event["event"] != "defector_card_turned":
        return ()
    if not event["switch"]:
        return (Poster(Drawing.MASK, TITLE, msg("Nobody changes sides.")),)
    return (Poster(Drawing.TURN, TITLE, msg("The Defectors change sides."), good=False),)
