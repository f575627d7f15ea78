"""What each release stored opens whole. The kept files are never edited."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from itertools import chain, product

import pytest

from companion.cli.backup import restore
from companion.games.specter_ops.board_text import read_board
from companion.messages import ENGLISH
from companion.script import to_json
from companion.settings import read_settings
from companion.table import Table
from companion.table.preferences import Pace
from companion.table.seating.evening import Pad
from companion.table.storage.database import FILE_NAME
from hardware.pads.buttons import Button, Key
from hardware.pads.usb.pairs import Pairs
from tests.releases.keep import KEPT, KEYS, contents
from tests.support.moves import play_on
from tests.support.pseudo import pseudo_language
from web.app import create_app

RELEASES = sorted(path.parent for path in KEPT.glob("*/settings.toml"))
JOURNALS = sorted(KEPT.glob("*/*.sqlite3"))
BACKUPS = sorted(KEPT.glob("*/*.backup"))
ENGLISH_KEYS = {
    "guess_made": "name",
    "knocked_out": "name",
    "shot_fired": "commander",
    "token_passed": "title",
}
DROPPED_FROM_THE_BOARD = "accusing accused named rogue_wanted resolving in_spotlight plot_deck"


def trimmed(found, like):
    """Without the keys that later releases have added."""
    if isinstance(found, dict) and isinstance(like, dict):
        return {key: trimmed(value, like[key]) for key, value in found.items() if key in like}
    if isinstance(found, list) and isinstance(like, list) and len(found) == len(like):
        return list(map(trimmed, found, like))
    return found


def as_kept_now(stored):
    """What 0.1.0 or 0.2.0 gave, less what has been changed on purpose since."""
    evening = stored["evening"]
    evening["custom_boards"] = evening.pop("shelf")
    evening["changed_preferences"] = evening.pop("tunings")
    emblems = evening.pop("emblems", {})
    for player in evening["players"]:
        if emblem := emblems.get(player["name"].casefold()):
            player["emblem"] = emblem[0]
    evening.get("pending", {}).pop("held", None)
    saved = evening.get("saved_setups", {}).get("resistance", {})
    for options in (evening["options"].get("resistance", {}), *saved.values()):
        options.pop("check_in", None)
    for game in stored["history"]:
        if game["options"].get("votes") == "anonymous":
            game["events"] = [each for each in game["events"] if each["event"] != "votes_cast"]
    for view, key in product(stored["views"], DROPPED_FROM_THE_BOARD.split()):
        view["board"].pop(key, None)
    logs = [view["log"] for view in stored["views"]] + [g["events"] for g in stored["history"]]
    for event in chain(*logs):
        event.pop(ENGLISH_KEYS.get(event["event"]), None)
    return stored


def with_former_names(found, stored):
    """Before 0.3.0, a game was listed under the names of its day."""
    for game, as_stored in zip(found["history"], stored["history"], strict=True):
        if "former_names" not in as_stored:
            game["names"] = game.get("former_names", game["names"])
    return found


@pytest.mark.parametrize("language", [lambda: ENGLISH, pseudo_language], ids=["english", "pseudo"])
@pytest.mark.parametrize("journal", JOURNALS, ids=lambda path: f"{path.parent.name}-{path.stem}")
@pytest.mark.slow
def test_a_journal_opens_whole_and_its_unfinished_game_goes_on(journal, language, tmp_path, caplog):
    shutil.copy(journal, tmp_path / FILE_NAME)
    stored = json.loads(journal.with_suffix(".json").read_text())
    if journal.parent.name in ("0.1.0", "0.2.0"):
        stored = as_kept_now(stored)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        (that_night,) = sql.execute("SELECT max(started) FROM games").fetchone()
    table = Table(tmp_path, pace=Pace.INSTANT, language=language(), calendar=lambda: that_night)
    with closing(table):
        assert trimmed(with_former_names(contents(table), stored), stored) == stored
        assert table.snapshot.in_game
        client, code = create_app(table).test_client(), table.snapshot.evening.code
        for game in stored["history"]:
            assert client.get(f"/history/{game['number']}?code={code}").status_code == 200
        play_on(table, random.Random(1))
        assert table.snapshot.view()["outcome"]
        evening = table.snapshot.evening
        table.unmasking.unseal(evening.host, evening.game_on_table)
        assert table.snapshot.playing.debrief
        for page in ("/table", "/history", f"/history/{evening.game_on_table}"):
            assert client.get(f"{page}?code={code}").status_code == 200
    assert caplog.messages == []


def test_suspects_are_kept_though_no_export_has_them(tmp_path):
    shutil.copy(KEPT / "0.3.0/avalon.sqlite3", tmp_path / FILE_NAME)
    with closing(Table(tmp_path, pace=Pace.INSTANT)) as table:
        assert table.suspects.marked(table.snapshot.evening.players[0].token) == [2, 3]


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.parent.name)
def test_a_backup_restores_its_games_and_its_pairing(backup, tmp_path):
    restore.main([str(backup), "--data-dir", str(tmp_path)], standalone_mode=False)
    stored = json.loads(backup.with_suffix(".json").read_text())["history"]
    with closing(Table(tmp_path, pace=Pace.INSTANT)) as table:
        assert trimmed(contents(table)["history"], stored) == stored
    paired = Pairs(tmp_path).buttons
    assert [paired[key] for key in KEYS] == [Button(Pad(1), Key.YES), Button(Pad(1), Key.NO)]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_settings_file_gives_the_same_values(release):
    stored = json.loads((release / "settings.json").read_text())
    assert trimmed(to_json(read_settings(release / "settings.toml").values), stored) == stored


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_board_is_read_mark_for_mark(release):
    text = (release / "board.txt").read_text()
    marks = tuple("".join(line.split()[1:]) for line in text.splitlines()[2:])
    for file in ("board.txt", "board.csv"):
        board = read_board((release / file).read_text())
        assert (board.name, board.rows) == ("Our harbour", marks)
