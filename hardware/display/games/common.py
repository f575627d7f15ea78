"""What the frames of several games, or of several modules, have in common."""

from companion.messages import Message, msg, plural
from companion.script import Facts
from hardware.display.frame import Choice, Drawing, Nameplate, Note, Parts, Poster, Roster

NIGHT = Poster(Drawing.EYE, msg("Night"), msg("Follow the voice"))


def answers_in(board: Facts) -> str:
    return f"{board['answers_in']}/{board['answers_due']}"


def choosing_a_seat(board: Facts, choice: Choice, action: Message) -> Parts:
    """Who chooses, then what for, then whom."""
    pointer = Note(action, pointing_at=choice.cursor)
    return Nameplate(board["waiting_for"][0]), pointer, Roster(choice.chosen, 1)


def on_offer(choice: Choice) -> Parts:
    """What a press of Yes would take from a list."""
    return () if choice.named is None else (Note(msg("{option}?", option=choice.named)),)


def countdown(choice: Choice) -> Parts:
    if choice.seconds_left is None:
        return ()
    return (Note(plural("{count} second left", "{count} seconds left", choice.seconds_left)),)
