import os

import pytest

from companion.table.preferences import Pace
from tests.faults.fidgets import Fidgets

SEEDS = int(os.environ.get("FIDGET_SEEDS", 2))
COMMANDER = {"votes": "open", "characters": ["commander"]}
THREE_CARDS = {"votes": "open", "characters": ["resistance_reverser", "spy_reverser"]}
NEEDED = {"assassinate", "undo", "unsealed", "game", "squeeze", "drum", "double tap"}


@pytest.mark.parametrize("pace", [Pace.QUICK, Pace.DRAMATIC])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_choice_is_its_owners(open_table, caplog, seed, pace):
    table = Fidgets(open_table(pace, seed=seed), f"{pace} {seed}", players=5 + seed % 2 * 3)
    for _ in range(8):
        table.play_an_evening([COMMANDER, THREE_CARDS])
        if table.seen.keys() >= NEEDED:
            break
    assert (NEEDED - table.seen.keys(), caplog.messages) == (set(), [])
