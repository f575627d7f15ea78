import subprocess
import sys
from pathlib import Path

from companion.games import DEFAULT_GAME
from tests.faults.crowd import crowded, weather
from tests.faults.vitals import on_linux
from tests.support.records import a_few_setups

pytestmark = on_linux


def test_players_are_served_through_a_crowd_which_leaves_nothing_behind(serve):
    served = serve()
    weather(served, DEFAULT_GAME, waves=1, answers=6)
    with crowded(served):
        served.view()
        served.process.terminate()
        assert served.process.wait(30) == 0


def test_game_after_game_leaves_nothing_behind():
    games = str(len(list(a_few_setups())))
    command = [sys.executable, "-m", "tests.faults.endurance", games, games]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
