"""Zero each page of a journal in turn: python -m tests.faults.pages [GAMES]

SQLite's own `dbstat` says which games each page held, so the salvage is not its own judge.
"""

import random
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.script import Refused, to_json
from companion.table import Table
from companion.table.preferences import Pace
from companion.table.storage import backups
from companion.table.storage.database import FILE_NAME
from tests.support.moves import play_on, views
from tests.support.tables import Clock, seat

PAGE = 4096
DEALT = {"roles": "dealt", "characters": []}


def play_games(folder, count):
    """Some are abandoned, and the last is still in play. Backups are made as they end.

    Two more are played and deleted, which leaves free pages.
    """
    clock, dice = Clock(), random.Random(1)
    with closing(Table(folder, pace=Pace.INSTANT, clock=clock, seed=1)) as table:
        host = seat(table)[0]
        for left in reversed(range(count + 2)):
            table.play.start(host, "resistance", DEALT)
            play_on(table, dice, 10_000 if left % 10 else 20)
            if left:
                table.hosting.end_game(host)
            if left == 1:
                table.history.delete(host, 4)
                table.history.delete(host, 5)
            clock.advance(1800)
            table.safekeeping.back_up_if_due()


def pages_of(journal):
    """For each page: its table or index, and the games with a row of `games` or `steps` in it."""
    keys = {"games": "id FROM games ORDER BY id", "steps": "game FROM steps ORDER BY game, number"}
    with closing(sqlite3.connect(f"file:{journal}?immutable=1", uri=True)) as sql:
        stats = sql.execute("SELECT name, path, pageno, pagetype, ncell FROM dbstat").fetchall()
        games = defaultdict(set)
        for table, query in keys.items():
            pages = {path: rest for name, path, *rest in stats if name == table}
            in_order = list(cells(pages, "/", rows_inside=table == "steps"))
            for (game,), (path, cell) in zip(sql.execute(f"SELECT {query}"), in_order, strict=True):
                overflow = [each for each in pages if each.startswith(f"{path}{cell:03x}+")]
                for each in (path, *overflow):
                    games[pages[each][0]].add(game)
    names = {number: name for name, _, number, *_ in stats}
    count = journal.stat().st_size // PAGE
    return {number: (names.get(number), games[number]) for number in range(1, count + 1)}


def cells(pages, path, rows_inside):
    """Where each row is, in the order of their keys."""
    _, kind, count = pages[path]
    for cell in range(count + 1):
        if kind == "internal":
            yield from cells(pages, f"{path}{cell:03x}/", rows_inside)
        if cell < count and (kind == "leaf" or rows_inside):
            yield path, cell


def zero(journal, page):
    with journal.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


@dataclass
class Held:
    """What a table that is opened on a folder holds."""

    games: dict
    scores: object
    views: list
    told: str
    next_number: int

    @classmethod
    def by(cls, folder):
        with closing(Table(folder, pace=Pace.INSTANT)) as table:
            seen, told = views(table), str(table.snapshot.machine.troubles.get("journal", ""))
            if host := table.snapshot.evening.host:
                table.hosting.new_evening(host)
            games = {game["number"]: game for game in table.history.export()}
            scores = to_json(table.history.scores(tonight=False))
            table.play.start(seat(table)[0], "resistance", DEALT)
            return cls(games, scores, seen, told, table.snapshot.evening.game_on_table)


def numbers_after(words, told):
    """Those of a sentence such as "Games lost, by number: 3, 7-9 and 12." """
    numbers = set()
    listing = told.partition(words)[2].partition(".")[0]
    for run in listing.replace(" and ", ",").split(",") if listing else ():
        first, _, last = run.partition("\u2013")
        numbers |= set(range(int(first), int(last or first) + 1))
    return numbers


def try_pages(source, scratch, with_backups, part=0, parts=1):
    """Returns the figures, and fails if a promise is broken."""
    whole, figures = Held.by(shutil.copytree(source, scratch / "whole")), Counter()
    newest = max(whole.games)
    for page, (name, touched) in list(pages_of(source / FILE_NAME).items())[part::parts]:
        folder = shutil.copytree(source, scratch / "damaged")
        if not with_backups:
            shutil.rmtree(folder / "backups", ignore_errors=True)
        zero(folder / FILE_NAME, page)
        figures["pages"] += 1
        figures["backups saved"] += backup_restores(folder, scratch, whole)
        held, where = Held.by(folder), (page, name)
        lost = whole.games.keys() - held.games.keys()
        may_be_lost = touched & {newest} if with_backups else touched
        assert lost <= may_be_lost, (where, held.told)
        assert numbers_after("Games lost, by number:", held.told) == lost, (where, held.told)
        doubtful = numbers_after("may lack moves:", held.told)
        assert not any(whole.games[number]["outcome"] for number in doubtful), where
        for number in held.games.keys() - (doubtful & may_be_lost):
            assert held.games[number] == whole.games[number], (where, number)
        assert held.next_number > newest, where
        assert held.told or name is None, where
        if not lost:
            assert held.scores == whole.scores, where
        if newest not in lost and "boards and preferences" not in held.told:
            assert held.views == whole.views, where
        figures["pages that cost a game"] += bool(lost)
        figures["games lost"] += len(lost)
        figures["most lost at once"] = max(figures["most lost at once"], len(lost))
        figures["games called doubtful"] += len(doubtful)
        shutil.rmtree(folder)
    return figures


def backup_restores(folder, scratch, whole):
    """Whether a backup of the damaged journal is saved. If it is, it must restore whole."""
    with tempfile.TemporaryDirectory(dir=scratch) as place:
        # Of a copy, since a refused backup leaves word for the next start.
        shutil.copy(folder / FILE_NAME, place)
        try:
            backups.back_up(Path(place), file := Path(place, "backup"), (), False)
        except Refused:
            return False
        with file.open("rb") as stream:
            losses, _ = backups.restore(stream, None, Path(place, "restored"), (), False)
        assert not losses
        assert Held.by(Path(place, "restored")).games == whole.games
        return True


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as top:
        play_games(Path(top, "source"), int(sys.argv[1]) if sys.argv[1:] else 40)
        for backed_up in (False, True):
            found = try_pages(Path(top, "source"), Path(top, str(backed_up)), backed_up)
            print("With backups:" if backed_up else "Without backups:", dict(found))
