import pytest

from companion.games.specter_ops.boards import COLD_HARBOUR
from companion.table.preferences import Pace
from tests.faults.monkey import BOARD_NAME, Monkey
from tests.support.server import CODE

TABLES = [
    ("resistance", {}, 3, Pace.DRAMATIC, 300),
    ("resistance", {"plots": True, "characters": ["commander"]}, 2, Pace.QUICK, 300),
    ("resistance", {"hunter": True, "trapper": True, "sergeant": True}, 2, Pace.QUICK, 300),
    ("resistance", {"defector": True, "characters": ["spy_reverser"]}, 2, Pace.DRAMATIC, 300),
    ("resistance", {"characters": ["resistance_rogue", "spy_rogue"]}, 2, Pace.QUICK, 300),
    ("exploit", {}, 0, Pace.QUICK, 150),
    ("specter_ops", {}, 0, Pace.DRAMATIC, 150),
]


@pytest.mark.parametrize(("game", "options", "pads", "pace", "moves"), TABLES)
def test_strays_lose_nothing_and_lead_to_no_dead_end(open_table, game, options, pads, pace, moves):
    monkey = Monkey(lambda: open_table(pace, code=CODE, seed=1), game, options, pads, seed=1)
    board = COLD_HARBOUR.replace("Cold Harbour", BOARD_NAME)
    monkey.table.custom_boards.keep(monkey.host, "specter_ops", board)
    assert monkey.run(moves), "No game was finished, so no result was at risk."
