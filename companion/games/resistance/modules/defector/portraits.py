"""The two Defectors, drawn."""

from companion.games.resistance.portraits import BOBBED_HAIR, BUST, OVAL_FACE, SQUARE_FACE, badge
from companion.moments.portraits import ink, knife, pen, shade

TURNED_COAT = (
    ink("M38 79l10 9v22H18l3-20z")
    + knife("M36 81l-5 9 12 14")
    + pen("M62 79 52 88v21")
    + badge(knife("M69 94h13l-4-4M83 100H70l4 4"))
)
LOYAL = BUST + OVAL_FACE + BOBBED_HAIR + shade("M62 30 52 34q2 16 10 24z") + TURNED_COAT
SPY = (
    BUST
    + SQUARE_FACE
    + shade("M26 33q2-17 26-17 21 1 22 15l-6 8-23-1-24 3z", "M51 36h13v36H51l2-14z")
    + ink("M54 48q4-4 8 0-4 2-8 0z")
    + pen("M29 35q18-6 38-1M48 20l-8 9")
    + TURNED_COAT
)
