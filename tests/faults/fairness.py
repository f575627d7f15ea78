"""Deals and shuffles by the operating system's chance: python -m tests.faults.fairness [DRAWS]"""

import itertools
import math
import random
import re
import sys
from collections import Counter

from companion.games import DEFAULT_GAME
from companion.match.chance import Chance
from companion.match.referee import Referee
from companion.script.words import roll, shuffle
from tests.support.records import a_few_setups, any_answer, open_prompts, seats

LIMIT = 5.5
"""Standard deviations. Fair chance takes one count past it about once in 25 million."""


def bias(counts, cells):
    """How far the worst of some equally likely counts is from their mean, in deviations."""
    total, share = sum(counts[cell] for cell in cells), 1 / len(cells)
    deviation = math.sqrt(total * share * (1 - share))
    return max(abs(counts[cell] - total * share) for cell in cells) / deviation


def drawn(script, chance, turn=1):
    try:
        script.send(chance.draw(next(script), turn))
    except StopIteration as end:
        return end.value


def shuffle_bias(chances, size=5):
    """Whole orders, a card's place by when it was played, and one draw against the next."""
    orders, places, rolls = Counter(), Counter(), Counter()
    for at, chance in enumerate(chances):
        orders[tuple(drawn(shuffle("deck", range(size)), chance))] += 1
        cards = ["odd" if played == at % size else "plain" for played in range(size)]
        places[at % size, drawn(shuffle("cards", cards), chance).index("odd")] += 1
        rolls[tuple(drawn(roll("seat", size), chance, turn) - 1 for turn in (1, 2))] += 1
    pairs = list(itertools.product(range(size), repeat=2))
    every_order = list(itertools.permutations(range(size)))
    return max(bias(orders, every_order), bias(places, pairs), bias(rolls, pairs))


def hands(setup, chance, dice):
    """The words in each seat's first secrets; None if no shuffle has come before those."""
    referee = Referee(setup, chance)
    while referee.scene.outcome is None:
        secrets = {seat: referee.scene.view(seat)["secrets"] for seat in seats(referee)}
        if any(secrets.values()):
            if not any(isinstance(result, list) for result in chance.results.values()):
                return None
            return {seat: set(re.findall("[a-z_]+", str(held))) for seat, held in secrets.items()}
        seat, prompt = dice.choice([p for p in open_prompts(referee).items() if not p[1].answered])
        referee.answer(seat, any_answer(prompt, dice))
    return None


def dealing_setups():
    """For each game that deals from a shuffled deck, a small table at which it does."""
    found = {}
    for setup in (each for each in a_few_setups() if each.game.needs_screens(each.options)):
        if setup.game.name not in found and hands(setup, Chance(0), random.Random(0)):
            found[setup.game.name] = setup
    assert DEFAULT_GAME.name in found
    return list(found.values())


def deal_bias(setup, chances):
    counts, dice = Counter(), random.Random(0)
    for chance in chances:
        for seat, words in hands(setup, chance, dice).items():
            counts.update((word, seat) for word in words)
    table = range(1, setup.players + 1)
    words = {word for word, _ in counts}
    return max(bias(counts, [(word, seat) for seat in table]) for word in words)


def main(draws=100_000):
    found = {"shuffles and rolls": shuffle_bias(Chance() for _ in range(draws))}
    for setup in dealing_setups():
        found[f"deals of {setup.game.name}"] = deal_bias(setup, (Chance() for _ in range(draws)))
    for name, worst in found.items():
        print(f"{draws} {name}: the worst count is {worst:.1f} standard deviations out")
    assert max(found.values()) < LIMIT


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
