"""What each proposed team would say of the people at the table, if these were the spies.

A clue is a short phrase, such as "late: a spy leads, with no other spy". `weights` holds a number
for each. Seats are bits of a number here, since ten players have 210 sets of spies to try.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.games.resistance.board import MAX_REJECTIONS, MISSIONS_TO_WIN, fails_needed
from companion.games.resistance.pieces import Card
from companion.games.resistance.proposal import Proposal
from companion.messages import Seat

SMALL_TABLE = 6
OTHERS = "no other spy", "one other spy", "more spies"
SPIES_ABOARD = "no spy", "one spy", "two spies", "more spies"


def bits(seats: Iterable[Seat]) -> int:
    return sum(1 << seat for seat in seats)


class Placing(NamedTuple):
    """What one set of spies did in a turn. Sets with equal placings have the same clues."""

    leading: int
    aboard: int
    approving_aboard: int
    approving_at_home: int
    """These two leave out the leader."""


class Turn(NamedTuple):
    """All that the table saw of one proposal."""

    players: int
    leader: int
    team: int
    stage: str
    fifth: bool
    approvals: int | None
    approving: int | None
    """None unless the votes were shown."""
    fails: int | None
    """None unless a pile was turned that tells how spies like to play."""
    stakes: str
    viewer: int
    """Whoever is reading the table learns nothing from their own team or vote."""

    def placing(self, spies: int) -> Placing:
        approving = spies & (self.approving or 0) & ~(self.leader | self.viewer)
        return Placing(
            (spies & self.leader).bit_count(),
            (spies & self.team).bit_count(),
            (approving & self.team).bit_count(),
            (approving & ~self.team).bit_count(),
        )

    def clues(self, placing: Placing) -> Iterator[tuple[str, int]]:
        """The clues that a placing gives, each with the number of times that it was seen."""
        if self.leader != self.viewer:
            yield from self._of_the_team(placing)
        if self.approvals is not None and not self.fifth:
            yield from self._of_the_tally(placing, self.approvals)
            if self.approving is not None:
                yield from self._of_the_votes(placing, self.approving)
        if self.fails is not None and placing.aboard:
            yield from self._of_the_cards(placing, min(self.fails, placing.aboard))

    def _of_the_team(self, placing: Placing) -> Iterator[tuple[str, int]]:
        goes = bool(self.leader & self.team)
        leader = "a spy" if placing.leading else "a loyal player"
        others = OTHERS[min(placing.aboard - (placing.leading and goes), 2)]
        table = "small table" if self.players <= SMALL_TABLE else "large table"
        yield f"{self.stage}: {leader} picks {others}", 1
        yield f"{table}: {leader} picks {others}", 1
        if not goes:
            yield f"{leader} stays at home and picks {others}", 1

    def _of_the_tally(self, placing: Placing, approvals: int) -> Iterator[tuple[str, int]]:
        aboard = SPIES_ABOARD[min(placing.aboard, 2)]
        yield f"{self.stage}: a vote on {aboard}", 1
        yield (
            f"{self.stage}: a vote more than the team's size for {aboard}",
            (approvals - self.team.bit_count()),
        )
        if approvals == self.players:
            yield f"everyone approves {aboard}", 1
        if approvals > self.players / 2:
            yield f"a majority approves {aboard}", 1

    def _of_the_votes(self, placing: Placing, approving: int) -> Iterator[tuple[str, int]]:
        voters = bits(range(1, self.players + 1)) & ~(self.leader | self.viewer)
        for place, seats, spies in (
            ("aboard", voters & self.team, placing.approving_aboard),
            ("at home", voters & ~self.team, placing.approving_at_home),
        ):
            loyal = (approving & seats).bit_count() - spies
            team = "a spy" if placing.aboard else "a clean team"
            yield f"{self.stage}: a spy {place} approves {team}", spies
            yield f"{self.stage}: a loyal player {place} approves {team}", loyal
            passed = "passes" if approving.bit_count() > self.players / 2 else "falls"
            yield f"a spy {place} approves {team} that {passed}", spies
        if not approving & self.leader and self.leader != self.viewer and placing.leading:
            yield "a spy rejects their own team", 1

    def _of_the_cards(self, placing: Placing, fails: int) -> Iterator[tuple[str, int]]:
        played = ("no Fail", "one Fail", "more Fails")[min(fails, 2)]
        yield f"{self.stakes}: {played} from {SPIES_ABOARD[min(placing.aboard, 3)]}", 1
        if not fails and self.team.bit_count() == 2:
            yield "no Fail from a spy in a team of two", 1


def turns(players: int, proposals: Sequence[Proposal], viewer: Seat | None = None) -> list[Turn]:
    found: list[Turn] = []
    results: list[str] = []
    for each in proposals:
        # A switched or reversed pile does not show what the spies meant to play.
        plain = each.fails is not None and not (each.switched or each.slips or each.twists)
        found.append(
            Turn(
                players,
                bits([each.leader]),
                bits(each.team),
                ("first round", "second round", "later")[min(len(results), 2)],
                each.attempt == MAX_REJECTIONS,
                each.tally.approve if each.tally else None,
                None if each.approved_by is None else bits(each.approved_by),
                each.fails if plain and not each.thrown_away else None,
                stakes(results, fails_needed(players, each.mission)),
                bits([viewer] if viewer else []),
            )
        )
        results += [each.result] if each.result else []
    return found


def stakes(results: Sequence[str], needed: int) -> str:
    if needed > 1:
        return "two Fails needed"
    if MISSIONS_TO_WIN - 1 in map(results.count, Card):
        return "match point"
    return "mid-game" if results else "first mission"
