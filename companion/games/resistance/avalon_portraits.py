"""The portraits that Avalon has in place of The Resistance's, with the same disc, pose and ink."""

from companion.games.resistance.portraits import BUST, OVAL_FACE, SQUARE_FACE
from companion.moments.portraits import Portrait, circle, ink, knife, pen, shade

PLATE = ink(
    "M8 102q2-15 22-18l4 9q-16 2-26 9zM92 102q-2-15-22-18l-4 9q16 2 26 9z",
    "M38 77q12 7 24 0l2 6q-14 8-28 0z",
)
CLOAK = pen("M34 80q4 10 12 11M66 80q-4 10-12 11M44 96l-6 13M56 96l6 13") + ink(circle(50, 91, 4))
LONG_HAIR = shade("M22 86q8-18 6-42 1-26 22-26t22 26q-2 24 6 42l-17-8 3-36-14-11-14 11 3 36z")
HOOD = shade("M50 12q21 11 23 40l-3 28-10-4 4-34-14-9-14 9 4 34-10 4-3-28Q29 23 50 12z") + pen(
    "M38 74q-9-14-6-33l18-13 18 13q3 19-6 33"
)
OPEN_HELM = shade("M29 70V40q1-22 21-24 20 2 21 24v30l-9-4 1-26H37l1 26z") + pen(
    "M33 36h34M50 20v16"
)
PLUME = shade("M48 18Q50 2 68 6q14 4 16 22-10-12-20-12l-10 4z")
CROSS = ink("M48 90h4v5h6v4h-6v10h-4V99h-6v-4h6z")
COLLAR = shade("M36 80 18 60l-1 26zM64 80l18-20 1 26z")
LANCE = shade("M14 88V50l-4-4 6-20 6 20-4 4v38z")
STAFF = shade("M82 88V60q-7-3-5-10t8-5 5 9l-4 6v28z")
SPARK = "l2 6 6 2-6 2-2 6-2-6-6-2 6-2z"

GOOD = (
    BUST
    + LANCE
    + OVAL_FACE
    + shade("M28 74V42q0-24 22-24t22 24v32l-14 4 6-20V39H36v19l6 20z")
    + pen("M34 33h32M39 26h22M32 44v5m0 5v5m1 5v5M68 44v5m0 5v5m-1 5v5")
    + ink("M37 86h26v10q-1 10-13 14-12-4-13-14z")
    + knife("M50 87v21M39 95h22")
)
EVIL = (
    BUST
    + shade("M30 74V38q2-18 20-20 18 2 20 20v36l-20 9z")
    + shade("M33 40Q12 34 18 10q4 16 20 18zM67 40q21-6 15-30-4 16-20 18z")
    + ink("M34 40l16 6 16-6v30l-16 9-16-9z")
    + shade("M36 46l14 6 14-6-1 7-10 4v18h-6V57l-10-4z")
    + pen("M50 22v18")
    + PLATE
)
MERLIN = (
    BUST
    + shade("M30 40q0 22-9 44h58q-9-22-9-44z")
    + SQUARE_FACE
    + shade("M16 42l17-8L46 4l18 2-8 5 11 23 17 8q-34-4-68 0z")
    + ink("M49 17" + SPARK, "M35 56l9 3 6-2 6 2 9-3q2 28-15 52-17-24-15-52z")
    + knife("M41 66q9-8 18 0M43 72l3 18M57 72l-3 18M50 70v26")
)
PERCIVAL = BUST + LANCE + OVAL_FACE + OPEN_HELM + PLUME + PLATE + CROSS
MORGANA = (
    BUST
    + OVAL_FACE
    + LONG_HAIR
    + pen("M33 34q17-10 34 0M31 52q1 14-3 26M69 52q-1 14 3 26")
    + ink("M42 15q8 9 16 0 0 12-8 12t-8-12z", "M34 84q16 10 32 0L50 108z")
    + shade("M50 91l4 5-4 6-4-6z")
)
MORDRED = (
    BUST
    + COLLAR
    + SQUARE_FACE
    + shade("M30 62V36L26 12l13 12L50 6l11 18 13-12-4 24v26l-7-6V39H37v17zM43 66h14l-7 14z")
    + ink("M33 31h34v4H33z", circle(50, 22, 2.5))
    + knife("M42 40l2 16")
    + PLATE
    + pen("M40 94l10 8 10-8M40 101l10 8 10-8")
)
OBERON = (
    BUST
    + STAFF
    + SQUARE_FACE
    + shade("M30 60V38q2-16 20-16t20 16v22l-7-8-2-14-11 4-11-4-2 14z")
    + shade(
        "M38 28 22 22l-8-12 11 8-1-12 6 14 6 2 1-12 5 16z",
        "M62 28l16-6 8-12-11 8 1-12-6 14-6 2-1-12-5 16z",
    )
    + ink("M20 92q6-12 18-10-4 12-18 10zM80 92q-6-12-18-10 4 12 18 10z")
    + ink("M32 104q0-14 14-16 0 14-14 16zM68 104q0-14-14-16 0 14 14 16z")
    + pen("M35 32q15-7 30 0")
)
SWORD = ink("M48 84h4v7h8v4h-7v15h-6V95h-7v-4h8z")
GOOD_LANCELOT = (
    BUST
    + LANCE
    + COLLAR
    + SQUARE_FACE
    + shade("M26 68q4-12 3-26 1-22 21-22t21 22q-1 14 3 26l-12-2 1-26-9-6-17 6 1 26z")
    + pen("M33 34q17-8 34 0")
    + PLATE
    + SWORD
)
EVIL_LANCELOT = (
    BUST
    + SQUARE_FACE
    + OPEN_HELM
    + shade("M50 38h14v30l-14 6z")
    + shade("M32 34 14 18l4 16 12 12zM68 34l18-16-4 16-12 12z")
    + ink("M53 47l9-3-2 6z")
    + pen("M64 42v24l-12 7")
    + PLATE
    + SWORD
    + pen("M14 107l18-7M86 107l-18-7")
)
GOOD_SORCERER = (
    BUST + OVAL_FACE + HOOD + CLOAK + ink("M22 91" + SPARK, "M78 91" + SPARK, "M50 14" + SPARK)
)
EVIL_SORCERER = (
    BUST
    + SQUARE_FACE
    + HOOD
    + shade("M35 42l15-10 15 10-15 3z")
    + CLOAK
    + ink(
        "M76 109q-15-5-7-17 2 5 4 4-3-7 4-13 0 8 6 12 5 10-7 14z",
        "M24 109q15-5 7-17-2 5-4 4 3-7-4-13 0 8-6 12-5 10 7 14z",
    )
)

AT_CAMELOT: dict[str, Portrait] = {
    "resistance": GOOD,
    "spies": EVIL,
    "commander": MERLIN,
    "body_guard": PERCIVAL,
    "false_commander": MORGANA,
    "deep_cover": MORDRED,
    "blind_spy": OBERON,
    "resistance_defector": GOOD_LANCELOT,
    "spy_defector": EVIL_LANCELOT,
    "resistance_reverser": GOOD_SORCERER,
    "spy_reverser": EVIL_SORCERER,
}
"""By role."""
