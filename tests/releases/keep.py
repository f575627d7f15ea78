"""Keep what this release writes, for later ones to open: python -m tests.releases.keep"""

import json
import random
import re
import shutil
import tempfile
import tomllib
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec import to_builtins

from companion.games import GAMES
from companion.games.specter_ops.board_text import read_board, write_board, write_sheet
from companion.games.specter_ops.boards import COLD_HARBOUR
from companion.script import to_json
from companion.settings import parse, template
from companion.table import Table
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from companion.table.storage.backups import back_up
from companion.table.storage.database import FILE_NAME
from hardware.pads.usb.pairs import COPIES, Pairs, UsbKey
from tests.support import stand_ins
from tests.support.moves import play_on, views
from tests.support.tables import Clock, seat
from tests.support.talk import after_look, claim, looks, play_to, the_end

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
    "language": '"de"',
    "window_seconds": 20,
    "awake": "false",
    "music": "false",
    "advertise": '"table.home"',
}
HUNTER = dict.fromkeys(["hunter", "trapper", "inquisitor"], True)
ASSASSIN = dict.fromkeys(["defector", "sergeant", "plots", "targeting", "avalon_names"], True)
NO_MODULES = dict.fromkeys(HUNTER | ASSASSIN, False) | {"roles": "dealt", "characters": []}
CHARACTERS = {"characters": ["commander", "body_guard"]}
EVENINGS = {
    "resistance": (7, 40, NO_MODULES | HUNTER, NO_MODULES | ASSASSIN | CHARACTERS),
    "exploit": (5, 9, {"identity_names": ["Old Salt", *[""] * 8]}),
    "specter_ops": (2, 12, {"board": BOARD, "table_dice": True}),
}
"""For each game: its players, the moves of the unfinished game, and each finished one's options."""
PREFERENCES = {"volume": 60, "language": "de", "window_seconds": 20, "stings": False}
COURT = {"roles": "dealt", "inquisitor": True, "characters": ["commander", "cleric", "revealer"]}
HOUSE_RULES = {"fifth_team": "goes", "early_inquisitor": True, "votes": "open"}
KEYS = UsbKey("Keypad", 30), UsbKey("Keypad", 31)


def contents(table):
    """All that a user could get out of a journal."""
    return to_json(
        {
            "evening": to_builtins(table.snapshot.evening),
            "views": views(table),
            "history": list(table.history.export()),
            "scores": to_builtins(table.history.scores(tonight=False)),
            "regulars": table.snapshot.regulars,
        }
    )


def play_evening(table, game):
    """Finished games, the last of them opened; one that the host ended; and one still in play.

    On the way one player is renamed, one goes home and stays a regular, and one comes late.
    """
    players, moves, *setups = EVENINGS[game]
    host, dice = seat(table, players)[0], random.Random(3)
    for name, value in PREFERENCES.items():
        table.narration.tune(host, name, value)
    table.custom_boards.keep(host, "specter_ops", BOARD)
    for options in setups:
        table.play.start(host, game, options)
        play_on(table, dice)
    table.unmasking.unseal(host, table.snapshot.evening.game_on_table)
    table.setups.save(host, "Our usual")
    table.lobby.rename(host, "Ann", "Zoë")
    table.lobby.seat_regular(host, "Ben", "Мира")
    table.narration.respell(host, "Zoë", "Zo ee")
    table.play.start(host, game, setups[0])
    table.hosting.end_game(host)
    table.play.start(host, game, setups[-1])
    table.latecomers.deal_in_next(table.devices.admit(), "Late")
    play_on(table, dice, moves)
    if table.snapshot.playing.undoable:
        table.play.undo(HOST_PAD)
    assert table.snapshot.in_game


def play_avalon(table):
    """With claims, suspects, a seat handed on and someone on the bench, finished and in play."""
    host = seat(table, 7)[0]
    table.setups.choose_box(host, "avalon")
    for latecomer, finished in (("Late", True), ("Later", False)):
        table.play.start(host, "resistance", COURT | HOUSE_RULES)
        table.latecomers.deal_in_next(table.devices.admit(), latecomer)
        play_to(table, after_look())
        claim(table, looks(table.snapshot)[0], "spies")
        players = table.snapshot.evening.players
        table.suspects.mark(players[0].token, [2, 3])
        if finished:
            table.latecomers.hand_seat(host, players[-1].name, latecomer)
            play_to(table, the_end)
            table.unmasking.unmask(host)


def play_with_stand_ins(table):
    """One game to its end, and one to its first vote."""
    host, *_ = stand_ins.begin(table, people=3, stand_ins=2).values()
    stand_ins.play_on(table)
    table.unmasking.unmask(host)
    table.play.start(host)
    stand_ins.play_on(table, stand_ins.asking("vote"))


def keep_pairing_and_backup(data, folder):
    """The backup holds the pairing's file as it was written."""
    Pairs(data).pair(Pad(1), *KEYS)
    back_up(data, folder / "resistance.backup", COPIES, overwrite=False)


def settings_file():
    """Every line in use, some with values of their own."""
    text = re.sub(r"(?m)^# ", "", template())
    for key, value in SETTINGS.items():
        text = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", text)
    return text


def main():
    project = tomllib.loads((KEPT.parents[1] / "pyproject.toml").read_text())["project"]
    folder = KEPT / project["version"]
    folder.mkdir()
    evenings = {game: partial(play_evening, game=game) for game in GAMES}
    evenings |= {"avalon": play_avalon, "stand-ins": play_with_stand_ins}
    for name, play in evenings.items():
        with tempfile.TemporaryDirectory() as data:
            with closing(Table(Path(data), pace=Pace.INSTANT, clock=Clock(), seed=1)) as table:
                play(table)
                (folder / f"{name}.json").write_text(json.dumps(contents(table)) + "\n")
            shutil.copy(Path(data, FILE_NAME), folder / f"{name}.sqlite3")
            if name == "resistance":
                keep_pairing_and_backup(Path(data), folder)
    (folder / "settings.toml").write_text(settings := settings_file())
    (folder / "settings.json").write_text(json.dumps(to_json(parse(settings).values)) + "\n")
    (folder / "board.txt").write_text(write_board(read_board(BOARD)))
    (folder / "board.csv").write_text(write_sheet(read_board(BOARD)), newline="")


if __name__ == "__main__":
    main()
