"""The two Rogues, drawn."""

from companion.games.resistance.portraits import BUST, KERCHIEF, LAPELS, OVAL_FACE
from companion.moments.portraits import circle, ink, knife, shade

LOYAL = (
    BUST
    + OVAL_FACE
    + shade(
        "M31 41q-2-23 19-23t19 23q-19-9-38 0zM32 30 16 26l4 9 8 2-12 12 9 2 9-12z",
        "M52 43h11q1 10-6 10t-5-10z",
        "M64 40q9 12 9 34l-12-4z",
    )
    + knife("M38 36l26 10", circle(31, 60, 4))
    + ink(circle(41, 28, 2), circle(50, 24, 2), circle(59, 28, 2), circle(50, 31, 1.5))
    + LAPELS
)
SPY = (
    BUST
    + OVAL_FACE
    + shade(
        "M32 43l-8-14 8 1-4-14 11 5 3-13 8 10 9-10 2 13 12-4-5 13 8 1-8 12-8-10-6 3-5-4-6 4-6-2z",
        "M33 42q9-3 17 1 8-4 17-1-1 13-11 11l-6-3-6 3q-10 2-11-11z",
    )
    + ink("M38 46q5-2 9 2-6 3-9-2zM62 46q-5-2-9 2 6 3 9-2z")
    + knife("M54 63l18 4")
    + KERCHIEF
)
