"""The numbers that ship are the ones that the script fits, and are used as it uses them."""

import numpy as np
import pytest

from companion.games.resistance import RULEBOOK
from companion.games.resistance.reading import weights
from companion.games.resistance.reading.suspicion import DOUBT, belief
from tests.benchmarks import reading
from tests.support.recorded_games import played, recorded_games


@pytest.mark.parametrize("votes", ["anonymous", "open"])
@pytest.mark.slow
def test_the_shipped_weights_are_the_fit_of_the_recorded_games(votes):
    games, table = recorded_games(), getattr(weights, votes.upper())
    clues, positions = reading.positions_in(games, votes)
    assert sorted(clues) == list(table)
    shipped = np.array([table[clue] for clue in clues])
    assert abs(reading.newton_step(positions, shipped)).max() < 0.01

    for number, position in {each.game: each for each in positions[:40]}.items():
        if number == positions[39].game or not games[number]["rounds"][-1]["result"]:
            continue
        referee = played(games[number], votes)
        options = RULEBOOK.options(referee.setup.options)
        in_play = belief(referee.setup.players, options, referee.scene.play.events)
        scripted = dict(zip(position.sets, reading.chances_of(position, shipped), strict=True))
        assert in_play == pytest.approx(scripted, abs=DOUBT)
