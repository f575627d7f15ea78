"""What the display shows of Targeting."""

from companion.messages import msg
from companion.script import Facts
from hardware.display.frame import Choice, Nameplate, Note, Parts, Terms


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    if board["asking"] != "mission":
        return ()
    asked = (
        msg("Mission {mission}?", mission=choice.pointed)
        if choice.pointed
        else msg("Pick a mission")
    )
    return Nameplate(board["waiting_for"][0]), Note(asked)
