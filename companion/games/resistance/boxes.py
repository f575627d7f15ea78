"""The two boxes that a table may own, and what is in each."""

from collections.abc import Sequence

from companion.games.resistance.module import (
    AVALON,
    BOXES,
    HIDDEN_AGENDA,
    HOSTILE_INTENT,
    PROMOTIONAL,
)
from companion.games.resistance.options import Listing, in_box, under
from companion.messages import msg_in
from companion.script.game import Box
from companion.script.options import OptionGroup

EXPANSIONS = HIDDEN_AGENDA, HOSTILE_INTENT, PROMOTIONAL
ALSO_IN_AVALON = "characters", "inquisitor", "defector", "sergeant"
"""Modules of those expansions: Merlin's company, the Lady of the Lake, Lancelot and Excalibur."""


def is_in_avalon(module: Listing) -> bool:
    return module.box == AVALON or module.name in ALSO_IN_AVALON


def in_neither(modules: Sequence[Listing]) -> list[OptionGroup]:
    """The groups of options that belong to no box, and can be played with either."""
    return [in_box(each, modules) for each in BOXES if each not in (*EXPANSIONS, AVALON)]


def boxes(modules: Sequence[Listing]) -> tuple[Box, Box]:
    avalon = [module for module in modules if is_in_avalon(module)]
    avalon.sort(key=lambda module: (module.box == AVALON, not module.characters))
    rest = [module for module in modules if module not in avalon]
    return (
        Box(
            "resistance",
            msg_in("box", "The Resistance", avalon="The Resistance"),
            {"avalon_names": False},
            (*(in_box(each, modules) for each in EXPANSIONS), *in_neither(modules)),
            (in_box(AVALON, modules),),
        ),
        Box(
            "avalon",
            AVALON,
            {"avalon_names": True},
            (under(AVALON, avalon), *in_neither(modules)),
            tuple(in_box(each, rest) for each in EXPANSIONS),
        ),
    )
