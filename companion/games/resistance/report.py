"""One player's own card for a finished game. Nobody else is shown it."""

from collections.abc import Iterator

from msgspec import Struct

from companion.games.resistance.feats import HONOURS, feats_of
from companion.games.resistance.pieces import ROLE_TITLES, Side
from companion.games.resistance.story import Ballots, Story, completed, sabotaged
from companion.messages import Message, Seat, msg, plural
from companion.script.debrief import Reader


class Call(Struct, frozen=True):
    mission: int
    approved: bool
    right: bool


class Report(Struct, frozen=True):
    """One person's card after the game. A watcher's has only what their marks show."""

    seat: Seat | None
    spies: list[Seat]
    spies_found: list[Seat]
    wrongly_suspected: list[Seat]
    fooled_by: list[Seat]
    side: Side | None = None
    role: Message | None = None
    won: bool | None = None
    line: Message | None = None
    honour: Message | None = None
    votes: list[Call] = []
    best_moment: Message | None = None
    fooled: list[Seat] = []
    suspected_by: list[Seat] = []
    sabotaged: list[int] = []
    """Missions."""
    got_away_with: list[Message] = []


def report(story: Story, reader: Reader, winners: set[Seat]) -> Report:
    seat, spies = reader.seat, story.spies
    marks = (reader.suspects or frozenset()) if seat is None else story.marks(seat)
    read = sorted(spies), sorted(marks & spies), sorted(marks - spies)
    if seat is None:
        return Report(None, *read, sorted(spies - marks) if marks else [])
    spy, role, feat = seat in spies, story.roles[seat], feats_of(story)[seat]
    side, ballots = Side.SPIES if spy else Side.RESISTANCE, ballots_of(story, seat, reader)
    moments = spys_moments(story, seat) if spy else loyal_moments(story, seat, ballots)
    return Report(
        seat,
        *read,
        fooled_by=[] if spy else sorted(story.fooled_by(seat)),
        side=side,
        role=ROLE_TITLES[side] if role in tuple(Side) else story.options.terms[role].title,
        won=seat in winners,
        line=feat.line,
        honour=HONOURS[feat.honour] if feat.honour else None,
        votes=[
            Call(each.mission, right != bool(story.spies_on(each)), right)
            for each, right in story.calls(seat, ballots)
        ],
        best_moment=next(moments, None),
        fooled=story.dupes(seat) if spy else [],
        suspected_by=sorted(story.accusers(seat)),
        sabotaged=[each.mission for each in story.sank(seat)],
        got_away_with=list(crimes(story, seat)) if spy else [],
    )


def ballots_of(story: Story, seat: Seat, reader: Reader) -> Ballots:
    if not reader.votes:
        return story.open_ballots(seat)
    counted = [each for each in story.proposals if each.tally]
    return list(zip(counted, reader.votes, strict=True))


def loyal_moments(story: Story, seat: Seat, ballots: Ballots) -> Iterator[Message]:
    """A loyal player's notable moments, the best kind first, and within a kind the latest."""
    doubted = [p for p, right in story.calls(seat, ballots)[::-1] if right and story.spies_on(p)]
    for each in doubted:
        if each.tally and each.tally.reject - each.tally.approve in (0, 1):
            yield msg(
                "Your vote stopped a team for mission {number}, and it had a spy on it.",
                number=each.mission,
            )
    for each in completed(story.led(seat))[::-1]:
        yield msg("You chose the team that completed mission {number}.", number=each.mission)
    for each in sabotaged(doubted):
        yield msg(
            "You voted against mission {number}. They should have listened.", number=each.mission
        )
    for each in story.helped(seat)[::-1]:
        yield msg("You helped to complete mission {number}.", number=each.mission)
    for each in story.led(seat)[::-1]:
        if not story.spies_on(each):
            yield msg("Your team for mission {number} had no spy on it.", number=each.mission)
    for each in doubted:
        yield msg("You were right to doubt a team for mission {number}.", number=each.mission)


def spys_moments(story: Story, seat: Seat) -> Iterator[Message]:
    for each in story.sank(seat)[::-1]:
        if each.leader not in story.spies_at(each):
            yield msg(
                "A loyal leader sent you on mission {number}, and you sank it.", number=each.mission
            )
    for each in sabotaged(story.led(seat))[::-1]:
        yield msg(
            "You chose the team for mission {number}, and they approved it.", number=each.mission
        )
    for each in story.helped(seat)[::-1]:
        yield msg("You went on mission {number}, and came back looking loyal.", number=each.mission)


def crimes(story: Story, seat: Seat) -> Iterator[Message]:
    if sank := len(story.sank(seat)):
        yield plural("{count} mission sabotaged", "{count} missions sabotaged", sank)
    if picks := len(story.invitations(seat)):
        yield plural(
            "{count} place on a loyal leader’s team",
            "{count} places on loyal leaders’ teams",
            picks,
        )
    if lies := story.lies(seat):
        yield plural("{count} false claim", "{count} false claims", lies)
