"""The Resistance."""

from companion.games.resistance.board import SPIES
from companion.games.resistance.events import Lesson, NightFell
from companion.games.resistance.lines import lines
from companion.games.resistance.options import OPTIONS, Options, Roles
from companion.games.resistance.rules import set_up
from companion.script import Game

RESISTANCE = Game(
    name="resistance",
    title="The Resistance",
    version=1,
    players=range(min(SPIES), max(SPIES) + 1),
    options=OPTIONS,
    set_up=set_up,
    prompts={
        "ready": "the start of the night",
        "team": "the team",
        "vote": "the vote",
        "tally": "the tally",
        "card": "the mission cards",
    },
    lines=lines,
    lesson=lambda players, options: Lesson(players, Options(**options)),
    needs_screens=lambda options: options["roles"] == Roles.DEALT,
    night=lambda options: NightFell(),
)
