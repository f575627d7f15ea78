"""Two games that differ only in their secrets sound the same."""

import hashlib
import logging
import random

import pytest

from companion.table.seating.evening import HOST_PAD
from tests.support.recorded_tables import at_each_pace, moments, paced_label, table_for
from tests.support.records import a_few_setups, play_at_random
from tests.support.room import Room
from tests.support.twins import twins_of


def sounds(record, folder, caplog, pace):
    with table_for(record, folder, pace) as table:
        room, heard = Room(table, caplog), []
        # Effects are noted with their times instead of being mixed, which would be slow.
        room.mixer.overlay = room.mixer.ambience = lambda cue: heard.append((table.clock(), cue))
        table.narration.tune(HOST_PAD, "volume", 100)
        for _ in moments(table, record, end_pause=lambda _: None):
            said = room.listen()
            heard.append((said, room.took, hashlib.sha256(room.heard).digest()))
        return heard


@pytest.mark.parametrize(("setup", "pace"), list(at_each_pace(a_few_setups())), ids=paced_label)
@pytest.mark.slow
def test_twin_games_make_the_same_sounds_at_the_same_times(setup, pace, tmp_path, caplog):
    caplog.set_level(logging.INFO, "companion.narrator")
    record, dice = play_at_random(setup, seed=2), random.Random(2)
    original = sounds(record, tmp_path / "original", caplog, pace)
    assert len({digest for *_, digest in original}) > 3
    for vary in twins_of(setup.game):
        if twin := vary(record, dice):
            assert sounds(twin.record, tmp_path / vary.__name__, caplog, pace) == original
