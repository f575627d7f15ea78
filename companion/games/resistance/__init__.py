"""The Resistance."""

from collections.abc import Mapping
from typing import Any

from companion.games.resistance import bot
from companion.games.resistance.debrief import DEBRIEF
from companion.games.resistance.events import Lesson, NightFell
from companion.games.resistance.lines import lines
from companion.games.resistance.options import OPTIONS, SPIES, Options, Roles
from companion.games.resistance.pieces import EXPLANATIONS, Plot, titles
from companion.games.resistance.rules import set_up
from companion.script import Game, Term


def glossary(options: Mapping[str, Any]) -> dict[str, Term]:
    named = titles(options["avalon_names"])
    return {str(piece): Term(title, EXPLANATIONS[piece]) for piece, title in named.items()}


RESISTANCE = Game(
    name="resistance",
    title="The Resistance",
    summary="Find the spies before they sink three missions.",
    version=1,
    players=range(min(SPIES), max(SPIES) + 1),
    options=OPTIONS,
    set_up=set_up,
    prompts={
        "ready": "the start of the night",
        "side": "the check-in",
        "mission": "the choice of mission",
        "team": "the team",
        "vote": "the vote",
        "tally": "the tally",
        "card": "the mission cards",
        "assassinate": "the spies' guess",
        "was_commander": "the answer to the spies' guess",
        "inquire": "the investigation",
        "look": "the end of the look",
        "give_plot": "the giving of a plot card",
        **dict.fromkeys(
            ["show_side", "overhear", "take_from", "take_plot", "expose", "inspect"],
            "the choice for a plot card",
        ),
        **dict.fromkeys(
            [Plot.STRONG_LEADER, Plot.NO_CONFIDENCE, Plot.SPOTLIGHT, Plot.CLOSE_EYE],
            "the chance to play a plot card",
        ),
    },
    lines=lines,
    lesson=lambda players, options: Lesson(players, Options(**options)),
    needs_screens=lambda options: options["roles"] == Roles.DEALT,
    debrief=DEBRIEF,
    bot=bot.choose,
    demo=(7, {"roles": "dealt", "votes": "open"}),
    glossary=glossary,
    check=lambda players, options: Options(**options).check(players),
    advice=lambda players, options: Options(**options).advice(players),
    night=lambda options: NightFell(Options(**options)),
)
