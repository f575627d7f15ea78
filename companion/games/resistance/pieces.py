"""The cards in the base game's box, and what each is called."""

from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from companion.script import Term, msg, msg_in


class Side(StrEnum):
    RESISTANCE = auto()
    SPIES = auto()


class Vote(StrEnum):
    APPROVE = auto()
    REJECT = auto()


class Card(StrEnum):
    """A mission card, and also a mission's result. A module's own cards are not listed here."""

    SUCCESS = auto()
    FAIL = auto()


Role: TypeAlias = str
"""A role card: a character's name, or a side for a plain card."""


class CharacterCard(NamedTuple):
    side: Side
    term: Term
    avalon_term: Term


TERMS: dict[str, Term] = {
    Side.RESISTANCE: Term.of(
        msg_in("side", "Resistance"), msg("Must play Success."), phrase=msg("a loyal player")
    ),
    Side.SPIES: Term.of(
        msg_in("side", "Spies"), msg("May play Success or Fail."), phrase=msg("a spy")
    ),
    Card.SUCCESS: Term.of(msg_in("mission card", "Success"), msg("Helps the mission.")),
    Card.FAIL: Term.of(msg_in("mission card", "Fail"), msg("Sabotages the mission.")),
}
