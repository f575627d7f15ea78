"""The Chiefs, the Hunters and the four optional characters, drawn."""

from companion.games.resistance.portraits import (
    BUST,
    LAPELS,
    OPEN_COLLAR,
    OVAL_FACE,
    ROLL_NECK,
    SLICK_HAIR,
    SQUARE_FACE,
    SUIT,
    badge,
)
from companion.moments.portraits import circle, ink, knife, pen, shade

CHAIN = pen("M31 83q3 15 19 16 16-1 19-16") + ink(
    "M41 109l-2-13 6 5 5-7 5 7 6-5-2 13zM39 77l11 9 11-9 2 5-13 9-13-9z"
)
SIGHTS = badge(knife(circle(76, 97, 5.5), "M76 88v6M76 100v6M67 97h6M79 97h6"))
RESISTANCE_CHIEF = (
    BUST
    + OVAL_FACE
    + shade(circle(50, 15, 10), "M30 48q-5-28 20-28t20 28l-7-4q-9-3-13-11-4 8-13 11z")
    + pen("M46 25q-9 3-11 13M54 25q9 3 11 13M45 14q5-5 10 0")
    + knife(circle(42.5, 48, 6), circle(57.5, 48, 6), "M33 38 24 8")
    + shade(circle(31, 59, 3), circle(69, 59, 3))
    + CHAIN
)
RESISTANCE_HUNTER = (
    BUST
    + OVAL_FACE
    + shade(
        "M18 40l14-9 6-16q13-5 24 1l5 14 14 7q-30 5-63 3zM63 29Q66 10 83 7q0 16-17 25z",
        "M31 40h6v22l-5 6z",
    )
    + pen("M35 31q15 3 29-1M67 26l10-13")
    + shade("M33 58l6 9-3 36-9 6-5-9 3-30z")
    + ink("M28 68l6-4 1 7-6 5zM27 79l7-5v8l-7 5zM26 90l7-5v8l-6 5zM27 101l5-5 1 12-8 1z")
    + OPEN_COLLAR
    + SIGHTS
)
SPY_CHIEF = (
    BUST
    + SQUARE_FACE
    + shade(
        "M28 38q-4-12 1-23 21-7 42 0 5 11 1 23-22-3-44 0z",
        "M34 52l7 8 9-2 9 2 7-8-2 17-14 14-14-14z",
        "M54 62l17 7v-7h10v9q-2 7-10 3l-17-9z",
    )
    + pen(
        "M34 19v5M42 17v5M50 16v5M58 17v5M66 19v5M38 27v5M46 26v5M54 26v5M62 27v5",
        "M45 64h8M45 70l2 5M51 70v7",
    )
    + knife("M76 58q-4-4 1-8t1-8")
    + pen(
        "M22 88l-3 8M28 92l-3 8M22 100l-3 8M78 88l3 8M72 92l3 8M78 100l3 8M32 100l-2 8M68 100l2 8"
    )
    + CHAIN
)
SPY_HUNTER = (
    BUST
    + SQUARE_FACE
    + shade("M31 39q-1-24 19-24t19 24z", circle(58, 48, 10))
    + pen("M35 31v5M41 30v5M47 30v5M53 30v4M59 30v4M65 31v4")
    + ink(circle(58, 48, 7.5))
    + knife("M58 40v16M50 48h16M33 40l16 4M39 54l4 6M38 58l5-2")
    + shade("M77 22h3v34h2v30h-7V56h2z")
    + ROLL_NECK
    + SIGHTS
)
DUMMY_AGENT = (
    BUST
    + ink("M36 32h27v22q-1 17-13 17T36 54z")
    + SLICK_HAIR
    + shade(
        circle(43, 47, 3), circle(56, 47, 3), "M50 50l3 6h-6zM43 60h14v4H43z", "M20 9l60-3v4l-60 3z"
    )
    + knife("M38 42q4-4 8-1M53 41q4-3 8 1M44 63v8M56 63v8M24 12 19 86M76 9l5 77")
    + ink("M35 79l13 5h4l13-5v15l-13-5h-4l-13 5z", circle(50, 98, 2), circle(50, 106, 2))
    + knife("M47 83v7M53 83v7")
)
COORDINATOR = (
    BUST
    + OVAL_FACE
    + shade(
        "M32 44q-3-24 18-24t18 24l-6-3-5-9q-8 7-20 8z",
        "M24 42q0-30 26-30t26 30h-3q0-26-23-26T27 42z",
        "M22 42q6-6 13-2v19q-7 3-13-3zM78 42q-6-6-13-2v19q7 3 13-3z",
        circle(41, 67, 3.5),
    )
    + pen("M28 44v10M72 44v10M39 30q5-6 13-5")
    + knife("M28 58q2 9 12 9M73 58q10 8 3 14t2 12M84 40q4 9 0 18M89 36q6 13 0 26")
    + SUIT
)
DEEP_AGENT = (
    BUST
    + shade("M29 50q-3-33 21-33t21 33l-7 20H36z")
    + ink("M35 36q15-12 30 0l1 17-9 15H43l-9-15z")
    + shade(
        circle(42, 45, 7),
        circle(58, 45, 7),
        circle(50, 66, 11),
        "M23 62l10-6 8 13-10 7zM77 62l-10-6-8 13 10 7z",
    )
    + pen(circle(50, 66, 7), "M47 63v6M53 63v6M39 46l4-4M55 46l4-4M29 63l4 7M71 63l-4 7M50 21v5")
    + LAPELS
)
PRETENDER = (
    BUST
    + SQUARE_FACE
    + shade("M31 44l-1-14-4-19 13 9 9-14 10 13 12-10-1 20 1 15-7-3-3-7H39l-2 8z")
    + pen("M34 30l32-1")
    + ink(circle(48, 20, 2.5))
    + shade("M34 41h32v12H52v-6h-4v6H34z", "M37 66q2-9 13-7 11-2 13 7l-7-1-6-2-6 2z")
    + ink("M37 44h8v6h-8zM55 44h8v6h-8z")
    + shade(circle(42, 47, 1.8), circle(60, 47, 1.8))
    + LAPELS
)
