"""Keep what this release writes, for later ones to open: python -m tests.releases.keep"""

import json
import random
import re
import shutil
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from companion.cli.settings import parse, template
from companion.games import GAMES
from companion.games.specter_ops.board_text import read_board, write_board, write_sheet
from companion.games.specter_ops.boards import COLD_HARBOUR
from companion.script import to_json
from companion.table import Table
from companion.table.state.evening import HOST_PAD
from companion.table.state.preferences import Pace
from companion.table.storage.database import FILE_NAME
from companion.table.storage.stored_evening import evening_facts
from tests.support.moves import play_on, views
from tests.support.tables import seat

KEPT = Path(__file__).parent
BOARD = COLD_HARBOUR.replace("Cold Harbour", "Our harbour").replace(" 1 . .", " 1 # .")
SETTINGS = {
    "volume": 65,
    "pace": '"quick"',
    "wired": '["host", 1, 2, 3, 4, 5]',
    "pad1_pins": '["GPIO22", "GPIO27"]',
    "pad2_name": '"Red"',
    "kind": '"sh1106"',
    "card": '"USB"',
    "port": 8000,
}
VARIANTS = dict.fromkeys(["targeting", "plots", "inquisitor"], True)
EVENINGS = {
    "resistance": (7, 40, {}, {"roles": "dealt", "characters": ["commander"], **VARIANTS}),
    "exploit": (5, 9, {}, {"identity_names": ["Old Salt", *[""] * 8]}),
    "specter_ops": (5, 25, {}, {"board": BOARD, "table_dice": True}),
}
"""For each game: its players, the moves of the unfinished game, and two sets of options."""


def contents(table):
    """All that a user could get out of a journal."""
    return to_json(
        {
            "evening": evening_facts(table.snapshot.evening),
            "views": views(table),
            "history": list(table.history.export()),
            "scores": table.history.scores(tonight=False),
        }
    )


def play_evening(table, game):
    """A sealed game, an opened one, one that the host ended, and one still in play."""
    players, moves, plain, fancy = EVENINGS[game]
    host, dice = seat(table, players)[0], random.Random(3)
    table.narration.tune(host, "volume", 60)
    table.narration.respell(host, "Cleo", "Klee oh")
    table.custom_boards.keep(host, "specter_ops", BOARD)
    for options in (plain, fancy):
        table.play.start(host, game, options)
        play_on(table, dice)
    table.unmasking.unseal(host, table.snapshot.evening.game_on_table)
    table.play.start(host, game, plain)
    table.hosting.end_game(host)
    table.play.start(host, game, fancy)
    play_on(table, dice, moves)
    if table.snapshot.playing.undoable:
        table.play.undo(HOST_PAD)
    assert table.snapshot.in_game


def settings_file():
    """Every line in use, some with values of their own."""
    text = re.sub(r"(?m)^# ", "", template())
    for key, value in SETTINGS.items():
        text = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", text)
    return text


def main():
    folder = KEPT / version("resistance-companion")
    folder.mkdir()
    for game in GAMES:
        with tempfile.TemporaryDirectory() as data:
            with closing(Table(Path(data), pace=Pace.INSTANT, seed=1)) as table:
                play_evening(table, game)
                (folder / f"{game}.json").write_text(json.dumps(contents(table)) + "\n")
            shutil.copy(Path(data, FILE_NAME), folder / f"{game}.sqlite3")
    (folder / "settings.toml").write_text(settings := settings_file())
    (folder / "settings.json").write_text(json.dumps(to_json(parse(settings).values)) + "\n")
    (folder / "board.txt").write_text(write_board(read_board(BOARD)))
    (folder / "board.csv").write_text(write_sheet(read_board(BOARD)), newline="")


if __name__ == "__main__":
    main()
