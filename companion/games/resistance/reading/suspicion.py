"""Each seat's chance of being a spy."""

from collections.abc import Sequence
from itertools import combinations

from companion.games.resistance.deduction import possible_spies
from companion.games.resistance.options import SPIES, Options
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.record import proposals_in
from companion.games.resistance.story import Story
from companion.script import Event


def shares(players: int, options: Options, proposals: Sequence[Proposal]) -> list[float]:
    seats = range(1, players + 1)
    every = list(combinations(seats, SPIES[players]))
    sets = [each for each in (every, *possible_spies(players, options, proposals)) if each][-1]
    return [sum(seat in spies for spies in sets) / len(sets) for seat in seats]


def suspicion(players: int, options: Options, events: Sequence[Event]) -> list[float]:
    return shares(players, options, proposals_in(events, options))


def suspicion_by_round(story: Story) -> list[list[float]]:
    """Before any mission, and then after each, from the public record."""
    ends = [0, *(at for at, each in enumerate(story.proposals, 1) if each.result)]
    return [shares(story.record.players, story.options, story.proposals[:end]) for end in ends]
