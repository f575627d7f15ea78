"""The cards in the base game's box, and what each is called."""

from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from companion.script import Message, Seat, Term, msg, msg_in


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

    @property
    def opposite(self) -> "Card":
        return Card.FAIL if self is Card.SUCCESS else Card.SUCCESS


Role: TypeAlias = str
"""A role card: a character's name, or a side for a plain card."""


Cards: TypeAlias = dict[Seat, str]
"""Mission cards, by who played them."""


class CharacterCard(NamedTuple):
    side: Side
    term: Term
    never_assassin: bool = False
    second_from: int | None = None
    """With this many players or more, there are two of it."""

    @classmethod
    def of(
        cls,
        side: Side,
        title: Message,
        phrase: Message,
        rule: Message,
        second_from: int | None = None,
    ) -> "CharacterCard":
        return cls(side, Term.of(title, rule, phrase=phrase), second_from=second_from)

    def copies(self, players: int) -> int:
        return 2 if self.second_from and players >= self.second_from else 1


SLIP = "slip"
TERMS: dict[str, Term] = {
    Side.RESISTANCE: Term.of(
        msg_in("side", "Resistance"), msg("Must play Success."), phrase=msg("a loyal player")
    ),
    Side.SPIES: Term.of(
        msg_in("side", "Spies"), msg("May play Success or Fail."), phrase=msg("a spy")
    ),
    Card.SUCCESS: Term.of(msg_in("mission card", "Success"), msg("Helps the mission.")),
    Card.FAIL: Term.of(msg_in("mission card", "Fail"), msg("Sabotages the mission.")),
    SLIP: Term.of(msg("A slip"), msg("That card was played by mistake.")),
}
