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

    @property
    def mutual(self) -> bool:
        """They find each other with their eyes. Otherwise, those who are seen raise a thumb."""
        return self.looking == self.seen

    def without(self, *roles: Role) -> Self:
        return replace(
            self,
            looking=tuple(role for role in self.looking if role not in roles),
            seen=tuple(role for role in self.seen if role not in roles),
        )


def who_sees_whom(options: Options) -> list[Sight]:
    """In the order of the night, and with only the roles that are in play."""
    spies = options.roles_on(Side.SPIES)
    sights = [Sight(spies, spies, "spies")]
    for module in options.in_play:
        sights = module.sights(options, sights)
    absent = [r for m in options.modules for r in m.characters if r not in options.characters]
    sights = [sight.without(*absent) for sight in sights]
    return [sight for sight in sights if sight.looking and sight.seen]
