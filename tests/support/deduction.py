"""The sets of spies that the mission cards allow, with no weights."""

from itertools import combinations

from companion.games.resistance.deduction import deals, pile_of, telling_characters
from companion.games.resistance.options import SPIES
from companion.games.resistance.pieces import Side


def possible_spies(players, options, proposals):
    """After each mission, every set of spies for which one deal explains all the piles so far."""
    seats = range(1, players + 1)
    piles = [pile_of(each, players, options) for each in proposals if each.result]
    characters = telling_characters(players, options, piles)
    possible = list(combinations(seats, SPIES[players]))

    def explained(spies, piles):
        sides = {seat: Side.SPIES if seat in spies else Side.RESISTANCE for seat in seats}
        return not all(any(p.unexplained(deal) for p in piles) for deal in deals(sides, characters))

    for played in range(len(piles)):
        possible = [spies for spies in possible if explained(spies, piles[played::-1])]
        yield possible
