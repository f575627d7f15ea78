"""What a table chooses before it plays."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from companion.games.resistance.pieces import AVALON_TITLES, EXPLANATIONS, TITLES, Character, Side
from companion.script import Choice, Refused, Seat, SeatChoice, Several, Switch, number

SPIES = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}


class Roles(StrEnum):
    BOX = auto()
    DEALT = auto()


class Votes(StrEnum):
    ANONYMOUS = auto()
    OPEN = auto()
    TOKENS = auto()


@dataclass(frozen=True)
class Options:
    roles: Roles
    votes: Votes
    first_leader: Seat | None
    targeting: bool
    blind_spies: bool
    plots: bool
    inquisitor: bool
    characters: tuple[Character, ...]
    check_in: bool
    night: bool
    avalon_names: bool

    @property
    def checks_in(self) -> bool:
        return self.check_in and self.roles is Roles.BOX

    def characters_on(self, side: Side) -> list[Character]:
        return [character for character in self.characters if character.side is side]

    def check(self, players: int) -> None:
        if len(self.characters_on(Side.SPIES)) > SPIES[players]:
            raise Refused(
                f"{players} players have only {number(SPIES[players])} spies:"
                " leave out a spy's character."
            )

    def advice(self, players: int) -> Iterator[str]:
        """Mixes that are allowed, but that the table may not mean."""
        chosen = set(self.characters)
        guarded = Character.BODY_GUARD in chosen
        needy = {Character.BODY_GUARD, Character.FALSE_COMMANDER, Character.DEEP_COVER} & chosen
        if needy and Character.COMMANDER not in chosen:
            yield "These characters have little to do without the Commander."
        elif Character.FALSE_COMMANDER in chosen and not guarded:
            yield "The False Commander has no Body Guard to fool."
        elif guarded and players == min(SPIES) and len(needy) == 1:
            yield "With five, a Body Guard is fairer against Deep Cover or a False Commander."
        if self.inquisitor and players < 7:
            yield "The Inquisitor is best with seven or more."
        if self.check_in and self.roles is Roles.DEALT:
            yield "Check-in does nothing when roles are dealt on screens."
        if not self.night and self.roles is Roles.BOX:
            yield "With roles from the box, the night is always narrated."


def both_titles(character: Character) -> str:
    return f"{TITLES[character].removeprefix('the ')} ({AVALON_TITLES[character]})"


OPTIONS = (
    Choice(
        "roles",
        "Roles",
        {
            Roles.BOX: ("From the box", "Deal your own cards. The companion never learns them."),
            Roles.DEALT: ("On screens", "The companion deals. Every seat needs a screen."),
        },
    ),
    Choice(
        "votes",
        "Team votes",
        {
            Votes.ANONYMOUS: ("Anonymous", "Only the tally is shown."),
            Votes.OPEN: ("Open", "The printed rule: all see who voted how."),
            Votes.TOKENS: ("With tokens", "Use the box's tokens. The leader enters the tally."),
        },
    ),
    SeatChoice("first_leader", "First leader"),
    Switch("targeting", "Targeting", "The leader also chooses which mission to try."),
    Switch("blind_spies", "Blind Spies", "The spies do not learn who the other spies are."),
    Switch("plots", "The Plot Thickens", "Leaders hand out cards that bend the rules."),
    Switch("inquisitor", "Inquisitor", EXPLANATIONS["inquisitor"]),
    Several(
        "characters",
        "Characters",
        {character: (both_titles(character), EXPLANATIONS[character]) for character in Character},
    ),
    Switch(
        "check_in", "Check-in", "With box roles, tell the companion your side: it spots misdeals."
    ),
    Switch("night", "Narrate the night", "With roles on screens, you can do without it.", on=True),
    Switch("avalon_names", "Avalon names", "Say Merlin, Percival and the Lady of the Lake."),
)
