"""A recorded game, played at a real table."""

from contextlib import closing, contextmanager
from unittest.mock import patch

from companion.games import DEFAULT_GAME
from companion.match.chance import Chance
from companion.table import Table
from companion.table.preferences import Pace
from tests.support.records import label
from tests.support.server import CODE
from tests.support.tables import Clock, answer, count_answers, seat


@contextmanager
def table_for(record, folder, pace=Pace.QUICK):
    """Seated, and loaded with the record's chance."""
    chance = Chance(0)
    chance.results.update(record.chance)
    with (
        patch("companion.table.Chance", lambda seed: chance),
        closing(Table(folder, code=CODE, pace=pace, clock=Clock())) as table,
    ):
        seat(table, record.setup.players)
        yield table


def at_each_pace(setups):
    """The Resistance stages its reveal differently at dramatic pace."""
    for setup in setups:
        yield setup, Pace.QUICK
        if setup.game is DEFAULT_GAME:
            yield setup, Pace.DRAMATIC


def paced_label(value):
    return value.value if isinstance(value, Pace) else label(value)


def moments(table, record, end_pause=None):
    """Play the record, yielding after every answer and every pause."""
    table.play.start(table.snapshot.evening.host, record.setup.game.name, record.setup.options)
    for move in [None, *record.moves()]:
        if move:
            answer(table, *move)
        yield table.snapshot
        if table.snapshot.playing.closing:
            count_answers(table)
            yield table.snapshot
        while pause := table.snapshot.pause:
            (end_pause or table.presenter.end_pause)(pause.id)
            yield table.snapshot
