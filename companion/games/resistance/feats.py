"""One true line for each player, and the best reader and the best liar.

A line is a few words, since seven must be said in half a minute. None names another player, whose
card may still be face down.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum, auto

from msgspec import Struct

from companion.games.resistance.pieces import Card, Side
from companion.games.resistance.story import Story, completed, sabotaged
from companion.messages import Message, Seat, msg, plural

MOST_HONOURED = 2
"""Of each kind. With more in a tie, nobody stood out."""
AFTER_A_TITLE = 20
"""Letters of English. A character's title takes time to say, so a shorter line follows it."""


class Honour(StrEnum):
    READER = auto()
    LIAR = auto()


HONOURS = {Honour.READER: msg("Best reader"), Honour.LIAR: msg("Best liar")}


class Feat(Struct, frozen=True):
    """What is said of one player."""

    name: str
    number: int = 1
    """A count, or a mission."""
    wording: int = 0
    honour: Honour | None = None

    @property
    def line(self) -> Message:
        wordings = LINES[self.name](self.number)
        return wordings[self.wording % len(wordings)]


LINES: dict[str, Callable[[int], list[Message]]] = {
    "found_all": lambda n: [msg("Found every spy."), msg("Saw through them all.")],
    "found_some": lambda n: [
        plural("Spotted {count:words} spy.", "Spotted {count:words} spies.", n)
    ],
    "found_none": lambda n: [msg("Blamed only the innocent."), msg("Owes an apology.")],
    "scapegoat": lambda n: [msg("Took the blame."), msg("Was wrongly suspected.")],
    "right_votes": lambda n: [
        plural("Called {count:words} vote right.", "Called {count:words} votes right.", n),
        plural("Read {count:words} team right.", "Read {count:words} teams right.", n),
    ],
    "surrounded": lambda n: [msg("Alone among spies.")],
    "betrayed": lambda n: [
        plural("Survived {count:words} betrayal.", "Survived {count:words} betrayals.", n)
    ],
    "good_judge": lambda n: [msg("Never picked a spy."), msg("Chose only friends.")],
    "recruiter": lambda n: [
        plural("Hired {count:words} spy.", "Hired {count:words} spies.", n)
        if n > 1
        else msg("Gave a spy a job."),
        msg("Trusted the wrong sort."),
    ],
    "bad_company": lambda n: [msg("Kept bad company."), msg("Travelled with a traitor.")],
    "wasted": lambda n: [msg("Honest, and left at home."), msg("A wasted talent.")],
    "fooled": lambda n: [plural("Fooled {count:words} of you.", "Fooled {count:words} of you.", n)],
    "barefaced": lambda n: [msg("Kept a straight face.")],
    "unsuspected": lambda n: [msg("Above suspicion.")],
    "transparent": lambda n: [msg("Fooled nobody.")],
    "asked_back": lambda n: [msg("Struck, and was asked back.")],
    "patient": lambda n: [msg("Waited, then struck.")],
    "wrecker": lambda n: [plural("Sank {count:words} mission.", "Sank {count:words} missions.", n)],
    "sleeper": lambda n: [msg("Behaved perfectly."), msg("Never lifted a finger.")],
    "shut_out": lambda n: [msg("Never got the chance."), msg("Plotted from home.")],
    "in_vain": lambda n: [msg("Struck, to no avail.")],
    "sank": lambda n: [msg("Sank mission {number:words}.", number=n)],
    "lone_voice": lambda n: [msg("Defied the whole table.")],
    "second_thoughts": lambda n: [msg("Chose a team, then said no.")],
    "agreeable": lambda n: [msg("Never said no.")],
    "ever_present": lambda n: [msg("Went on every mission."), msg("Never had a day off.")],
    "spotless": lambda n: [msg("Never lost a mission."), msg("A spotless record.")],
    "overruled": lambda n: [msg("Led. Few followed.")],
    "unasked": lambda n: [msg("Was never even asked."), msg("Is still waiting for a call.")],
    "unsent": lambda n: [msg("Packed, but never left.")],
    "delivered": lambda n: [msg("Delivered mission {number:words}.", number=n)],
    "mixed": lambda n: [msg("Went along for the ride.")],
    "empty_handed": lambda n: [msg("Came home with bad news.")],
}

RARE, TELLING, PLAIN = range(3)
Candidates = Iterator[tuple[int, str, int]]
"""How well worth saying it is, its name, and its number: nothing where it is not true."""


def of_the_loyal(story: Story, seat: Seat) -> Candidates:
    marks, led, went = story.marks(seat), story.led(seat), story.went(seat)
    found, lost = len(marks & story.spies), len(sabotaged(went))
    hired = {spy for each in led for spy in story.spies_on(each)}
    right, wrong = votes_called(story, seat)
    yield RARE, "found_all", marks == story.spies
    yield RARE, "found_some", found * (marks != story.spies and 2 * found >= len(marks))
    yield RARE, "found_none", bool(marks) and not found
    yield RARE, "scapegoat", len(story.accusers(seat)) > 1
    yield RARE, "surrounded", any(1 < len(story.spies_on(m)) == len(m.team) - 1 for m in went)
    yield TELLING, "right_votes", right * (right > wrong + 1)
    yield TELLING, "betrayed", lost * (lost > 1)
    yield TELLING, "good_judge", bool(led) and not hired
    yield TELLING, "recruiter", len(hired)
    yield TELLING, "wasted", bool(story.missions) and not went
    yield PLAIN, "bad_company", any(map(story.spies_on, went))


def of_a_spy(story: Story, seat: Seat) -> Candidates:
    went, sank, dupes = story.went(seat), story.sank(seat), len(story.dupes(seat))
    markers, accusers = sum(bool(story.marks(s)) for s in story.loyal), len(story.accusers(seat))
    behaved = [each.played_by(seat) == Card.SUCCESS for each in went]
    yield RARE, "unsuspected", markers > 1 and not accusers
    yield RARE, "transparent", accusers > 1 and not dupes
    yield RARE, "wrecker", len(sank) * (len(sank) > 1)
    yield TELLING, "asked_back", bool(story.asked_back(seat))
    yield TELLING, "patient", bool(sank) and behaved[0]
    yield TELLING, "sleeper", bool(went) and all(behaved)
    yield TELLING, "shut_out", bool(story.missions) and not went
    yield TELLING, "fooled", dupes * (dupes > 1)
    yield TELLING, "in_vain", not sank and any(seat in each.saboteurs for each in completed(went))
    yield TELLING, "sank", sank[0].mission if len(sank) == 1 else 0


def of_anyone(story: Story, seat: Seat) -> Candidates:
    """Feats that either side can earn. One of the last five is true of every player."""
    went, led, ballots = story.went(seat), story.led(seat), story.open_ballots(seat)
    won, picked = story.helped(seat), any(seat in each.team for each in story.proposals)
    alike = [(p.tally.approve if yes else p.tally.reject) for p, yes in ballots if p.tally]
    yield (
        TELLING,
        "lone_voice",
        any(n == 1 and p.leader != seat for n, (p, _) in zip(alike, ballots, strict=True)),
    )
    yield TELLING, "second_thoughts", any(p.leader == seat and not yes for p, yes in ballots)
    yield TELLING, "agreeable", len(ballots) > 3 and all(yes for _, yes in ballots)
    yield TELLING, "ever_present", len(went) == len(story.missions) > 2
    yield TELLING if seat in story.loyal else PLAIN, "spotless", len(won) == len(went) > 1
    yield PLAIN, "overruled", bool(led) and not any(each.approved for each in led)
    yield PLAIN, "unasked", not picked
    yield PLAIN, "unsent", picked and not went
    yield PLAIN, "delivered", won[-1].mission if won else 0
    yield PLAIN, "empty_handed", bool(went) and not completed(went)
    yield PLAIN, "mixed", bool(completed(went)) and not won


def true_of(story: Story, seat: Seat) -> list[tuple[int, str, int]]:
    of_its_side = of_a_spy if seat in story.spies else of_the_loyal
    own = () if story.changed_sides(seat) else of_its_side(story, seat)
    return [(rank, name, int(n)) for rank, name, n in (*own, *of_anyone(story, seat)) if n]


def votes_called(story: Story, seat: Seat) -> tuple[int, int]:
    """How many of a seat's open votes were right, and how many wrong."""
    calls = [right for _, right in story.calls(seat, story.open_ballots(seat))]
    return sum(calls), len(calls) - sum(calls)


Merit = tuple[tuple[int, ...], str, int]
"""What it is ranked by, and the line and number that say why."""


def readers(story: Story) -> Iterator[tuple[Seat, Merit]]:
    """Ranks the loyal by their marks or, if they made none, by their open votes or their teams."""
    for seat in sorted(story.loyal - story.seers):
        marks, (right, wrong) = story.marks(seat), votes_called(story, seat)
        found, teams = len(marks & story.spies), [not story.spies_on(p) for p in story.led(seat)]
        rank = 2 * found - len(marks), right - wrong, 2 * sum(teams) - len(teams)
        if marks == story.spies:
            yield seat, (rank, "found_all", 1)
        elif rank[0] > 0:
            yield seat, (rank, "found_some", found)
        elif not marks and rank[1] > 1:
            yield seat, (rank, "right_votes", right)
        elif not marks and len(teams) > 1 and all(teams):
            yield seat, (rank, "good_judge", 1)


def liars(story: Story) -> Iterator[tuple[Seat, Merit]]:
    for seat in sorted(story.spies):
        dupes, lies = len(story.dupes(seat)), story.lies(seat)
        if dupes > 1 or (lies and dupes >= max(1, len(story.accusers(seat)))):
            rank = dupes, lies, len(story.sank(seat)), len(story.invitations(seat))
            yield seat, (rank, "fooled" if dupes > 1 else "barefaced", dupes)


def best(merits: Mapping[Seat, Merit], among: int) -> dict[Seat, Merit]:
    """Who gets an honour. Those level on the first figure share it.

    The other figures break the tie only if too many are level.
    """
    top = max((rank for rank, *_ in merits.values()), default=(0,))
    for figures in (1, len(top)) if top[0] else (len(top),):
        tied = {s: merit for s, merit in merits.items() if merit[0][:figures] == top[:figures]}
        if len(tied) <= min(MOST_HONOURED, among - 1):
            return tied
    return {}


def feats_of(story: Story) -> dict[Seat, Feat]:
    """One feat for each seat, with as few repeats as possible.

    Ties are broken by a number taken from the teams, so that games differ.
    """
    variety = sum(sum(each.team) for each in story.proposals)
    feats = {
        seat: Feat(name, number, nth, honour)
        for honour, merits, side in (
            (Honour.READER, readers(story), story.loyal),
            (Honour.LIAR, liars(story), story.spies),
        )
        for nth, (seat, (_, name, number)) in enumerate(best(dict(merits), len(side)).items())
    }
    used = Counter(feat.name for feat in feats.values())
    choices = {seat: true_of(story, seat) for seat in story.roles if seat not in feats}
    for seat in sorted(choices, key=lambda seat: len(choices[seat])):
        turn = (variety + seat) % len(choices[seat])
        in_turn = choices[seat][turn:] + choices[seat][:turn]
        ranked = [
            (
                -1 if name == "found_all" else used[name],
                rank,
                Feat(name, number, variety + used[name] + other),
            )
            for rank, name, number in in_turn
            for other in (0, 1)
        ]
        titled = story.roles[seat] not in tuple(Side)
        *_, feats[seat] = min(
            ranked, key=lambda e: (e[0], titled and len(str(e[2].line)) > AFTER_A_TITLE, e[1])
        )
        used[feats[seat].name] += 1
    return feats
