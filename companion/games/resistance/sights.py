"""A row in the table of who sees whom, and the ways in which a module may change one."""

from typing import Self

from msgspec import Struct, structs

from companion.games.resistance.pieces import Role, Side


class Sight(Struct, frozen=True):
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
        """One who neither sees the other spies nor is seen by them."""
        return self.without(role) if self.for_spies else self

    def with_sleeping_spy(self, role: Role) -> Self:
        """One whose eyes stay shut while the other spies look, but who may raise a thumb."""
        if self.mutual or not self.for_spies:
            return self.with_blind_spy(role)
        return structs.replace(self, looking=apart_from((role,), self.looking))


def apart_from(unwanted: tuple[Role, ...], roles: tuple[Role, ...]) -> tuple[Role, ...]:
    return tuple(role for role in roles if role not in unwanted)
