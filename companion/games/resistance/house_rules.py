"""The house rules that a table may choose, and which of them are in force."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import Any

from companion.messages import Message, msg
from companion.script import Choice, Switch


class FirstLead(StrEnum):
    RANDOM = auto()
    NEXT = auto()
    WINNER = auto()
    LOSER = auto()


HEADING = msg("House rules")
TEAM_GOES = msg("The fifth team goes")
UNVOTED = msg("The fifth team goes without a vote.")
NO_VOTE = msg("After four rejections, the next team goes without a vote.")
FIFTH_TEAM = Choice(
    "fifth_team",
    msg("Fifth team"),
    {
        "vote": (msg("Voted on"), msg("If this team is rejected, the spies win.")),
        "goes": (msg("No vote"), NO_VOTE),
    },
)
EARLY_INQUISITOR = Switch(
    "early_inquisitor",
    msg("Early Inquisitor", avalon="Early Lady"),
    msg("The Inquisitor is also used after the first mission."),
    applies=lambda values: values["inquisitor"],
)
FIRST_LEAD = Choice(
    "first_lead",
    msg("Who leads first"),
    {
        FirstLead.RANDOM: (msg("At random"), msg("Anyone may lead first.")),
        FirstLead.NEXT: (msg("The next seat"), msg("One seat on from last game's first leader.")),
        FirstLead.WINNER: (msg("A winner"), msg("One of last game's winners.")),
        FirstLead.LOSER: (msg("A loser"), msg("One of last game's losers.")),
    },
)
GOING_ROUND = Switch(
    "going_round",
    msg("Going round"),
    msg("Before a vote, each player in turn may speak for half a minute."),
)
FROM_MEMORY = Switch(
    "from_memory", msg("From memory"), msg("Past teams stay hidden until the game ends.")
)


def fifth_team_goes(options: Mapping[str, Any]) -> bool:
    return options.get(FIFTH_TEAM.name) == "goes"


def early_inquisitor(options: Mapping[str, Any]) -> bool:
    return bool(options.get(EARLY_INQUISITOR.name) and EARLY_INQUISITOR.applies(options))


def from_memory(options: Mapping[str, Any]) -> bool:
    return bool(options.get(FROM_MEMORY.name))


def amendments(options: Mapping[str, Any]) -> Iterator[Message]:
    """The titles of the house rules in force that change another rule, and have no module."""
    if fifth_team_goes(options):
        yield TEAM_GOES
    if early_inquisitor(options):
        yield EARLY_INQUISITOR.title
    if (rule := options.get(FIRST_LEAD.name, FirstLead.RANDOM)) != FirstLead.RANDOM:
        yield msg("{option}: {value}", option=FIRST_LEAD.title, value=FIRST_LEAD.values[rule][0])


def in_force(options: Mapping[str, Any]) -> list[Message]:
    switches = (each.title for each in (GOING_ROUND, FROM_MEMORY) if options.get(each.name))
    return [*amendments(options), *switches]
