"""The two Reversers, drawn."""

from companion.games.resistance.portraits import (
    BUST,
    OPEN_COLLAR,
    SQUARE_FACE,
    SUIT,
    badge,
)
from companion.moments.portraits import circle, ink, knife, pen, shade

ABOUT_TURN = badge(knife("M81 104v-9a4.5 4.5 0 0 0-9 0v6M68 98l4 4 4-4"))
LOYAL = (
    BUST
    + SQUARE_FACE
    + shade(
        *(
            circle(x, y, 9)
            for x, y in ((28, 42), (29, 29), (38, 20), (50, 17), (62, 20), (71, 29), (72, 42))
        )
    )
    + shade("M33 22h34v17H33z")
    + pen("M25 33h9M66 33h9M48 31h4")
    + ink(circle(41, 31, 6.5), circle(59, 31, 6.5))
    + knife(circle(41, 31, 3.5), circle(59, 31, 3.5))
    + OPEN_COLLAR
    + ABOUT_TURN
)
SPY = (
    BUST
    + SQUARE_FACE
    + shade("M32 31q0-20 18-20t18 20q7 1 9-3 2 10-27 10T23 28q2 4 9 3z")
    + pen("M34 30q16 3 32 0M39 22q1-5 6-7")
    + shade(circle(42, 48, 7))
    + ink(circle(42, 48, 5))
    + shade(circle(42, 48, 2), "M50 59q7 3 12-3-1 8-12 6-11 2-12-6 5 6 12 3z")
    + knife("M35 50q-10 14-4 30")
    + SUIT
    + ABOUT_TURN
)
