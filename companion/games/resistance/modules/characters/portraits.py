"""The five characters, drawn."""

from companion.games.resistance.portraits import (
    BUST,
    OVAL_FACE,
    ROLL_NECK,
    SLICK_HAIR,
    SQUARE_FACE,
    SUIT,
    UNIFORM,
)
from companion.moments.portraits import ink, knife, pen, shade

CAP = (
    shade("M22 24Q50 2 78 24l-10 9 1 6q-19 8-38 0l1-6z")
    + pen("M34 33h32M37 38q13 4 26 0")
    + ink("M50 16l2 5h5l-4 3 1.5 5-4.5-3-4.5 3 1.5-5-4-3h5z")
)
COMMANDER = (
    BUST + SQUARE_FACE + CAP + shade("M39 64q4-8 11-5 7-3 11 5-7 1-11-2-4 3-11 2z") + UNIFORM
)
BODY_GUARD = (
    BUST
    + SQUARE_FACE
    + shade(
        "M32 42V19h36v23l-6-2-2-8H39l-2 9z",
        "M34 42h32v4l-3 6h-9l-3-5h-2l-3 5h-9l-3-6z",
        "M1 104q0-20 12-23l26-7v9zM99 104q0-20-12-23l-26-7v9z",
    )
    + pen("M38 23v4M44 23v4M50 23v4M56 23v4M62 23v4M39 49l3-4M56 49l3-4")
    + knife("M69 51q7 2 3 6 6 2 1 6 6 2 0 6 4 3-2 8")
    + SUIT
)
FALSE_COMMANDER = (
    BUST
    + OVAL_FACE
    + CAP
    + shade("M53 40q15-5 29 0 2 24-14 32-17-8-15-32zM66 70h5l5 40h-5z")
    + ink("M56 42q12-4 23 0 1 20-11 27-13-7-12-27zM68 72h1.5l5 38h-2z")
    + shade("M58 48q4-4 8 1zM77 48q-4-4-8 1zM60 57q8 5 15 0-2 7-7 7t-8-7z")
    + UNIFORM
)
DEEP_COVER = (
    BUST
    + OVAL_FACE
    + shade(
        "M50 9q24 10 26 44l-3 27-12-4 3-32-14-9-14 9 3 32-12 4-3-27Q26 19 50 9z",
        "M34 55l16-3 16 3-2 22H36z",
    )
    + pen("M50 27Q30 37 30 54l5 24 15 10 15-10 5-24q0-17-20-27M43 86v16M57 86v20")
    + ink(
        "M41 102h4v6h-4zM55 104h4v6h-4z",
        "M35 55l15-3 15 3-3 17-12 10-12-10z",
        "M34 82l5 4-4 24H22l3-22zM66 82l-5 4 4 24h13l-3-22z",
    )
    + knife("M37 60q13 5 26 0M39 66q11 6 22 0M43 73q7 4 14 0")
)
BLIND_SPY = (
    BUST
    + SQUARE_FACE
    + SLICK_HAIR
    + shade("M31 41l37-1 16-7-2 10-10 2 13 12-9 4-8-10-37 2z")
    + pen("M36 45l27-1M40 49h18")
    + ROLL_NECK
)
