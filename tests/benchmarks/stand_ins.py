"""How often stand-ins win, and how long one takes to decide."""

import argparse
import time
from random import Random

from companion.games.resistance import RESISTANCE
from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from tests.benchmarks.voices import conclude

LEAST_AGAINST_RANDOM = 0.7
LEAST_FOR_A_SIDE = 0.25
MOST_MILLISECONDS = 50
TEMPERAMENTS = list(RESISTANCE.stand_in.temperaments)
EVERY_CHARACTER = ["commander", "body_guard", "false_commander", "deep_cover", "blind_spy"]


def stand_in(scene, seat, dice):
    """Temperaments go round the table, and the deal decides which side has which."""
    return scene.suggest(seat, TEMPERAMENTS[seat % len(TEMPERAMENTS)], dice).answer


def with_crude_spies(scene, seat, dice):
    """Spies propose and vote at random, and always play Fail."""
    prompt = scene.prompt(seat)
    if scene.view(seat)["secrets"]["side"] != "spies":
        return stand_in(scene, seat, dice)
    if prompt.count:
        return dice.sample(prompt.options, prompt.count)
    return "fail" if prompt.name == "card" else dice.choice(prompt.options)


def played(players, seed, choose, **options):
    referee = Referee(Setup.read(RESISTANCE, players, {"roles": "dealt"} | options), Chance(seed))
    dice = Random(seed)
    while not (scene := referee.scene).outcome:
        for seat in filter(scene.prompt, range(1, players + 1)):
            referee.answer(seat, choose(scene, seat, dice))
    return scene.outcome


def loyal_wins(title, games, players, choose, **options):
    outcomes = [played(players, seed, choose, **options) for seed in range(games)]
    wins = sum(each.winner == "resistance" for each in outcomes)
    shot = sum(each.reason == "assassination" for each in outcomes)
    found = f", the Commander found in {shot / (wins + shot):.0%}" if shot else ""
    print(f"{title}, {players} players, {options}: the Resistance wins {wins / games:.1%}{found}")
    return wins / games


def slowest_decision(games):
    """In long games: four teams are rejected in every round."""
    seconds = []

    def dragging(scene, seat, dice):
        began = time.perf_counter()
        answer, board = stand_in(scene, seat, dice), scene.play.board
        seconds.append(time.perf_counter() - began)
        if scene.play.asking == "vote":
            return "approve" if board.rejections == 4 or seat % 2 else "reject"
        if scene.play.asking == "card":
            return "fail" if board.mission in (2, 3) else "success"
        return answer

    for seed in range(games):
        played(10, seed, dragging, votes="open", characters=EVERY_CHARACTER * (seed % 2))
    print(f"The slowest of {len(seconds)} decisions for ten: {max(seconds) * 1000:.0f} ms")
    return max(seconds) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for five; fewer for more players")
    games, met = parser.parse_args().games, True
    for votes in ("anonymous", "open"):
        share = loyal_wins("Crude spies", games, 5, with_crude_spies, votes=votes)
        met &= share >= LEAST_AGAINST_RANDOM
        for players, fewer in ((5, 1), (7, 4), (10, 10)):
            for characters in ([], ["commander"]):
                options = {"votes": votes, "characters": characters}
                share = loyal_wins("Stand-ins", games // fewer, players, stand_in, **options)
                met &= players > 5 or LEAST_FOR_A_SIDE <= share <= 1 - LEAST_FOR_A_SIDE
    conclude(slowest_decision(6) < MOST_MILLISECONDS and met)


if __name__ == "__main__":
    main()
