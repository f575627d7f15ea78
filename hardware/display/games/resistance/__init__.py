"""What the display shows in a game of The Resistance.

A module that shows anything has one file here, of its own name, with any of these functions:

    question(board, choice, terms)      an open prompt
    announcement(event, board, terms)   the event that the table is paused on
    ending(outcome, terms)              the end of the game
    holdings(board, terms)              a seat and a title for each card or token that is held

The first three return the frame's parts, or none to leave it to other modules and the base game.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from companion.games.resistance.modules import MODULES
from companion.script import Facts
from hardware.display.frame import Choice, Frame, Parts, Terms
from hardware.display.games.resistance import base_game
from hardware.display.games.resistance.progress import last_result, tracks


def describe(view: Facts, choice: Choice, terms: Terms) -> Frame:
    board, footnote = view["board"], last_result(view)
    if event := board["showing"]:
        parts = from_a_module("announcement", event, board, terms)
        return Frame(tracks(view), parts or base_game.announcement(event, view, terms))
    if outcome := view["outcome"]:
        parts = from_a_module("ending", outcome, terms) or base_game.ending(outcome)
        return Frame(None, parts, footnote)
    parts = from_a_module("question", board, choice, terms)
    parts = parts or base_game.question(board, choice, terms)
    held = [each for some in from_each_module("holdings", board, terms) for each in some]
    held.sort(key=lambda each: (each[0], str(each[1])))
    return Frame(tracks(view), parts, footnote, tuple(held), prelude=base_game.prelude(board))


def from_a_module(function: str, *arguments: object) -> Parts:
    return next(filter(None, from_each_module(function, *arguments)), ())


def from_each_module(function: str, *arguments: object) -> Iterator[Any]:
    for file in module_files():
        if hasattr(file, function):
            yield getattr(file, function)(*arguments)


@cache
def module_files() -> tuple[ModuleType, ...]:
    names = (f"{__name__}.{module.name}" for module in MODULES)
    return tuple(import_module(name) for name in names if find_spec(name))
