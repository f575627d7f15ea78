"""The Chiefs, the Hunters and four optional characters: whom each sees, and what each may play."""

from collections.abc import Iterator
from enum import StrEnum, auto
from operator import itemgetter

from companion.games.resistance.board import Board
from companion.games.resistance.modules.hunter import portraits
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import (
    Card,
    CharacterCard,
    Playable,
    Role,
    Side,
    Sight,
    barring,
)
from companion.messages import Seat, msg

CHIEF_FAIL = "chief_fail"
LARGE_TABLE = 7
"""From this many there is a Chief Fail, and an investigation tells a Chief's side."""


class Character(StrEnum):
    RESISTANCE_CHIEF = auto()
    RESISTANCE_HUNTER = auto()
    SPY_CHIEF = auto()
    SPY_HUNTER = auto()
    DUMMY_AGENT = auto()
    COORDINATOR = auto()
    DEEP_AGENT = auto()
    PRETENDER = auto()


HUNTERS = {Side.RESISTANCE: Character.RESISTANCE_HUNTER, Side.SPIES: Character.SPY_HUNTER}
TARGETS = {
    Side.RESISTANCE: (Character.SPY_CHIEF,),
    Side.SPIES: (Character.RESISTANCE_CHIEF, Character.COORDINATOR),
}
"""Whom each side's Hunter is right to accuse."""

CAST: dict[Role, CharacterCard] = {
    Character.RESISTANCE_CHIEF: CharacterCard.of(
        Side.RESISTANCE,
        msg("Resistance Chief"),
        msg("a Resistance Chief"),
        msg("Loyal, and must not be found by the Spy Hunter."),
        second_from=8,
        portrait=portraits.RESISTANCE_CHIEF,
    ),
    Character.RESISTANCE_HUNTER: CharacterCard.of(
        Side.RESISTANCE,
        msg("Resistance Hunter"),
        msg("the Resistance Hunter"),
        msg("After three complete missions, must name a Spy Chief to win."),
        portrait=portraits.RESISTANCE_HUNTER,
    ),
    Character.SPY_CHIEF: CharacterCard.of(
        Side.SPIES,
        msg("Spy Chief"),
        msg("a Spy Chief"),
        msg("A spy who must not be found by the Resistance Hunter."),
        second_from=10,
        portrait=portraits.SPY_CHIEF,
    ),
    Character.SPY_HUNTER: CharacterCard.of(
        Side.SPIES,
        msg("Spy Hunter"),
        msg("the Spy Hunter"),
        msg("After three sabotaged missions, must name a Resistance Chief to win."),
        portrait=portraits.SPY_HUNTER,
    ),
}
WITH_HUNTER = itemgetter("hunter")
OPTIONAL: dict[Role, CharacterCard] = {
    Character.DUMMY_AGENT: CharacterCard.of(
        Side.RESISTANCE,
        msg("Dummy Agent"),
        msg("the Dummy Agent"),
        msg("Loyal, and may pose as a Resistance Chief when investigated."),
        portrait=portraits.DUMMY_AGENT,
        applies=WITH_HUNTER,
    ),
    Character.COORDINATOR: CharacterCard.of(
        Side.RESISTANCE,
        msg("Coordinator"),
        msg("the Coordinator"),
        msg(
            "Loyal, and known to the Resistance Chiefs. The spies also win by naming this player.",
            avalon="Loyal, and known to the Good Chiefs. Evil also wins by naming this player.",
        ),
        portrait=portraits.COORDINATOR,
        applies=WITH_HUNTER,
    ),
    Character.DEEP_AGENT: CharacterCard.of(
        Side.SPIES,
        msg("Deep Agent"),
        msg("the Deep Agent"),
        msg("A spy who is shown to the other spies, and sees nobody."),
        portrait=portraits.DEEP_AGENT,
        applies=WITH_HUNTER,
    ),
    Character.PRETENDER: CharacterCard.of(
        Side.RESISTANCE,
        msg("Pretender"),
        msg("the Pretender"),
        msg("Loyal, and shown to the spies together with the Deep Agent."),
        portrait=portraits.PRETENDER,
        applies=WITH_HUNTER,
    ),
}


def targets(side: Side, options: Options) -> tuple[Role, ...]:
    return tuple(role for role in TARGETS[side] if role in options.characters)


def sights(players: int, options: Options) -> Iterator[Sight]:
    spies, chiefs = options.roles_on(Side.SPIES), (Character.RESISTANCE_CHIEF,)
    yield Sight(spies, (Character.DEEP_AGENT, Character.PRETENDER), "deep_agents", as_spies=True)
    yield Sight(spies, (Character.SPY_CHIEF,), "chiefs")
    if CAST[Character.RESISTANCE_CHIEF].copies(players) > 1:
        yield Sight(chiefs, chiefs, "chiefs")
    yield Sight(chiefs, (Character.COORDINATOR,), "coordinators")


def cards(players: int, options: Options, others: Playable) -> Playable:
    if players < LARGE_TABLE:
        return others
    return barring(Character.SPY_CHIEF, Card.FAIL, others) | {CHIEF_FAIL: (Character.SPY_CHIEF,)}


def played_as(board: Board, seat: Seat, role: Role, card: str) -> str:
    by_a_chief = role == Character.SPY_CHIEF and card == Card.FAIL
    return CHIEF_FAIL if by_a_chief and CHIEF_FAIL in board.mission_cards else card
