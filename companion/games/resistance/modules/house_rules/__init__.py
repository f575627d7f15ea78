"""The house rules' place in the lobby."""

from companion.games.resistance.module import Module

HOUSE_RULES: tuple[Module, ...] = ()
