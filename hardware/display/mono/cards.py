"""Draws a row of cards in one colour."""

from companion.moments import NO, YES, Cards, Face, Special
from hardware.display.font import LARGE, sprite, write
from hardware.display.shapes import (
    Picture,
    blank,
    column,
    dotted,
    onto,
    outline,
    rounded,
    row,
    solid,
)

CARD = 21, 29
ARROW = sprite([".......#...", "........#..", "##########.", "........#..", ".......#..."])


def draw_cards(cards: Cards, progress: float) -> Picture:
    drawn = [
        onto(blank(*CARD), draw_card(face).resize((max(1, round(CARD[0] * width)), CARD[1])))
        for face, width in cards.turning(progress)
    ]
    if cards.held:
        drawn[-1] = onto(rounded((solid if cards.beat else outline)(*CARD)), write("?", LARGE))
    return row(drawn, 4)


def draw_card(face: Face) -> Picture:
    if face is None:
        back = column([dotted(CARD[0] - 6)] * ((CARD[1] - 5) // 2), 1)
        return onto(rounded(outline(*CARD)), back)
    if not isinstance(face, Special):
        return onto(rounded((solid if face else outline)(*CARD)), write(YES if face else NO, LARGE))
    if face.good is None:
        card = onto(rounded(outline(*CARD)), column([ARROW, ARROW.rotate(180)], 2))
    else:
        card = draw_card(face.good)
    return onto(card, outline(CARD[0] - 4, CARD[1] - 4))
