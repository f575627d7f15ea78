"""The house rules that add no step. The base game applies them."""

from companion.games.resistance import house_rules
from companion.games.resistance.house_rules import FROM_MEMORY, HEADING
from companion.games.resistance.module import Module
from companion.moments.lines import Line
from companion.moments.parts import Term

HOUSE_RULES = (
    Module(
        name="amendments",
        box=HEADING,
        options=(house_rules.FIFTH_TEAM, house_rules.EARLY_INQUISITOR, house_rules.FIRST_LEAD),
    ),
    Module(
        name=FROM_MEMORY.name,
        box=HEADING,
        options=(FROM_MEMORY,),
        lesson=lambda options: [Line(FROM_MEMORY.explanation)],
        rules_text=lambda players, options: [Term.of(FROM_MEMORY.title, FROM_MEMORY.explanation)],
    ),
)
