"""What a table chooses before it plays."""

from collections.abc import ItemsView, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache, cached_property
from typing import Any, Self

from companion.games.resistance import portraits
from companion.games.resistance.avalon_portraits import AT_CAMELOT
from companion.games.resistance.pieces import TERMS, Card, CharacterCard, Role, Side
from companion.messages import Message, msg, msg_in
from companion.moments.parts import Term
from companion.moments.portraits import Portrait
from companion.script import Choice, Facts, Option, OptionGroup, SeatChoice, Several, Switch

SPIES = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
PLAIN_CARDS: dict[Role, Side] = {side: side for side in Side}
TABLE_DEFAULTS: Facts = {"check_in": True}


def seats_on(side: Side, players: int) -> int:
    return SPIES[players] if side is Side.SPIES else players - SPIES[players]


class Roles(StrEnum):
    BOX = auto()
    DEALT = auto()


class Votes(StrEnum):
    ANONYMOUS = auto()
    OPEN = auto()
    TOKENS = auto()


@dataclass(frozen=True, eq=False)
class Listing:
    """What a module puts in the box. `Module` adds what it does."""

    name: str
    """Also that of its switch."""
    box: Message | None = None
    """None for the base game's."""
    options: tuple[Option, ...] = ()
    night_options: tuple[str, ...] = ()
    """Those that are offered for a night with no game, too."""
    characters: Mapping[Role, CharacterCard] = field(default_factory=dict)
    """Those that a table may choose."""
    cast: Mapping[Role, CharacterCard] = field(default_factory=dict)
    """Those that always come with it."""
    chosen_as: Term | None = None
    """With this, its name is offered among the characters, and brings in its whole cast."""
    mission_cards: Mapping[str, Card | None] = field(default_factory=dict)
    """Its own, each with what it counts as: None if it changes the result in some other way."""
    terms: Mapping[str, Term] = field(default_factory=dict)
    larger_teams: int = 0
    chooses_mission: bool = False
    """The missions are not played in their order."""


class Options(Mapping[str, Any]):
    """Every option's value by its name, and what follows from them."""

    def __init__(self, values: Mapping[str, Any], modules: Sequence[Listing]) -> None:
        self._values = values
        self.modules = modules
        self.roles, self.votes = Roles(values["roles"]), Votes(values["votes"])

    def __deepcopy__(self, memo: object) -> Self:
        """They never change, so every copy of the board shares them."""
        return self

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def items(self) -> ItemsView[str, Any]:
        return self._values.items()

    @cached_property
    def in_play(self) -> list[Listing]:
        """A module is in play if its switch is on, or one of its characters is chosen."""
        chosen = set(self["characters"])
        return [
            module
            for module in self.modules
            if self._values.get(module.name) is True
            or module.name in chosen
            or not chosen.isdisjoint(module.characters)
        ]

    @cached_property
    def characters(self) -> tuple[Role, ...]:
        """The characters in play: those chosen, and those that come with a module."""
        chosen = (role for role in self["characters"] if role in self.character_cards)
        return *chosen, *(role for module in self.in_play for role in module.cast)

    @cached_property
    def character_cards(self) -> Mapping[Role, CharacterCard]:
        """Every character's card, whether or not it is in play."""
        return character_cards_of(tuple(self.modules))

    @cached_property
    def terms(self) -> dict[str, Term]:
        terms = dict(terms_of(tuple(self.modules)))
        for role in self.every_role:
            terms[role] = terms[role]._replace(portrait=self.portrait_of(role))
        return terms

    @cached_property
    def _roles_by_side(self) -> dict[Side, tuple[Role, ...]]:
        return {
            side: (side, *(role for role in self.characters if self.side_of(role) is side))
            for side in (Side.RESISTANCE, Side.SPIES)
        }

    @property
    def checks_in(self) -> bool:
        return bool(self["check_in"]) and self.roles is Roles.BOX

    @property
    def chooses_mission(self) -> bool:
        return any(module.chooses_mission for module in self.in_play)

    @property
    def every_role(self) -> tuple[Role, ...]:
        return self.roles_on(Side.RESISTANCE) + self.roles_on(Side.SPIES)

    def side_of(self, role: Role) -> Side:
        card = self.character_cards.get(role)
        return card.side if card else PLAIN_CARDS[role]

    def portrait_of(self, role: Role) -> Portrait:
        if self["avalon_names"] and role in AT_CAMELOT:
            return AT_CAMELOT[role]
        card = self.character_cards.get(role)
        plain = portraits.SPY if self.side_of(role) is Side.SPIES else portraits.LOYAL
        return card.portrait if card and card.portrait else plain

    def roles_on(self, side: Side) -> tuple[Role, ...]:
        """The plain card, then the characters in play."""
        return self._roles_by_side[side]

    def characters_on(self, side: Side, players: int) -> list[Role]:
        """That side's characters in play, each repeated for every copy of its card."""
        roles, cards = self.roles_on(side)[1:], self.character_cards
        return [role for role in roles for _ in range(cards[role].copies(players))]

    def is_good(self, card: str) -> bool | None:
        counts_as = self.counts_as(card)
        return None if counts_as is None else counts_as is Card.SUCCESS

    def counts_as(self, card: str) -> Card | None:
        """Whether a mission card is a Success or a Fail. None if it has some other effect."""
        for module in self.modules:
            if card in module.mission_cards:
                return module.mission_cards[card]
        return Card(card)


@cache
def character_cards_of(modules: tuple[Listing, ...]) -> Mapping[Role, CharacterCard]:
    return {name: card for m in modules for name, card in {**m.characters, **m.cast}.items()}


@cache
def terms_of(modules: tuple[Listing, ...]) -> Mapping[str, Term]:
    """The glossary of these modules, without portraits, which depend on the options."""
    terms = TERMS | {name: card.term for name, card in character_cards_of(modules).items()}
    for module in modules:
        terms |= module.terms
    return {str(name): term for name, term in terms.items()}


def offered_characters(modules: Sequence[Listing]) -> Several:
    cards = {name: card for module in modules for name, card in module.characters.items()}
    values = {name: (card.term.title, card.term.explanation) for name, card in cards.items()}
    values |= {m.name: (t.title, t.explanation) for m in modules if (t := m.chosen_as)}
    applies = {name: card.applies for name, card in cards.items()}
    return Several("characters", msg("Characters"), values, applies)


def in_box(box: Message, modules: Sequence[Listing]) -> OptionGroup:
    return under(box, [module for module in modules if module.box == box])


def under(heading: Message, modules: Sequence[Listing]) -> OptionGroup:
    """A group of options that lists each module's switch, its characters, and then the rest."""
    options: list[Option] = []
    for module in modules:
        options += [option for option in module.options if option.name == module.name]
        options += [offered_characters([module])] if module.characters or module.chosen_as else []
        options += [option for option in module.options if option.name != module.name]
    return OptionGroup(heading, tuple(options))


def describe_options(modules: Sequence[Listing]) -> tuple[Option, ...]:
    return (
        ROLES,
        VOTES,
        SeatChoice("first_leader", msg("First leader")),
        *(option for module in modules for option in module.options),
        offered_characters(modules),
        Switch(
            "check_in",
            msg("Check-in"),
            msg("With box roles, each gives their side in secret. It catches misdeals and slips."),
            applies=lambda values: values["roles"] == Roles.BOX,
        ),
        Switch(
            "night",
            msg("Narrate the night"),
            msg("With roles on screens, you can do without it."),
            on=True,
            applies=lambda values: values["roles"] == Roles.DEALT,
        ),
        Switch(
            "avalon_names",
            msg("Avalon names"),
            msg("Good and Evil go on quests, with Merlin, Lancelot and Excalibur."),
        ),
    )


ROLES = Choice(
    "roles",
    msg("Roles"),
    {
        Roles.BOX: (msg("From the box"), msg("Deal your own cards.")),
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
