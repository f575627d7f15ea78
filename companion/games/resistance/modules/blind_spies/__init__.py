"""Blind Spies: the spies do not meet at night."""

from companion.games.resistance.module import Module
from companion.messages import msg
from companion.moments.lines import Line
from companion.script import Switch

BLIND_SPIES = Module(
    name="blind_spies",
    options=(
        Switch(
            "blind_spies",
            msg("Blind Spies"),
            msg("The spies do not learn who the other spies are."),
        ),
    ),
    night_options=("blind_spies",),
    hides=lambda options, sight: sight.without(*sight.looking) if sight.for_spies else sight,
    briefing=lambda options: [Line(msg("The spies will not know each other."))],
    night_rule=msg("The spies do not learn who they are."),
)
