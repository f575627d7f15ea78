"""The cards in the base game's box: what each is called, whom it sees and what it may play."""

from enum import StrEnum, auto
from typing import NamedTuple, Self, TypeAlias

from msgspec import Struct, structs

from companion.messages import Message, Seat, msg, msg_in
from companion.moments.parts import Term
from companion.moments.portraits import Portrait
from companion.script.options import Applies, always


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


Played: TypeAlias = dict[Seat, str]
"""Mission cards, by who played them."""


Playable: TypeAlias = dict[str, tuple[Role, ...]]
"""Each card on offer, and the roles that may play it."""


def barring(role: Role, card: str, cards: Playable) -> Playable:
    return cards | {card: tuple(other for other in cards[card] if other != role)}


class Result(NamedTuple):
    fails: int
    outcome: Card


def beside(*roles: Role) -> Applies:
    """The condition for an option or a character that needs one of these roles to be chosen."""
    return lambda options: any(role in options["characters"] for role in roles)


class CharacterCard(NamedTuple):
    side: Side
    term: Term
    tip: Message
    never_assassin: bool = False
    second_from: int | None = None
    """With this many players or more, there are two of it."""
    portrait: Portrait = ()
    """With none, it has that of its side's plain card."""
    applies: Applies = always
    """Whether it is worth offering beside the other options."""

    @classmethod
    def of(
        cls,
        side: Side,
        title: Message,
        phrase: Message,
        rule: Message,
        tip: Message | None = None,
        second_from: int | None = None,
        portrait: Portrait = (),
        applies: Applies = always,
    ) -> "CharacterCard":
        term = Term.of(title, rule, phrase=phrase)
        return cls(side, term, tip or rule, False, second_from, portrait, applies)

    def copies(self, players: int) -> int:
        return 2 if self.second_from and players >= self.second_from else 1


TICK, CROSS = "M4 13l5.5 5.5L20 6", "M5 5l14 14M19 5 5 19"
CROSSHAIR = "M12 3.5a8.5 8.5 0 1 0 .01 0M12 1v7M12 16v7M1 12h7M16 12h7M12 12h.01"
ROLE_TITLES = {Side.RESISTANCE: msg("Resistance"), Side.SPIES: msg_in("a role", "Spy")}
SLIP = "slip"
TERMS: dict[str, Term] = {
    Side.RESISTANCE: Term.of(
        msg_in("side", "Resistance"), msg("Must play Success."), phrase=msg("a loyal player")
    ),
    Side.SPIES: Term.of(
        msg_in("side", "Spies"),
        msg("May play Success or Fail."),
        phrase=msg("a spy", avalon="evil"),
    ),
    Card.SUCCESS: Term.of(msg_in("mission card", "Success"), msg("Helps the mission."), icon=TICK),
    Card.FAIL: Term.of(msg_in("mission card", "Fail"), msg("Sabotages the mission."), icon=CROSS),
    SLIP: Term.of(msg("A slip"), msg("That card was played by mistake.")),
}


class Sight(Struct, frozen=True):
    """A row in the table of who sees whom."""

    looking: tuple[Role, ...]
    seen: tuple[Role, ...]
    shown_as: str
    """The key under which a seat's secrets list those whom it sees."""
    as_spies: bool = False
    """They are listed under "spies" too."""

    @property
    def mutual(self) -> bool:
        """They find each other with their eyes. Otherwise, those who are seen raise a thumb."""
        return self.looking == self.seen

    @property
    def for_spies(self) -> bool:
        return Side.SPIES in self.looking

    def without(self, *roles: Role) -> Self:
        return structs.replace(
            self, looking=apart_from(roles, self.looking), seen=apart_from(roles, self.seen)
        )

    def with_blind_spy(self, role: Role) -> Self:
        """This sight, given a spy who neither sees the other spies nor is seen by them."""
        return self.without(role) if self.for_spies else self

    def with_sleeping_spy(self, role: Role) -> Self:
        """This sight, given a spy who does not see the other spies, but may raise a thumb."""
        if self.mutual or not self.for_spies:
            return self.with_blind_spy(role)
        return structs.replace(self, looking=apart_from((role,), self.looking))


def apart_from(unwanted: tuple[Role, ...], roles: tuple[Role, ...]) -> tuple[Role, ...]:
    return tuple(role for role in roles if role not in unwanted)
