"""Three awards for a finished game, each true of its record."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from companion.games.resistance.pieces import Card
from companion.games.resistance.proposal import Proposal
from companion.messages import Message, Seat, msg, plural

AWARDS_A_GAME = 3
MOST_WINNERS = 2


class Story(Struct, frozen=True):
    seats: range
    spies: Callable[[Proposal], frozenset[Seat]]
    """Who they were at the time."""
    proposals: list[Proposal]

    @property
    def missions(self) -> list[Proposal]:
        return [each for each in self.proposals if each.result]

    @property
    def loyally_led(self) -> list[Proposal]:
        return [each for each in self.proposals if each.leader not in self.spies(each)]

    def spies_on(self, proposal: Proposal) -> frozenset[Seat]:
        return self.spies(proposal).intersection(proposal.team)

    def loyal_voters(self, approving: bool) -> Iterator[Seat]:
        """On each team with a spy on it."""
        for each in filter(self.spies_on, self.proposals):
            yield from set(self.voters(each, approving)) - self.spies(each)

    def voters(self, proposal: Proposal, approving: bool) -> list[Seat]:
        """Nobody, where the vote was by tokens."""
        if proposal.approved_by is None:
            return []
        return [seat for seat in self.seats if (seat in proposal.approved_by) is approving]


class Award(NamedTuple):
    title: Message
    counted: Callable[[Story], Iterable[Seat]]
    """A seat, each time that it does the thing. The most such wins."""
    least: int
    reason: Callable[[int], Message]


class Given(NamedTuple):
    award: str
    seats: tuple[Seat, ...]
    times: int


def lone_voices(story: Story) -> Iterator[Seat]:
    for proposal in story.proposals:
        for approving in (True, False):
            if len(voters := story.voters(proposal, approving)) == 1:
                yield from voters


def always_at_home(story: Story) -> list[Seat]:
    went = {seat for mission in story.missions for seat in mission.team}
    return [seat for seat in story.seats if seat not in went] * len(story.missions)


AWARDS = {
    "saboteur": Award(
        msg("The Wrecking Ball", avalon="The Battering Ram"),
        lambda s: (seat for m in s.missions for seat in m.failed_by or () if seat not in m.slips),
        2,
        lambda n: plural("Played {count:words} Fail card.", "Played {count:words} Fail cards.", n),
    ),
    "sharp_eye": Award(
        msg("The Sharpest Eye"),
        lambda s: s.loyal_voters(approving=False),
        2,
        lambda n: plural(
            "Voted against {count:words} team with a spy on it.",
            "Voted against {count:words} teams with spies on them.",
            n,
        ),
    ),
    "wrong_place": Award(
        msg("Wrong Place, Wrong Time"),
        lambda s: (x for m in s.missions if m.result == Card.FAIL for x in {*m.team} - s.spies(m)),
        2,
        lambda n: plural(
            "Loyal, and on {count:words} sabotaged mission.",
            "Loyal, and on {count:words} sabotaged missions.",
            n,
        ),
    ),
    "trusted_spy": Award(
        msg("The Honest Face"),
        lambda s: (x for p in s.loyally_led for x in s.spies_on(p)),
        2,
        lambda n: plural(
            "A spy, chosen {count:words} time by loyal leaders.",
            "A spy, chosen {count:words} times by loyal leaders.",
            n,
        ),
    ),
    "lone_voice": Award(
        msg("The Lone Voice"),
        lone_voices,
        1,
        lambda n: plural(
            "Stood alone in {count:words} vote.", "Stood alone in {count:words} votes.", n
        ),
    ),
    "good_judge": Award(
        msg("The Good Judge"),
        lambda s: (p.leader for p in s.loyally_led if not s.spies_on(p)),
        1,
        lambda n: plural(
            "Chose {count:words} team with no spy on it.",
            "Chose {count:words} teams with no spies on them.",
            n,
        ),
    ),
    "sleeper": Award(
        msg("The Long Game"),
        lambda s: (x for m in s.missions for x in s.spies_on(m) if m.played_by(x) == Card.SUCCESS),
        1,
        lambda n: plural(
            "A spy who held back on {count:words} mission.",
            "A spy who held back on {count:words} missions.",
            n,
        ),
    ),
    "too_trusting": Award(
        msg("The Kind Heart"),
        lambda s: s.loyal_voters(approving=True),
        3,
        lambda n: plural(
            "Voted for {count:words} team with a spy on it.",
            "Voted for {count:words} teams with spies on them.",
            n,
        ),
    ),
    "at_home": Award(
        msg("The Desk Job", avalon="The Castle Keeper"),
        always_at_home,
        3,
        lambda n: plural(
            "Stayed at home for {count:words} mission.",
            "Stayed at home for all {count:words} missions.",
            n,
        ),
    ),
    "recruiter": Award(
        msg("The Open Door"),
        lambda s: (p.leader for p in s.loyally_led for _ in s.spies_on(p)),
        2,
        lambda n: plural(
            "A loyal leader, who picked a spy {count:words} time.",
            "A loyal leader, who picked a spy {count:words} times.",
            n,
        ),
    ),
    "hard_to_please": Award(
        msg("Hard to Please"),
        lambda s: (seat for p in s.proposals for seat in s.voters(p, False)),
        3,
        lambda n: plural(
            "Voted against {count:words} team.", "Voted against {count:words} teams.", n
        ),
    ),
    "workhorse": Award(
        msg("Always on Duty"),
        lambda s: (seat for m in s.missions for seat in m.team),
        3,
        lambda n: plural("Went on {count:words} mission.", "Went on {count:words} missions.", n),
    ),
    "second_thoughts": Award(
        msg("Second Thoughts"),
        lambda s: (p.leader for p in s.proposals if p.leader in s.voters(p, False)),
        1,
        lambda n: plural(
            "Chose {count:words} team, and voted against it.",
            "Chose {count:words} teams, and voted against them.",
            n,
        ),
    ),
    "rubber_stamp": Award(
        msg("The Rubber Stamp", avalon="The Royal Seal"),
        lambda s: (seat for p in s.proposals for seat in s.voters(p, True)),
        4,
        lambda n: plural("Voted for {count:words} team.", "Voted for {count:words} teams.", n),
    ),
    "popular": Award(
        msg("In Great Demand"),
        lambda s: (seat for p in s.proposals for seat in p.team),
        3,
        lambda n: plural("Chosen for {count:words} team.", "Chosen for {count:words} teams.", n),
    ),
}
CONSOLATIONS = {
    "last_word": Award(
        msg("The Last Word"),
        lambda s: [s.proposals[-1].leader],
        1,
        lambda n: msg("Chose the final team."),
    ),
    "first_word": Award(
        msg("The First Step"),
        lambda s: [s.proposals[0].leader],
        1,
        lambda n: msg("Chose the very first team."),
    ),
    "second_word": Award(
        msg("The Hard Act to Follow"),
        lambda s: (p.leader for p in s.proposals[-2:-1]),
        1,
        lambda n: msg("Chose the last team but one."),
    ),
}
"""True of any game, for one in which too little else happened."""
EVERY_AWARD = AWARDS | CONSOLATIONS


def earned(name: str, story: Story) -> Given | None:
    counts = Counter(EVERY_AWARD[name].counted(story))
    most = max(counts.values(), default=0)
    winners = tuple(sorted(seat for seat, count in counts.items() if count == most))
    enough = most >= EVERY_AWARD[name].least and len(winners) <= MOST_WINNERS
    return Given(name, winners, most) if enough else None


def awards_for(story: Story, game_number: int) -> list[Given]:
    """Each game starts at another place in the pool, and honours as many people as it can."""
    names, start = list(AWARDS), AWARDS_A_GAME * (game_number - 1) % len(AWARDS)
    pool = [each for name in names[start:] + names[:start] if (each := earned(name, story))]
    given: list[Given] = []
    while pool and len(given) < AWARDS_A_GAME:
        honoured = {seat for each in given for seat in each.seats}
        given.append(min(pool, key=lambda each: bool(honoured & set(each.seats))))
        pool.remove(given[-1])
    spare = (each for name in CONSOLATIONS if (each := earned(name, story)))
    return [*given, *spare][:AWARDS_A_GAME]
