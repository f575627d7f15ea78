"""Bringing what an earlier release stored up to date, as it is read.

An upgrader must leave alone whatever already has the new form: after a rollback, stored state
holds some of each. A new key or option needs no upgrader, only a default.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from companion.script import Facts

Upgrader: TypeAlias = Callable[[Facts], Facts]


@dataclass(frozen=True)
class GameUpgrade:
    options: Upgrader = dict
    event: Upgrader = dict


EVENING_UPGRADES: list[Upgrader] = []
"""The stored evening's `version` counts how many of these it has had."""

GAME_UPGRADES: dict[tuple[str, int], GameUpgrade] = {}
"""By a game's name and `Game.version`: what takes it to the next version."""


def upgraded_evening(state: Facts) -> Facts:
    for upgrade in EVENING_UPGRADES[state.get("version", 0) :]:
        state = upgrade(state)
    return state | {"version": len(EVENING_UPGRADES)}


def game_upgrades(game: str, version: int) -> list[GameUpgrade]:
    upgrades: list[GameUpgrade] = []
    while upgrade := GAME_UPGRADES.get((game, version + len(upgrades))):
        upgrades.append(upgrade)
    return upgrades


def upgraded_options(game: str, version: int, options: Facts) -> Facts:
    for upgrade in game_upgrades(game, version):
        options = upgrade.options(options)
    return options


def upgraded_event(game: str, version: int, event: Facts) -> Facts:
    for upgrade in game_upgrades(game, version):
        event = upgrade.event(event)
    return event
