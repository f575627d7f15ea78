"""A finished game whose roles are known, as questions about each of its players.

It holds no anonymous vote. A player's own are passed in, for their own card alone.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property

from companion.games.resistance.board import MAX_REJECTIONS
from companion.games.resistance.claims import Judged, judged
from companion.games.resistance.night import who_sees_whom
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.games.resistance.proposal import Acting, Proposal
from companion.games.resistance.record import acting_after, proposals_with_slips
from companion.messages import Seat
from companion.script import Record

Ballots = list[tuple[Proposal, bool]]
"""Teams that one player voted on, and whether they approved."""


def spies_among(roles: Mapping[Seat, Role], acting: Acting, options: Options) -> frozenset[Seat]:
    return frozenset(seat for seat in roles if options.side_of(acting[roles[seat]]) is Side.SPIES)


def sabotaged(missions: Iterable[Proposal]) -> list[Proposal]:
    return [each for each in missions if each.result == Card.FAIL]


def completed(missions: Iterable[Proposal]) -> list[Proposal]:
    return [each for each in missions if each.result == Card.SUCCESS]


class Story:
    def __init__(self, record: Record, options: Options, roles: Mapping[Seat, Role]) -> None:
        self.record, self.options, self.roles = record, options, roles
        self.proposals = proposals_with_slips(record, options, roles)
        self.missions = [each for each in self.proposals if each.result]
        self.spies = spies_among(roles, acting_after(record.events, options), options)
        """At the end."""
        self.loyal = frozenset(roles) - self.spies
        self._spies_at = {id(p): spies_among(roles, p.acting, options) for p in self.proposals}

    @cached_property
    def claims(self) -> list[Judged]:
        return judged(self.record, self.options, self.roles)

    @cached_property
    def seers(self) -> set[Seat]:
        """Those who were shown spies at night, and so had no need to work them out."""
        sights = who_sees_whom(self.record.players, self.options)
        seeing = {role for sight in sights if Side.SPIES in sight.seen for role in sight.looking}
        return {seat for seat, role in self.roles.items() if role in seeing}

    def shown_to(self, seat: Seat) -> set[Seat]:
        """The spies whom a loyal player saw at night."""
        sights = who_sees_whom(self.record.players, self.options) if seat in self.seers else ()
        seen = {role for each in sights if self.roles[seat] in each.looking for role in each.seen}
        return {other for other, role in self.roles.items() if role in seen}

    def spies_at(self, proposal: Proposal) -> frozenset[Seat]:
        return self._spies_at[id(proposal)]

    def spies_on(self, proposal: Proposal) -> frozenset[Seat]:
        return self.spies_at(proposal).intersection(proposal.team)

    def changed_sides(self, seat: Seat) -> bool:
        return any((seat in then) != (seat in self.spies) for then in self._spies_at.values())

    def marks(self, seat: Seat) -> frozenset[Seat]:
        return self.record.suspects.get(seat, frozenset())

    def accusers(self, seat: Seat) -> set[Seat]:
        """The loyal players who had marked it."""
        return {other for other in self.loyal if seat in self.marks(other)}

    def led(self, seat: Seat) -> list[Proposal]:
        return [each for each in self.proposals if each.leader == seat]

    def went(self, seat: Seat) -> list[Proposal]:
        return [each for each in self.missions if seat in each.team]

    def sank(self, seat: Seat) -> list[Proposal]:
        return [each for each in sabotaged(self.missions) if seat in each.saboteurs]

    def helped(self, seat: Seat) -> list[Proposal]:
        """The completed missions on which this seat played a Success."""
        return [m for m in completed(self.went(seat)) if m.played_by(seat) == Card.SUCCESS]

    def invitations(self, seat: Seat) -> list[Proposal]:
        """The teams for which a loyal leader picked it."""
        return [p for p in self.proposals if seat in p.team and p.leader not in self.spies_at(p)]

    def asked_back(self, seat: Seat) -> int:
        """How often a loyal leader picked it after its first sabotage."""
        places = {id(each): at for at, each in enumerate(self.proposals)}
        first = min((places[id(each)] for each in self.sank(seat)), default=len(places))
        return sum(places[id(each)] > first for each in self.invitations(seat))

    def lies(self, seat: Seat) -> int:
        return sum(each.seat == seat and each.true is False for each in self.claims)

    def open_ballots(self, seat: Seat) -> Ballots:
        return [(p, seat in p.approved_by) for p in self.proposals if p.approved_by is not None]

    def calls(self, seat: Seat, ballots: Ballots) -> list[tuple[Proposal, bool]]:
        """Each vote cast while loyal, and whether it was right: against a spy, and for the rest.

        A round's fifth team is left out, since the loyal cannot afford to reject it.
        """
        return [
            (each, approved != bool(self.spies_on(each)))
            for each, approved in ballots
            if each.attempt < MAX_REJECTIONS and seat not in self.spies_at(each)
        ]

    def fooled_by(self, seat: Seat) -> frozenset[Seat]:
        """The spies whom it did not mark. With no marks: those whom it picked for a team, or
        openly voted onto a mission that they sabotaged. Never one whom it was shown.

        Anonymous votes are left out even on its own card, which must agree with the unmasking.
        """
        unseen = self.spies - self.shown_to(seat)
        if marks := self.marks(seat):
            return unseen - marks
        picked = [self.spies_on(p) for p in self.led(seat) if seat not in self.spies_at(p)]
        backed = sabotaged(p for p, approved in self.open_ballots(seat) if approved)
        struck = [each.saboteurs for each in backed if seat not in self.spies_at(each)]
        return unseen & frozenset().union(*picked, *struck)

    def dupes(self, spy: Seat) -> list[Seat]:
        """The loyal players whom it fooled."""
        return [seat for seat, spies in self._each_fooled_by.items() if spy in spies]

    @cached_property
    def _each_fooled_by(self) -> dict[Seat, frozenset[Seat]]:
        return {seat: self.fooled_by(seat) for seat in sorted(self.loyal)}
