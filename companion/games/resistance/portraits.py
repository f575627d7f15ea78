"""The two plain cards' portraits, and the faces and coats from which modules draw theirs.

All have the same disc, the same pose and about as much ink, so that the glow of a card tells a
neighbour nothing.
"""

from companion.moments.portraits import Portrait, circle, ink, knife, pen, shade

BUST = (
    ink(circle(50, 51, 48))
    + shade(
        "M2 110q1-20 15-24l22-9V67q-4-4-5-11l-3-5q-2-7 2-7v-4q0-19 17-19t17 19v4q4 0 2 7l-3 5"
        "q-1 7-5 11v10l22 9q14 4 15 24z"
    )
    + pen("M5 109q2-16 12-21M95 109q-2-16-12-21")
    + ink("M42 70l5 4h7l-4 9-8-6z")
)
SQUARE_FACE = (
    ink("M36 32h25l1 22-3 10-6 7h-7l-7-7-3-10z")
    + shade(
        "M38 41l10 2v2.5l-10-1.5zM39 48q4-4 8 0-4 2-8 0z",
        "M63 31h-5l1 10-8 2v5l2 8-6 1 3 2 6-2-2-7 5 1v5l-3 10-4 6h11z",
        "M43 62.5h12v1.7H43zM47 66h5v1.3h-5z",
    )
    + ink("M54 47.5q2.5-2.5 5 0z")
)
OVAL_FACE = ink("M36 32h27v20q-2 13-13 19-11-5-14-19z") + shade(
    "M38 43q5-4 10 0-5-1.5-10 0zM52 43q5-4 10 0-5-1.5-10 0z",
    "M37.5 46q6-2.5 10 2-6 3-10-2zM62.5 46q-6-2.5-10 2 6 3 10-2z",
    "M51 47l3 9-4 2-3-1.5 4-.5zM44 62l4-2 2 1 2-1 4 2q-6 6-12 0z",
    "M64 50l-5 7-2 8-5 7h12z",
)

LAPELS = ink("M38 78l-9 8 6 4-3 4 15 16zM62 78l9 8-6 4 3 4-15 16z")
TIE = ink("M40 79l8 7-5 5zM60 79l-8 7 5 5zM48 87h4l1 4-1 1 3 14-5 4-5-4 3-14-1-1z")
SUIT = TIE + pen("M36 80l-6 10 5 3-2 4 8 12M64 80l6 10-5 3 2 4-8 12")
ROLL_NECK = (
    ink("M38 75q12 7 24 0l2 10q-14 8-28 0z")
    + knife("M43 78l-1 10M50 79v10M57 78l1 10")
    + pen("M24 96v13M76 96v13")
)
KERCHIEF = ink("M37 76q13 10 26 0l3 6-13 9 8 14-7 3-4-14-6 14-6-4 9-13-13-9z") + knife(
    "M42 84l8 5 8-5"
)
UNIFORM = ink(
    "M14 89l17-7 2 5-17 7zM86 89l-17-7-2 5 17 7zM39 78l9 7-7 4-5-6zM61 78l-9 7 7 4 5-6z",
    circle(50, 94, 2),
    circle(50, 103, 2),
    "M25 99h14v3H25zM25 104h14v3H25z",
)
OPEN_COLLAR = ink("M38 77l10 10-9 4-6-8zM62 77 52 87l9 4 6-8z") + pen("M50 89v20")

SLICK_HAIR = shade("M32 44q-4-24 14-26 24-3 22 26l-5-3-3-9q-12 5-21 0l-3 10z") + pen(
    "M40 27q9-7 20-2"
)
BOBBED_HAIR = shade(
    "M26 68q3-10 2-24 1-26 22-26t22 26q-1 14 2 24l-13 3 2-30-5-9q-7 8-21 9l1 30z"
) + pen("M34 35q4-10 14-12")


def badge(drawing: Portrait) -> Portrait:
    """A disc on the chest, around 76, 97, for a sign in dark lines."""
    return shade(circle(76, 97, 13)) + ink(circle(76, 97, 11)) + drawing


LOYAL = (
    BUST
    + OVAL_FACE
    + shade(
        "M31 36q-2 16-6 28l8 7 6-4-2-27 9-5zM69 36q1 16 5 28l-7 7-6-4 2-28z",
    )
    + shade(
        "M22 34q-2-15 24-19l1-4h3v4q22 0 24 12l-6 11q-18-5-36 2z",
    )
    + pen("M33 35q16-7 33-2")
    + ink("M58 18l1.5 4h4.5l-3.5 3 1.5 4-4-2.5-4 2.5 1.5-4-3.5-3h4.5z")
    + KERCHIEF
)
SPY = (
    BUST
    + SQUARE_FACE
    + shade(
        "M19 39q5-5 13-7l4-17 7-3 7 3 8-3 6 3 4 16q9 0 14 3-10 7-30 7-20 2-33-2z",
        "M27 63l16 13 7 12 7-12 16-13 2 22H25z",
    )
    + ink("M34 28q16 3 31-1l1 4q-16 4-33 1z", "M29 68l12 10 6 13-17-7zM71 68 59 78l-6 13 17-7z")
    + pen("M33 90l14 19M67 90 53 109")
)
