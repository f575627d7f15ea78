"""The two Defectors, drawn."""

from companion.games.resistance.portraits import BOBBED_HAIR, BUST, OVAL_FACE, SQUARE_FACE, badge
from companion.moments.portraits import ink, knife, pen, shade

TURNED_COAT = (
    ink("M38 79l10 9v22H25V87z")
    + knife("M22 92h26M20 97h28M19 102h29M18 107h30M28 86v24M35 82v28M42 84v26")
    + pen("M62 79 52 88v21")
    + badge(knife("M69 94h13l-4-4M83 100H70l4 4"))
)
SPY = BUST + OVAL_FACE + BOBBED_HAIR + shade("M66 30 52 34q2 16 13 26z") + TURNED_COAT
LOYAL = (
    BUST
    + SQUARE_FACE
    + shade("M22 34q2-20 30-20 25 1 25 18l-6 8-23-1-24 3z", "M51 36h13v36H51l2-14z")
    + ink("M54 48q4-4 8 0-4 2-8 0z")
    + pen("M29 35q18-6 38-1M48 20l-8 9")
    + TURNED_COAT
)
