"""Blind Spies: the spies do not meet at night."""

from companion.games.resistance.module import Module
from companion.games.resistance.pieces import Side
from companion.script import Line, Switch, msg

BLIND_SPIES = Module(
    name="blind_spies",
    options=(
        Switch(
            "blind_spies",
            msg("Blind Spies"),
            msg("The spies do not learn who the other spies are."),
        ),
    ),
    changes_the_night=True,
    sights=lambda options, sights: [each for each in sights if Side.SPIES not in each.looking],
    briefing=lambda options: [Line(msg("The spies will not know each other."))],
)
