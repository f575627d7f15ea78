"""Weighs every set of spies: the cards say which are possible, and the clues which are likely."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import exp
from typing import Any

from companion.games.resistance.board import Board
from companion.games.resistance.deal import role_cards
from companion.games.resistance.deduction import (
    Deal,
    Pile,
    deals,
    left_over,
    pile_of,
    telling_characters,
)
from companion.games.resistance.events import Misdealt
from companion.games.resistance.options import SPIES, Options, Roles, Votes
from companion.games.resistance.pieces import Role, Side
from companion.games.resistance.proposal import Acting, Proposal
from companion.games.resistance.reading import weights
from companion.games.resistance.reading.clues import Placing, bits, turns
from companion.games.resistance.reading.knowledge import Known, possible_roles, proposals_as_seen
from companion.games.resistance.record import acting_after
from companion.games.resistance.story import Story, spies_among
from companion.messages import Seat
from companion.script import Event, Play

SLIP = 0.02
"""With box roles, the odds of each card that only a mistake would explain."""
DOUBT = 0.01
"""The share that is spread evenly over the possible sets, since only cards prove anything."""

Belief = dict[int, float]
"""Each possible set of spies, as `bits`, with its chance."""


def suspicion(
    players: int, options: Options, events: Sequence[Event], known: Known | None = None
) -> list[float]:
    """Each seat's chance of being a spy now, from the public events and what one seat knows."""
    return by_seat(players, belief(players, options, events, known))


def suspicion_in_play(
    play: Play[Board],
    seat: Seat | None,
    confided: Sequence[Event],
    answers: Mapping[str, Sequence[Any]],
) -> list[float]:
    misdeals = sum(isinstance(event, Misdealt) for event in play.events)
    side = next(iter(answers.get("side", ())[misdeals:]), None)
    known = Known(seat, confided, side) if seat else None
    return suspicion(play.board.players, play.board.options, play.events, known)


def suspicion_by_round(story: Story) -> list[list[float]]:
    """Each seat's chance of being a spy, before any mission and then after each.

    It uses no secret, except which cards were slips.
    """
    players, options, proposals = story.record.players, story.options, story.proposals
    anything = possible_roles(players, options, (), None)
    rounds = [(proposals[:at], p.acting) for at, p in enumerate(proposals, 1) if p.result]
    return [
        by_seat(players, weigh(players, options, so_far, acting, anything))
        for so_far, acting in [([], acting_after((), options)), *rounds]
    ]


def by_seat(players: int, sets: Belief) -> list[float]:
    """What is certain comes out as exactly 0 or 1."""
    whole = sum(sets.values())
    return [
        sum(chance for spies, chance in sets.items() if spies >> seat & 1) / whole
        for seat in range(1, players + 1)
    ]


def belief(
    players: int, options: Options, events: Sequence[Event], known: Known | None = None
) -> Belief:
    proposals = proposals_as_seen(options, events, known)
    roles = possible_roles(players, options, events, known)
    viewer = known.seat if known and (known.dealt or known.checked_in) else None
    return weigh(players, options, proposals, acting_after(events, options), roles, viewer)


def weigh(
    players: int,
    options: Options,
    proposals: Sequence[Proposal],
    now: Acting,
    roles: Mapping[Seat, frozenset[Role]],
    viewer: Seat | None = None,
) -> Belief:
    """The chance of each set of spies.

    Deals that need the same number of slips share a fixed part, so no clue outweighs a card.
    """
    actings = [*(each.acting for each in proposals), now]
    different = [acting for at, acting in enumerate(actings) if acting not in actings[:at]]
    found = possible_deals(players, options, proposals, different, roles)
    in_turn = [[bits(spies_among(deal, a, options)) for deal, _ in found] for a in different]
    *then, spies_now = (in_turn[different.index(acting)] for acting in actings)

    table = weights.OPEN if options.votes is Votes.OPEN else weights.ANONYMOUS
    scores = [0.0] * len(found)
    for turn, sets in zip(turns(players, proposals, viewer), then, strict=True):
        worth: dict[Placing, float] = {}
        for at, placing in enumerate(map(turn.placing, sets)):
            if placing not in worth:
                worth[placing] = sum(table.get(clue, 0) * n for clue, n in turn.clues(placing))
            scores[at] += worth[placing]

    by_slips = defaultdict(list)
    for (_, slips), spies, score in zip(found, spies_now, scores, strict=True):
        by_slips[slips].append((spies, exp(score)))
    chances: Belief = defaultdict(float)
    parts = sum(SLIP**slips for slips in by_slips)
    for slips, alike in by_slips.items():
        whole = sum(odds for _, odds in alike)
        for spies, odds in alike:
            share = (1 - DOUBT) * odds / whole + DOUBT / len(alike)
            chances[spies] += share * SLIP**slips / parts
    return chances


def possible_deals(
    players: int,
    options: Options,
    proposals: Sequence[Proposal],
    actings: Sequence[Acting],
    roles: Mapping[Seat, frozenset[Role]],
) -> list[tuple[Deal, int]]:
    """Each way to deal the sides, and any characters who change sides, with the slips it needs."""
    shown = list(cards_shown(proposals))
    piles = [pile_of(each, players, options) for each in shown]
    cards = role_cards(players, options)
    moving = [(c, options.side_of(c)) for c in cards if any(a[c] != c for a in actings)]
    telling = [each for each in telling_characters(players, options, piles) if each not in moving]
    others = Counter(cards) - Counter(role for role, _ in moving + telling)
    unplaced = {s: tuple(c for c in others.elements() if options.side_of(c) is s) for s in Side}

    nothing_known = all(held.issuperset(cards) for held in roles.values())

    def allowed(deal: Deal) -> bool:
        if nothing_known:
            return True
        if any(role not in roles[seat] for seat, role in deal.items() if role not in unplaced):
            return False
        return not any(
            left_over(tuple(roles[seat] for seat in deal if deal[seat] == side), left)
            for side, left in unplaced.items()
        )

    # A check-in keeps out the other side's cards, but not while anyone has changed sides.
    checked = [
        by_sides(pile, options)
        for each, pile in zip(shown, piles, strict=True)
        if options.checks_in and all(card == role for card, role in each.acting.items())
    ]
    found = []
    for spies in combinations(roles, SPIES[players]):
        sides: Deal = {seat: Side.SPIES if seat in spies else Side.RESISTANCE for seat in roles}
        ruled_out = sum(pile.unexplained(sides) for pile in checked)
        for deal in deals(sides, moving):
            slips = fewest_slips(filter(allowed, deals(deal, telling)), piles)
            if slips is not None:
                found.append((slips if options.roles is Roles.DEALT else ruled_out, deal, slips))
    fewest = min(impossible for impossible, _, _ in found)
    return [(deal, slips) for impossible, deal, slips in found if impossible == fewest]


def fewest_slips(whole_deals: Iterable[Deal], piles: Sequence[Pile]) -> int | None:
    """The fewest slips that any of these deals needs, or None if there is no deal."""
    needed = []
    for deal in whole_deals:
        needed.append(sum(pile.unexplained(deal) for pile in piles))
        if needed[-1] == 0:
            break
    return min(needed, default=None)


def cards_shown(proposals: Sequence[Proposal]) -> Iterator[Proposal]:
    """Each mission, and as a mission of its own each face-up card that is in no pile."""
    for each in proposals:
        if each.result:
            yield each
        for seat, card in each.face_up.items():
            if (seat == each.thrown_away or not each.result) and seat not in each.slips:
                yield replace(each, team=(seat,), pile=(card,), switched=None, thrown_away=None)


def by_sides(pile: Pile, options: Options) -> Pile:
    """The same cards, where anyone could play whatever a character of their side could."""
    hands: dict[Seat, dict[Role, frozenset[str]]] = {
        seat: {s: frozenset().union(*(own[role] for role in options.roles_on(s))) for s in Side}
        for seat, own in pile.hands.items()
    }
    return Pile(pile.cards, hands)
