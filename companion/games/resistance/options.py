"""What a table chooses before it plays."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any

from companion.games.resistance.pieces import TERMS, CharacterCard, Role, Side
from companion.script import (
    Choice,
    Message,
    Option,
    Refused,
    SeatChoice,
    Several,
    Switch,
    Term,
    msg,
    msg_in,
)

if TYPE_CHECKING:
    from companion.games.resistance.module import Module

SPIES = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}


class Roles(StrEnum):
    BOX = auto()
    DEALT = auto()


class Votes(StrEnum):
    ANONYMOUS = auto()
    OPEN = auto()
    TOKENS = auto()


class Options(Mapping[str, Any]):
    """Every option's value by its name, and what follows from them."""

    def __init__(self, values: Mapping[str, Any], modules: Sequence["Module"]) -> None:
        self._values = values
        self.modules = modules
        self.roles, self.votes = Roles(values["roles"]), Votes(values["votes"])
        self.characters: tuple[Role, ...] = tuple(values["characters"])

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    @cached_property
    def in_play(self) -> list["Module"]:
        """A module is in play if its switch is on, or one of its characters is chosen."""
        return [
            module
            for module in self.modules
            if self.get(module.name) is True or module.characters.keys() & set(self.characters)
        ]

    @cached_property
    def terms(self) -> dict[str, Term]:
        avalon, terms = self["avalon_names"], dict(TERMS)
        for module in self.modules:
            terms |= {**module.terms, **(module.avalon_terms if avalon else {})}
            for name, card in module.characters.items():
                terms[name] = card.avalon_term if avalon else card.term
        return {str(name): term for name, term in terms.items()}

    @property
    def checks_in(self) -> bool:
        return bool(self["check_in"]) and self.roles is Roles.BOX

    def side_of(self, role: Role) -> Side:
        card = character_cards(self.modules).get(role)
        return card.side if card else Side(role)

    def roles_on(self, side: Side) -> tuple[Role, ...]:
        """The plain card, then the characters in play."""
        return side, *(role for role in self.characters if self.side_of(role) is side)

    def check(self, players: int) -> None:
        if len(self.roles_on(Side.SPIES)[1:]) > SPIES[players]:
            raise Refused(
                msg(
                    "{players} players have only {spies:words} spies: leave out a spy's character.",
                    players=players,
                    spies=SPIES[players],
                )
            )

    def advice(self, players: int) -> Iterator[Message]:
        """Mixes that are allowed, but that the table may not mean."""
        for module in self.in_play:
            yield from module.advice(players, self)
        if self["check_in"] and self.roles is Roles.DEALT:
            yield msg("Check-in does nothing when roles are dealt on screens.")
        if not self["night"] and self.roles is Roles.BOX:
            yield msg("With roles from the box, the night is always narrated.")


def character_cards(modules: Sequence["Module"]) -> dict[Role, CharacterCard]:
    return {name: card for module in modules for name, card in module.characters.items()}


def describe_options(modules: Sequence["Module"]) -> tuple[Option, ...]:
    characters = {
        name: (
            msg("{title} ({other})", title=card.term.title, other=card.avalon_term.title),
            card.term.explanation,
        )
        for name, card in character_cards(modules).items()
    }
    return (
        ROLES,
        VOTES,
        SeatChoice("first_leader", msg("First leader")),
        *(option for module in modules for option in module.options),
        Several("characters", msg("Characters"), characters),
        Switch(
            "check_in",
            msg("Check-in"),
            msg("With box roles, tell the companion your side: it spots misdeals."),
        ),
        Switch(
            "night",
            msg("Narrate the night"),
            msg("With roles on screens, you can do without it."),
            on=True,
        ),
        Switch(
            "avalon_names",
            msg("Avalon names"),
            msg("Say Merlin, Percival and the Lady of the Lake."),
        ),
    )


ROLES = Choice(
    "roles",
    msg("Roles"),
    {
        Roles.BOX: (
            msg("From the box"),
            msg("Deal your own cards. The companion never learns them."),
        ),
        Roles.DEALT: (msg("On screens"), msg("The companion deals. Every seat needs a screen.")),
    },
)
VOTES = Choice(
    "votes",
    msg("Team votes"),
    {
        Votes.ANONYMOUS: (msg("Anonymous"), msg("Only the tally is shown.")),
        Votes.OPEN: (msg_in("votes", "Open"), msg("The printed rule: all see who voted how.")),
        Votes.TOKENS: (
            msg("With tokens"),
            msg("Use the box's tokens. The leader enters the tally."),
        ),
    },
)
