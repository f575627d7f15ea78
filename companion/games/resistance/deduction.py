"""Who could have been dealt a spy's card, going by the mission cards that the table has seen."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeVar

from companion.games.resistance.deal import role_cards
from companion.games.resistance.missions import playable
from companion.games.resistance.options import SPIES, Options
from companion.games.resistance.pieces import Card, Side
from companion.games.resistance.record import Proposal, proposals_in
from companion.script import Facts, Seat

SpySet = tuple[Seat, ...]
T = TypeVar("T")


class Member(NamedTuple):
    """All that matters of someone whose card is in a pile."""

    side: Side
    face_up: str
    switched: bool


class Hand(NamedTuple):
    """All that matters of a role card."""

    side: Side
    may_play: tuple[str, ...]


def possible_spies(
    players: int, options: Options, events: Iterable[Facts]
) -> Iterator[list[SpySet]]:
    """After each mission, every set of spies that could have brought about the piles so far."""
    possible = list(combinations(range(1, players + 1), SPIES[players]))
    for mission in (each for each in proposals_in(events, options) if each.result):
        hands, pile = hands_in(mission, players, options), tuple(sorted(mission.pile))
        possible = [spies for spies in possible if can_play(members(mission, spies), hands, pile)]
        yield possible


def members(mission: Proposal, spies: SpySet) -> tuple[Member, ...]:
    found = (
        Member(
            Side.SPIES if seat in spies else Side.RESISTANCE,
            mission.face_up.get(seat, ""),
            seat == mission.switched,
        )
        for seat in mission.team
        if seat != mission.thrown_away
    )
    return tuple(sorted(found))


def hands_in(mission: Proposal, players: int, options: Options) -> tuple[Hand, ...]:
    allowed = playable(players, options)
    found = (
        Hand(options.side_of(role), tuple(c for c in allowed if mission.acting[role] in allowed[c]))
        for role in role_cards(players, options)
    )
    return tuple(sorted(found))


@lru_cache(maxsize=512)
def can_play(team: tuple[Member, ...], hands: tuple[Hand, ...], pile: tuple[str, ...]) -> bool:
    """Whether each member can be given a role card of their side, and a card of the pile."""
    if not team:
        return True
    first = team[0]
    return any(
        can_play(team[1:], less(hand, hands), less(card, pile))
        for hand in set(hands)
        for card in set(pile)
        if hand.side is first.side
        and first.face_up in ("", card)
        and (Card(card).opposite if first.switched else card) in hand.may_play
    )


def less(one: T, these: tuple[T, ...]) -> tuple[T, ...]:
    at = these.index(one)
    return these[:at] + these[at + 1 :]
