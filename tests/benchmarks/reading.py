"""Fits the model that reads the table to recorded games, and scores it on games it has not seen.

python -m tests.benchmarks.reading GAMES.jsonl [--write]
"""

import argparse
import json
from collections import defaultdict
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.games.resistance import reading
from companion.games.resistance.board import Tally
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.reading.clues import bits, turns
from tests.benchmarks.voices import conclude

TARGETS = {"anonymous": 0.182, "open": 0.175}
FOLDS = 5
SHRINKING = 3.0
"""How hard each weight is pulled towards nothing."""
KEPT_BACK = 3
"""One game in this many was not looked at while the clues and the shrinking were chosen."""
HEADER = '''"""How much each clue adds to the log-odds of a set of spies.

Written by `python -m tests.benchmarks.reading GAMES --write`, from games that people played on
avalongame.online, as published in the WhoaWhoa/avalonlogs repository.
"""
'''


def proposals_of(game, votes):
    found = []
    for mission, played in enumerate(game["rounds"], 1):
        for attempt, each in enumerate(played["proposals"], 1):
            yes = tuple(each["approve"])
            tally = Tally(len(yes), game["players"] - len(yes), yes if votes == "open" else None)
            found.append(Proposal(mission, each["leader"], tuple(each["team"]), attempt, {}, tally))
        if played["result"]:
            found[-1].result, found[-1].fails = played["result"], len(played["fails"])
    return found


class Position(NamedTuple):
    """A game after one of its missions."""

    game: int
    sets: list[int]
    """Of spies, as far as the Fails allow."""
    truth: int
    """The place of the real one among them."""
    counts: np.ndarray
    """For each set, how often each clue has been seen."""


def positions_in(games, votes):
    """The clues, and the positions of every game in order."""
    columns, found = defaultdict(lambda: len(columns)), []
    for number, game in enumerate(games):
        seats, proposals = range(1, game["players"] + 1), proposals_of(game, votes)
        sets = [bits(spies) for spies in combinations(seats, len(game["spies"]))]
        counts = np.zeros((len(sets), 256), np.float32)
        for proposal, turn in zip(proposals, turns(game["players"], proposals), strict=True):
            placings = defaultdict(lambda: len(placings))  # noqa: B023
            places = [placings[turn.placing(spies)] for spies in sets]
            rows = np.zeros((len(placings), counts.shape[1]), np.float32)
            for row, placing in zip(rows, placings, strict=True):
                for clue, times in turn.clues(placing):
                    row[columns[clue]] += times
            counts = counts + rows[places]
            if proposal.result:
                fit = [(spies & turn.team).bit_count() >= proposal.fails for spies in sets]
                sets, counts = [s for s, ok in zip(sets, fit, strict=True) if ok], counts[fit]
                found.append(Position(number, sets, sets.index(bits(game["spies"])), counts))
    return list(columns), [p._replace(counts=p.counts[:, : len(columns)]) for p in found]


def slopes(positions, weights):
    """The gradient and the curvature of the loss: minus the log of the real spies' chance."""
    counts = np.concatenate([each.counts for each in positions])
    sizes = np.array([len(each.sets) for each in positions])
    starts = np.cumsum(sizes) - sizes
    scores = counts @ weights.astype(np.float32)
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    weighed = counts * (odds / np.repeat(np.add.reduceat(odds, starts), sizes))[:, None]
    expected = np.add.reduceat(weighed, starts)
    seen = counts[starts + [each.truth for each in positions]]
    gradient = (expected - seen).sum(0, dtype=float) + SHRINKING * weights
    curvature = weighed.T @ counts - expected.T @ expected + SHRINKING * np.eye(len(weights))
    return gradient, curvature


def newton_step(positions, weights):
    """The loss has one lowest point, and this step is zero only there."""
    gradient, curvature = slopes(positions, weights)
    return -np.linalg.solve(curvature, gradient)


def fit(positions):
    weights = np.zeros(positions[0].counts.shape[1])
    while (longest := abs(step := newton_step(positions, weights)).max()) > 1e-3:
        weights += step / max(1, longest)
    return weights


def chances_of(position, weights):
    odds = np.exp(position.counts @ weights)
    return odds / odds.sum()


def score(game, sets, chances):
    """Each seat's chance, then the Brier score, the likeliest set right, and a clean team."""
    seats, spies = range(1, game["players"] + 1), bits(game["spies"])
    sets = np.array(sets)
    each = np.array([chances[sets & bits([seat]) > 0].sum() for seat in seats])
    truth = np.array([seat in game["spies"] for seat in seats])
    first = game["rounds"][-1]["proposals"][0]
    leader, clean, human = first["leader"], np.nan, np.nan
    if leader not in (*game["spies"], *game["characters"].values()):
        teams = [bits(team) for team in combinations(seats, len(first["team"])) if leader in team]
        teams = np.array(teams)
        clean = best_of(teams & spies == 0, (teams[:, None] & sets == 0) @ chances)
        human = not bits(first["team"]) & spies
    figures = ((each - truth) ** 2).mean(), best_of(sets == spies, chances), clean, human
    return list(zip(each, truth, strict=True)), figures


def best_of(right, chances):
    """Ties share the credit."""
    return right[chances > chances.max() - 1e-9].mean()


def before_the_last_round(games, positions):
    by_game = defaultdict(list)
    for each in positions:
        by_game[each.game].append(each)
    return [own[at] for n, own in by_game.items() if (at := len(games[n]["rounds"]) - 2) >= 0]


def report(title, scored):
    figures = np.array([each for _, each in scored], float)
    means = np.nanmean(figures, 0)
    errors = np.nanstd(figures, 0) / np.sqrt((~np.isnan(figures)).sum(0))
    names = "likeliest set", "clean team", "the real leader's"
    shares = (
        f"{n} {m:.1%} ± {e:.1%}" for n, m, e in zip(names, means[1:], errors[1:], strict=True)
    )
    print(f"{title} ({len(scored)}): Brier {means[0]:.4f} ± {errors[0]:.4f},", ", ".join(shares))
    return means[0]


def calibration(scored):
    said, truth = np.array([pair for pairs, _ in scored for pair in pairs]).T
    for fifth in range(5):
        these = np.minimum(said * 5, 4).astype(int) == fifth
        print(
            f"  {these.sum()} seats: said {said[these].mean():.1%}, {truth[these].mean():.1%} spies"
        )


def evaluate(games, votes, positions):
    last = before_the_last_round(games, positions)

    def scored(tried, weights):
        return [score(games[p.game], p.sets, chances_of(p, weights)) for p in tried]

    @cache
    def fitted_without(fold, folds):
        return fit([each for each in positions if each.game % folds != fold])

    def unseen(fold, folds, tried=last):
        return scored((p for p in tried if p.game % folds == fold), fitted_without(fold, folds))

    report("Only what the Fails prove", scored(last, np.zeros(last[0].counts.shape[1])))
    report(f"{votes} votes, the games kept back", unseen(0, KEPT_BACK))
    crossed = [each for fold in range(FOLDS) for each in unseen(fold, FOLDS)]
    brier = report(f"{votes} votes, cross-validated", crossed)
    calibration(crossed)
    print("After every mission:")
    calibration([each for fold in range(FOLDS) for each in unseen(fold, FOLDS, positions)])
    return brier < TARGETS[votes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--write", action="store_true", help="fit all the games, and ship that")
    options = parser.parse_args()
    games = [json.loads(line) for line in options.games.read_text().splitlines()]
    text, met = HEADER, True
    for votes in TARGETS:
        clues, positions = positions_in(games, votes)
        if options.write:
            rows = sorted(zip(clues, fit(positions), strict=True))
            lines = "".join(f'    "{clue}": {round(weight, 2) + 0.0},\n' for clue, weight in rows)
            text += f"\n{votes.upper()} = {{\n{lines}}}\n"
        else:
            met &= evaluate(games, votes, positions)
    if options.write:
        Path(reading.__file__).with_name("weights.py").write_text(text)
    else:
        conclude(met)


if __name__ == "__main__":
    main()
