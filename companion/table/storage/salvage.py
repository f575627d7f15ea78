"""Making a sound journal from whatever a damaged one, and its backups, still hold."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.messages import Message, listed, msg, plural, sentences
from companion.table.seating.evening import Evening
from companion.table.seating.names import new_code
from companion.table.storage import recovery
from companion.table.storage.archive import Archive
from companion.table.storage.copying import make_empty, stored_version
from companion.table.storage.layout import SEQUENCES, Layout, Tree, build, layout_of
from companion.table.storage.packing import save_evening
from companion.table.storage.pages import Pages

EVENING_TABLES = {"evening", "evening_state", "evenings"}
PEOPLE_TABLES = {"people", "seats", "handovers", "results"}
LACKING_SEATS = """SELECT id FROM games WHERE json_array_length(names)
    > (SELECT count(person) FROM seats WHERE seats.game = games.id)"""


class Losses(Struct):
    games_kept: int = 0
    lost: set[int] = set()
    from_backup: set[int] = set()
    perhaps_cut_short: set[int] = set()
    """Unfinished games that end where the damage begins. Nothing says how long they were."""
    harmed: set[str] = set()
    """The tables that have lost rows, or may have."""
    had_backup: bool = False

    def report(self, seats_kept: bool = False) -> Message:
        lines = [plural("{count} game is saved.", "{count} games are saved.", self.games_kept)]
        unknown = {"games", "steps"} <= self.harmed
        if self.lost:
            lines.append(msg("Games lost, by number: {numbers}.", numbers=runs(self.lost)))
        elif not unknown and not self.perhaps_cut_short:
            lines.append(msg("No game was lost."))
        if unknown:
            lines.append(msg("Other games may have been lost without trace."))
        if numbers := self.perhaps_cut_short:
            text = msg("Unfinished games that may lack moves: {numbers}.", numbers=runs(numbers))
            lines.append(text)
        if numbers := self.from_backup:
            lines.append(msg("Games brought back from a backup: {numbers}.", numbers=runs(numbers)))
        if self.harmed & PEOPLE_TABLES:
            lines.append(msg("Some emblems, pronunciations and hand-overs may be lost."))
        if self.harmed & {"claims", "suspects"}:
            lines.append(msg("Some claims and suspects may be lost."))
        if self.harmed & EVENING_TABLES and not seats_kept:
            lines.append(
                msg("The seats, boards and preferences may be as they were at the last backup.")
                if self.had_backup
                else msg("The seats, boards and preferences may be lost.")
            )
        return sentences(*lines)


def runs(numbers: Iterable[int]) -> Message:
    """As in "3, 7-12 and 20"."""
    pairs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    each = ([number for _, number in run] for _, run in pairs)
    return listed(f"{run[0]}\u2013{run[-1]}" if run[1:] else str(run[0]) for run in each)


def salvage(
    damaged: Path, draft: Path, backups: Sequence[Path] = (), keep: recovery.Keeper | None = None
) -> Losses:
    """Writes a checked journal to `draft`. `backups` are of the same journal, newest first."""
    make_empty(draft)
    if not damaged.exists():
        damaged.touch(mode=0o600)  # Only its log is left.
    with damaged.open("rb") as file, closing(recovery.open_copy(draft)) as sql:
        pages = Pages(file, damaged)
        layout = layout_of(pages, stored_version(damaged))
        build(sql, layout.version)
        work = Salvage(sql, layout)
        work.copy_rows(pages)
        for backup in backups:
            work.fill_in(backup)
        work.drop_broken_games()
        work.protect_numbers()
        sql.commit()
        work.migrate(keep)
        work.settle_people(on_table=work.settle_evening())
        sql.commit()
    recovery.check(draft)
    return work.losses


class Salvage:
    def __init__(self, sql: sqlite3.Connection, layout: Layout) -> None:
        self._sql, self._layout = sql, layout
        self._tables = {tree.name: tree for tree in layout.trees if tree.is_table}
        self.losses = Losses(harmed=layout.harmed & self._tables.keys())
        self._known: set[int] = set()
        """Every game of which there is a trace."""
        self._before_a_gap: set[tuple[int, int]] = set()
        """The steps, by game and number, after which rows may be missing."""
        self._counters: dict[str, int] = {}

    def copy_rows(self, pages: Pages) -> None:
        for name, tree in self._tables.items():
            for row in self._rows(pages, tree):
                if name == SEQUENCES:
                    self._counters[row["name"]] = row["seq"]
                    continue
                columns, marks = ", ".join(f'"{c}"' for c in row), ", ".join("?" * len(row))
                self._sql.execute(
                    f"INSERT OR IGNORE INTO {name} ({columns}) VALUES ({marks})", [*row.values()]
                )
        self._note_games()
        self._drop_unreadable_rows()
        if "evenings" in self._tables:
            # Seats are remade exactly from the games, and only the present evening holds anything.
            self.losses.harmed.discard("seats")
            if self._numbers("SELECT id FROM evenings WHERE state NOTNULL"):
                self.losses.harmed.discard("evenings")

    def _rows(self, pages: Pages, tree: Tree) -> Iterator[dict[str, Any]]:
        ends = set()
        for root in self._layout.branches[tree.name]:
            last = None
            for row in pages.rows(root):
                if row and tree.fits(row):
                    yield (named := tree.named(row))
                    last = (named["game"], named["number"]) if tree.name == "steps" else None
                else:
                    self.losses.harmed.add(tree.name)
                    self._before_a_gap |= {last} if last else set()
            ends |= {last} if last else set()
        if len(ends) > 1:
            # The row between two branches was in the page that joined them.
            self._before_a_gap |= ends if self._layout.hides_a_leaf else ends - {max(ends)}

    def _note_games(self) -> None:
        self._known |= self._numbers("SELECT id FROM games")
        for table, column in self._references_to("games"):
            self._known |= self._numbers(f"SELECT {column} FROM {table} WHERE {column}")

    def _drop_unreadable_rows(self) -> None:
        bad_steps = f"steps WHERE {recovery.BAD_STEP}"
        for game, number in self._sql.execute(f"SELECT game, number FROM {bad_steps}").fetchall():
            self._before_a_gap.add((game, number - 1))
        tests = {"games": recovery.BAD_GAME, "steps": recovery.BAD_STEP}
        tests |= dict.fromkeys(
            EVENING_TABLES & self._tables.keys(), "NOT json_valid(coalesce(state, 0))"
        )
        for table, is_bad in tests.items():
            if self._sql.execute(f"DELETE FROM {table} WHERE {is_bad}").rowcount:
                self.losses.harmed.add(table)

    def fill_in(self, backup: Path) -> None:
        """Only where rows were lost: everywhere else, the journal is newer."""
        sql = self._sql
        sql.commit()
        with suppress(recovery.Damaged, recovery.Newer):
            if stored_version(backup) != self._layout.version:
                return
            recovery.check(backup)
            sql.execute("ATTACH ? AS backup", [str(backup)])
            if not sql.execute(
                "SELECT 1 FROM steps AS ours JOIN backup.steps AS theirs USING (game, number)"
                " WHERE ours.value != theirs.value OR ours.chance != theirs.chance LIMIT 1"
            ).fetchall():
                self._take_from_backup()
            sql.commit()
            sql.execute("DETACH backup")

    def _take_from_backup(self) -> None:
        sql, losses = self._sql, self.losses
        losses.had_backup = True
        if "games" in losses.harmed:
            missing = "SELECT id FROM backup.games EXCEPT SELECT id FROM games"
            losses.from_backup |= self._numbers(missing)
        if "steps" in losses.harmed:
            missing = "SELECT game, number FROM backup.steps EXCEPT SELECT game, number FROM steps"
            losses.from_backup |= self._numbers(f"SELECT game FROM ({missing})")
        # No backup is made during a game, so an unfinished game in one had been abandoned.
        abandoned = self._numbers("SELECT id FROM backup.games WHERE outcome IS NULL")
        self._before_a_gap = {step for step in self._before_a_gap if step[0] not in abandoned}
        for table in losses.harmed - {SEQUENCES, "files"}:
            sql.execute(
                f"INSERT OR IGNORE INTO {table}"
                f" SELECT * FROM backup.{table} EXCEPT SELECT * FROM {table}"
            )
        raise_counters(sql, dict(sql.execute(f"SELECT * FROM backup.{SEQUENCES}").fetchall()))
        self._note_games()

    def drop_broken_games(self) -> None:
        sql, losses = self._sql, self.losses
        whole = set()
        for game, outcome, last in sql.execute(
            "SELECT id, outcome, max(number) FROM games JOIN steps ON steps.game = id"
            " GROUP BY id HAVING count(*) = max(number) + 1"
        ).fetchall():
            in_doubt = (game, last) in self._before_a_gap
            if (in_doubt or game in losses.from_backup) and not self._ends(game, last, outcome):
                continue
            if in_doubt and not outcome:
                # The newest game may be on the table, and must not go back to an earlier prompt.
                if game == max(self._known):
                    continue
                losses.perhaps_cut_short.add(game)
            whole.add(game)
        losses.games_kept, losses.lost = len(whole), self._known - whole
        losses.from_backup &= whole
        for table, column in [("games", "id"), *self._references_to("games")]:
            sql.executemany(f"DELETE FROM {table} WHERE {column} = ?", zip(losses.lost))

    def _ends(self, game: int, last: int, outcome: str | None) -> bool:
        """Whether its last step ends it as its outcome says, or leaves it open if it has none."""
        (told,) = self._sql.execute(
            "SELECT told FROM steps WHERE game = ? AND number = ?", [game, last]
        ).fetchone()
        events = [each["event"] for each in json.loads(told)]
        winners = [event["winner"] for event in events if event["event"] == "game_ended"]
        return winners == ([json.loads(outcome)["winner"]] if outcome else [])

    def protect_numbers(self) -> None:
        """So that no number is given twice, even that of a lost or deleted game."""
        raise_counters(self._sql, self._counters)
        raise_counters(self._sql, {"games": max(self._known, default=0)})
        if SEQUENCES in self.losses.harmed:
            self._sql.execute(f"UPDATE {SEQUENCES} SET seq = (seq / 1000 + 1) * 1000")

    def migrate(self, keep: recovery.Keeper | None) -> None:
        sql = self._sql
        try:
            with recovery.finding_damage():
                recovery.migrate(sql, keep)
                recovery.read_evening(sql)
        except recovery.Damaged:
            sql.rollback()
            for table in EVENING_TABLES.intersection(recovery.tables_in(sql)):
                sql.execute(f"DELETE FROM {table}")
                self.losses.harmed.add(table)
            sql.commit()
            recovery.migrate(sql, keep)

    def settle_evening(self) -> int | None:
        """Returns the game that is still on the table."""
        sql, losses = self._sql, self.losses
        (latest,) = self._numbers("SELECT coalesce(max(evening), 0) FROM games")
        evening = recovery.read_evening(sql) or Evening(new_code(), number=latest + 1)
        is_stale = losses.had_backup and losses.harmed & EVENING_TABLES
        if is_stale or evening.game_on_table not in self._known - losses.lost:
            evening = replace(evening, game_on_table=None, reseated=False)
        save_evening(sql, replace(evening, number=max(evening.number, latest)))
        return evening.game_on_table

    def settle_people(self, on_table: int | None) -> None:
        """Remake, from each game's names and steps, the seats and scores that it has lost."""
        archive = Archive(self._sql)
        gone = "person NOT IN (SELECT id FROM people)"
        self._sql.execute(f"DELETE FROM handovers WHERE {gone}")
        self._sql.execute(f"UPDATE seats SET person = NULL WHERE {gone}")
        games = self._numbers(LACKING_SEATS)
        if "results" in self.losses.harmed:
            games |= self._numbers("SELECT game FROM seats WHERE won ISNULL")
        if self.losses.harmed & EVENING_TABLES:
            # It may have been waiting for the table to move on.
            games |= self._numbers("SELECT id FROM games ORDER BY id DESC LIMIT 1")
        for game in sorted(games):
            archive.rebuild(game, moved_on=game != on_table)
        archive.people.forget_unseated()
        if self.losses.had_backup and self.losses.harmed & {"games", "people"}:
            # One of the two is from before any change of name since the backup.
            for person in archive.people.everyone():
                archive.people.respell(person, person.name)

    def _references_to(self, parent: str) -> list[tuple[str, str]]:
        """Each table and column."""
        return self._sql.execute(
            'SELECT name, "from" FROM sqlite_master, pragma_foreign_key_list(name)'
            " WHERE type = 'table' AND \"table\" = ?",
            [parent],
        ).fetchall()

    def _numbers(self, query: str) -> set[int]:
        return {number for (number,) in self._sql.execute(query)}


def raise_counters(sql: sqlite3.Connection, least: Mapping[str, int]) -> None:
    """Have each table's next id be above this."""
    now = dict(sql.execute(f"SELECT * FROM main.{SEQUENCES}").fetchall())
    with sql:
        for table, number in least.items():
            sql.execute(f"DELETE FROM main.{SEQUENCES} WHERE name = ?", [table])
            highest = max(number, now.get(table, 0))
            sql.execute(f"INSERT INTO main.{SEQUENCES} VALUES (?, ?)", [table, highest])
