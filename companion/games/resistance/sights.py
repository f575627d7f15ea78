"""The one table of who sees whom. The screens' secrets and the night's script both come from it."""

from dataclasses import dataclass, replace
from typing import Self

from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Role, Side


@dataclass(frozen=True)
class Sight:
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
        return replace(
            self, looking=apart_from(roles, self.looking), seen=apart_from(roles, self.seen)
        )

    def with_blind_spy(self, role: Role) -> Self:
        """One who neither sees the other spies nor is seen by them."""
        return self.without(role) if self.for_spies else self

    def with_sleeping_spy(self, role: Role) -> Self:
        """One whose eyes stay shut while the other spies look, but who may raise a thumb."""
        if self.mutual or not self.for_spies:
            return self.with_blind_spy(role)
        return replace(self, looking=apart_from((role,), self.looking))


def apart_from(unwanted: tuple[Role, ...], roles: tuple[Role, ...]) -> tuple[Role, ...]:
    return tuple(role for role in roles if role not in unwanted)


def who_sees_whom(players: int, options: Options) -> list[Sight]:
    """In the order of the night, and with only the roles that are in play."""
    spies = options.roles_on(Side.SPIES)
    sights = [Sight(spies, spies, "spies")]
    sights += [sight for module in options.in_play for sight in module.sights(players, options)]
    for module in options.in_play:
        sights = [module.hides(options, sight) for sight in sights]
    absent = apart_from(options.characters, tuple(options.character_cards))
    sights = [sight.without(*absent) for sight in sights]
    return [sight for sight in sights if sight.looking and sight.seen]
