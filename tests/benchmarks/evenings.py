"""What the speed benchmarks share: a long game at a full table, laid in a data folder."""

import argparse
import os
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from companion.games import DEFAULT_GAME, GAMES
from companion.match.referee import Setup
from companion.table import Table
from companion.table.storage.journal import Journal
from companion.table.storage.packing import load_evening, save_evening
from tests.support.records import play_at_random
from tests.support.server import CODE, COMPANION, Served
from tests.support.tables import seat

BARE = (sys.executable, Path(__file__).with_name("bare.py"))
SEEDS = 100
GAMES_AN_EVENING = 5


def longest_game(description):
    """Of many random games of the kind named on the command line, at its largest table."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME.name)
    game = GAMES[parser.parse_args().game]
    setup = Setup.read(game, game.players[-1], {})
    records = (play_at_random(setup, seed) for seed in range(SEEDS))
    record = max(records, key=lambda record: len(record.moves()))
    print(f"{game.title}: {setup.players} seats, {len(record.moves())} answers.")
    return record


def lay(folder, record, answered=0, finished=0):
    """That many answers into the game, after that many finished copies. Returns the tokens."""
    with closing(Table(folder, code=CODE)) as table:
        tokens = seat(table, record.setup.players)
    referee = record.finish()
    # With all its chance in the first step, the server deals this same game.
    steps = [replace(referee.steps[0], chance=record.chance), *referee.steps[1:]]
    with closing(Journal(folder)) as journal:
        evening = load_evening(journal.sql)
        for count in range(finished):
            evening = replace(evening, number=1 + count // GAMES_AN_EVENING)
            number = journal.steps.add_game(record.setup, evening, time.time())
            if count:
                copy_first_game(journal, number)
            else:
                add_steps(journal, number, steps)
            journal.archive.set_outcome(number, referee.scene.outcome)
            journal.archive.unseal(number)
        evening = replace(evening, number=evening.number + 1, game=record.setup.game.name)
        number = journal.steps.add_game(record.setup, evening, time.time())
        add_steps(journal, number, steps[: answered + 1])
        journal.steps.end_night(number)
        save_evening(journal.sql, replace(evening, game_on_table=number))
        journal.commit()
    return tokens


def add_steps(journal, game, steps):
    for number, step in enumerate(steps):
        journal.steps.add_step(game, number, step)


def copy_first_game(journal, number):
    sql = journal.sql
    columns = [name for _, name, *_ in sql.execute("PRAGMA table_info(steps)")]
    copied = ", ".join("?" if name == "game" else name for name in columns)
    sql.execute(f"INSERT INTO steps SELECT {copied} FROM steps WHERE game = 1", [number])


@contextmanager
def serving(record=None, *flags, env=None, clips=None, caches=None, command=COMPANION, **laid):
    """The real process on a laid game, or with no game the baseline. Bytecode is cached.

    `--bench` has it run pads on mock pins and draw every frame of the display.
    """
    env = dict(env or os.environ)
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as name:
        tokens = lay(Path(name, "data"), record, **laid) if record else []
        for kept in ("sounds", "templates") if caches else ():
            Path(name, "data", kept).symlink_to(caches / kept)
        if clips:
            Path(name, "data", "clips").symlink_to(clips)
        served = Served(Path(name), "--bench", *flags, env=env, command=command if record else BARE)
        served.tokens = tokens
        try:
            yield served
        finally:
            served.kill()


def report(figure, value, most, unit="times"):
    """Prints a figure beside its target. Returns whether that is met."""
    print(f"{figure}: {value:.2f} {unit} (at most {most}{'' if value <= most else ': missed'}).")
    return value <= most
