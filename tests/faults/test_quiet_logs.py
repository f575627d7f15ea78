"""Two games that differ only in their secrets write the same log, even when things go wrong."""

import logging
import random
from itertools import count
from unittest.mock import patch

import pytest

from companion.match.run import Run
from companion.script import Refused
from tests.support.recorded_tables import moments, table_for
from tests.support.records import a_few_setups, label, play_at_random
from tests.support.room import Room
from tests.support.tables import answer
from tests.support.twins import twins_of
from web.app import create_app

FAULTY_ANSWERS = 40
"""Each fault costs a replay, so a long game has them only at its start."""


def log_of(record, folder, caplog):
    """Every fault that is injected quotes the tokens and all the game's secrets."""
    with table_for(record, folder) as table:
        tokens = [player.token for player in table.snapshot.evening.players]
        room, answers = Room(table, caplog, speaker=False), count()
        client = create_app(table).test_client(use_cookies=False)

        def fail(*_):
            raise RuntimeError(tokens, record.chance, record.prompts)

        def fail_first(table, *move):
            if next(answers) >= FAULTY_ANSWERS:
                answer(table, *move)
                return
            try:
                with patch.object(Run, "resume", side_effect=faulty_once(fail), autospec=True):
                    answer(table, *move)
            except Refused:
                answer(table, *move)

        table.listen(fail)
        caplog.clear()
        with patch("tests.support.recorded_tables.answer", fail_first):
            for at, _ in enumerate(moments(table, record)):
                if at % 10 == 0:
                    with patch("companion.table.snapshot.Snapshot.view", fail):
                        client.get("/api/view", headers={"Authorization": f"Bearer {tokens[0]}"})
                room.narrator.catch_up()
        lines = [logging.Formatter().format(entry) for entry in caplog.records]
    assert not [line for line in lines for token in tokens if token in line]
    return lines


def faulty_once(fail, resume=Run.resume):
    turns = iter([fail])
    return lambda *arguments: next(turns, resume)(*arguments)


@pytest.mark.parametrize("setup", list(a_few_setups())[::2], ids=label)
def test_twin_games_with_faults_write_the_same_log(setup, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    record, dice = play_at_random(setup, seed=2), random.Random(2)
    original = log_of(record, tmp_path / "original", caplog)
    doings = {line.partition(":")[0] for line in original}
    assert doings >= {"Caption", "Playing the rules", "Passing on a cue", "Serving api.view"}
    twins = [twin for vary in twins_of(setup.game) if (twin := vary(record, dice))]
    for at, twin in enumerate(twins[:3]):
        assert log_of(twin.record, tmp_path / str(at), caplog) == original
