"""What is known for sure of the roles: by the whole table, or by one seat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from companion.games.resistance.board import Look, Secret
from companion.games.resistance.common_steps import SawAtNight
from companion.games.resistance.events import LookTaken, RoleDealt, Saw, TeamProposed
from companion.games.resistance.module import in_play, sides_shown
from companion.games.resistance.night import who_sees_whom
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import Card, Role, Side
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.record import acting_after, proposals_in
from companion.messages import Seat
from companion.script import Event

Narrowing = Iterator[tuple[Seat, set[Role]]]
"""Seats, each with the only role cards that it can have been dealt."""


@dataclass(frozen=True)
class Known:
    """All that one seat has been told."""

    seat: Seat
    confided: Sequence[Event] = field(repr=False)
    checked_in: Side | None = field(default=None, repr=False)

    @property
    def dealt(self) -> RoleDealt | None:
        return next((each for each in self.confided if isinstance(each, RoleDealt)), None)

    def looks(self, options: Options, events: Sequence[Event]) -> Iterator[tuple[int, str, Look]]:
        """Each look on its screen: how many events came before it, its kind, and what it showed."""
        seen = [each.looks[-1] for each in self.confided if isinstance(each, Saw)]
        taken = (
            (at, each.looking.what)
            for at, each in enumerate(events)
            if isinstance(each, LookTaken) and each.looking.looker == self.seat
            if options.roles is Roles.DEALT or each.looking.what == Secret.MISSION_CARD
        )
        return ((at, what, look) for (at, what), look in zip(taken, seen, strict=True))


def possible_roles(
    players: int, options: Options, events: Sequence[Event], known: Known | None
) -> Mapping[Seat, frozenset[Role]]:
    """The role cards that each seat can have been dealt, leaving the mission cards aside."""
    roles = dict.fromkeys(range(1, players + 1), frozenset(options.every_role))
    facts = list(shown_to_all(options, events))
    if known:
        facts += *from_the_night(players, options, known), *seen(players, options, events, known)
    for seat, only in facts:
        roles[seat] &= only
    return roles


def shown_to_all(options: Options, events: Sequence[Event]) -> Narrowing:
    """With box roles it is only somebody's word, and may be a slip."""
    for module in in_play(options) if options.roles is Roles.DEALT else ():
        for event in events:
            yield from ((seat, {role}) for seat, role in module.shows(event, options))


def from_the_night(players: int, options: Options, known: Known) -> Narrowing:
    if known.checked_in:
        yield known.seat, set(options.roles_on(known.checked_in))
    if not (dealt := known.dealt):
        return
    own = dealt.character or dealt.side
    yield known.seat, {own}
    for look in (x for each in known.confided if isinstance(each, SawAtNight) for x in each.looks):
        yield look.seat, {r for r in options.every_role if look.saw in sides_shown(r, options)}
    listed_under: dict[Role, set[str]] = {role: set() for role in options.every_role}
    for sight in who_sees_whom(players, options):
        for role in sight.seen if own in sight.looking else ():
            listed_under[role] |= {sight.shown_as, *["spies"] * sight.as_spies}
    for seat in set(range(1, players + 1)) - {known.seat}:
        keys = {key for key, seats in dealt.shown.items() if seat in seats}
        yield seat, {role for role in listed_under if listed_under[role] == keys}


def seen(players: int, options: Options, events: Sequence[Event], known: Known) -> Narrowing:
    kinds = {what: kind for module in in_play(options) for what, kind in module.looks.items()}
    for at, what, look in known.looks(options, events):
        acting = acting_after(events[:at], options)
        if what == Secret.SIDE:
            yield look.seat, {c for c in acting if look.saw in sides_shown(acting[c], options)}
        elif what in kinds and (shows := kinds[what].by_hand):
            yield look.seat, {c for c in acting if look.saw in shows(acting[c], players, options)}


def proposals_as_seen(
    options: Options, events: Sequence[Event], known: Known | None
) -> list[Proposal]:
    """A mission card that the seat has looked at is face up, as it was played."""
    proposals = proposals_in(events, options)
    for at, what, look in known.looks(options, events) if known else ():
        if what == Secret.MISSION_CARD:
            *earlier, then = proposals_in(events[:at], options)
            # Whoever switches a card looks at it first. Any later look finds it switched.
            switched = then.switched == look.seat and look.seat in cards_looked_at(events[:at])
            card = Card(look.saw).opposite if switched else look.saw
            proposals[len(earlier)].face_up[look.seat] = card
    return proposals


def cards_looked_at(events: Sequence[Event]) -> Iterator[Seat]:
    """The seats on the latest team whose mission cards have been looked at."""
    for event in takewhile(lambda each: not isinstance(each, TeamProposed), reversed(events)):
        if isinstance(event, LookTaken) and event.looking.what == Secret.MISSION_CARD:
            yield event.looking.target
