"""Writes the table's card, of what each button does: `python docs/card.py`.

Lengths are in millimetres.
"""

import io
from collections.abc import Sequence
from pathlib import Path

from reportlab.lib.colors import black, lightgrey
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Spacer, Table

CARD = Path(__file__).with_name("card.pdf")

PAGE = (210, 279)
"""As narrow as A4 and as short as US Letter, so that neither paper shrinks it."""
MARGIN = 12
MOMENT_WIDTH, BUTTON_WIDTH = 52, 64

TITLE = ParagraphStyle("title", fontName="Helvetica-Bold", fontSize=22, leading=28)
HEADING = ParagraphStyle("heading", fontName="Helvetica-Bold", fontSize=14, leading=17)
TEXT = ParagraphStyle("text", fontName="Helvetica", fontSize=10.5, leading=13)
NOTE = ParagraphStyle("note", TEXT, spaceBefore=4)

Row = tuple[str, str, str]
"""A moment, and what each of the two buttons does in it."""

OPENING = "Tap, unless it says <b>hold</b>. A hold is one second. The display says what to press."

SEAT: Sequence[Row] = (
    ("Your pad", "Yes", "No"),
    ("Between games", "Take a seat", "<b>Hold</b> to leave it"),
    ("Ready, or looking at a card", "Go on", "Go on"),
    ("After the deal: your side", "Resistance (Good)", "Spies (Evil)"),
    (
        "You lead, or pick a player",
        "Put the named player in or out.<br/><b>Hold</b> to confirm.",
        "Name the next player",
    ),
    ("Voting", "Approve", "Reject"),
    ("On a mission", "Success", "Fail"),
    ("Choosing from a list", "Take the one named", "Name the next"),
    ("Offered a card, or to accuse", "Do it, before the countdown ends", "Pass"),
    ("Asked “Are you…?”", "I am", "I am not"),
    ("Asked whether to pose", "Tell the truth", "Pose as a Chief"),
    ("Arriving in mid-game", "<b>Hold</b>, on a free pad, to be dealt in", ""),
)
SEAT_NOTES = (
    "<b>Wrong vote or card?</b> Press the other button at once. Nobody sees or hears the change.",
    "<b>With a third mission card</b> (Reverse or Magic, Rogue Success, Chief Fail), every card is"
    " two taps within two seconds. After a slip, tap the right pair.",
    "<b>Yes, Yes</b> is Success.<br/><b>No, No</b> is Fail.<br/>"
    "<b>One of each</b>, in either order, is the third card.",
)

HOST: Sequence[Row] = (
    ("The host's pad", "Next", "Back"),
    ("Before a game", "Start", "Hear the lesson (at a new table)"),
    (
        "While eyes are closed",
        "Start the night again (if someone is reading it aloud, end it)",
        "Start the night again",
    ),
    ("During play", "Open the menu", "Go through the past teams, or repeat the last line"),
    ("After a game", "Play again", "Mark the spies, if asked; then unmask"),
    ("<b>Hold</b>", "Open the menu", "Ask to undo; then Next does it"),
    ("In the menu", "Next item. <b>Hold</b> to choose.", "Previous item. <b>Hold</b> to close."),
)
HOST_NOTES = (
    "<b>Host's pad dead?</b> On a pad that is not being asked, keep Yes down and tap No five times."
    " Count to three, then let go. The menu opens there, with Yes for Next and No for Back.",
)


def card() -> bytes:
    file = io.BytesIO()
    title = "What each button does"
    document = SimpleDocTemplate(
        file,
        pagesize=(PAGE[0] * mm, PAGE[1] * mm),
        title=title,
        invariant=True,
        **{f"{side}Margin": MARGIN * mm for side in ("left", "right", "top", "bottom")},
    )
    opening = [Paragraph(title, TITLE), Paragraph(OPENING, TEXT)]
    document.build([*opening, *pad(SEAT, SEAT_NOTES), *pad(HOST, HOST_NOTES)])
    return file.getvalue()


def pad(rows: Sequence[Row], notes: Sequence[str]) -> list[Flowable]:
    """The first row names the pad and its buttons."""
    table = Table(
        [
            [Paragraph(words, TEXT if place else HEADING) for words in row]
            for place, row in enumerate(rows)
        ],
        colWidths=[width * mm for width in (MOMENT_WIDTH, BUTTON_WIDTH, BUTTON_WIDTH)],
        style=[
            ("BACKGROUND", (0, 0), (-1, 0), lightgrey),
            ("GRID", (0, 0), (-1, -1), 0.4, black),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("TOPPADDING", (0, 0), (-1, -1), 4),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 5),
        ],
    )
    return [Spacer(0, 5 * mm), table, *(Paragraph(note, NOTE) for note in notes)]


if __name__ == "__main__":
    CARD.write_bytes(card())
