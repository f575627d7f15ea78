"""Who could have been dealt a spy's card, going by the mission cards that the table has seen."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.games.resistance.deal import role_cards
from companion.games.resistance.missions import playable
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.games.resistance.proposal import Proposal
from companion.messages import Seat

SpySet = tuple[Seat, ...]
Deal = dict[Seat, Role]
Hand = frozenset[str]
"""What one player could have put in a pile."""


class Pile(NamedTuple):
    """One mission's cards, less any slips."""

    cards: tuple[str, ...]
    hands: dict[Seat, dict[Role, Hand]]
    """For each player whose card is among them, under each role that they might hold."""

    def unexplained(self, deal: Deal) -> int:
        """How many of the cards would have to be slips."""
        hands = tuple([hands[deal[seat]] for seat, hands in self.hands.items()])
        return left_over(hands, self.cards)


def telling_characters(
    players: int, options: Options, piles: list[Pile]
) -> list[tuple[Role, Side]]:
    """The characters whose choice of mission cards differs from that of their side's plain card."""
    return [
        (role, options.side_of(role))
        for role in role_cards(players, options)
        if any(h[role] != h[options.side_of(role)] for pile in piles for h in pile.hands.values())
    ]


def deals(deal: Deal, characters: list[tuple[Role, Side]]) -> Iterator[Deal]:
    """Every way to put these characters in place of plain cards of their sides."""
    if not characters:
        yield deal
        return
    role, side = characters[0]
    for seat in (seat for seat in deal if deal[seat] == side):
        yield from deals(deal | {seat: role}, characters[1:])


def pile_of(mission: Proposal, players: int, options: Options) -> Pile:
    allowed = playable(players, options)

    def in_the_pile(seat: Seat, card: str) -> str:
        return Card(card).opposite if seat == mission.switched else card

    def hand(seat: Seat, role: Role) -> Hand:
        cards = [mission.face_up[seat]] if seat in mission.face_up else allowed
        return frozenset(
            in_the_pile(seat, c) for c in cards if mission.may_play(seat, role, c, allowed)
        )

    team = [seat for seat in mission.team if seat != mission.thrown_away]
    slips = Counter(
        in_the_pile(seat, mission.played_by(seat)) for seat in team if seat in mission.slips
    )
    return Pile(
        tuple(sorted((Counter(mission.pile) - slips).elements())),
        {
            seat: {role: hand(seat, role) for role in options.every_role}
            for seat in team
            if seat not in mission.slips
        },
    )


@lru_cache(maxsize=512)
def left_over(hands: tuple[Hand, ...], cards: tuple[str, ...]) -> int:
    """The fewest players left without a card, if each takes one that their role may play."""
    if not hands:
        return 0
    taking = [left_over(hands[1:], less(card, cards)) for card in hands[0] & {*cards}]
    return min([*taking, 1 + left_over(hands[1:], cards)])


def less(one: str, these: tuple[str, ...]) -> tuple[str, ...]:
    at = these.index(one)
    return these[:at] + these[at + 1 :]
