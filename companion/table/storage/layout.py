"""Working out which table each page of a damaged journal belongs to."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.table.storage import schema
from companion.table.storage.pages import Pages, Row

FILES = "CREATE TABLE files (name TEXT PRIMARY KEY, content BLOB NOT NULL)"
"""The one table that a backup has and a journal does not."""
SEQUENCES = "sqlite_sequence"
TYPES = {"INTEGER": int, "TEXT": str, "BLOB": bytes}


class Tree(Struct, frozen=True):
    """How the rows of one table or index are stored."""

    name: str
    is_table: bool
    has_rowids: bool
    columns: list[str]
    """In the order in which they are stored."""
    types: list[tuple[type, ...]]
    rowid_column: int | None
    fewest: int
    """A row that was stored before a column was added does not have it."""

    def fits(self, row: Row) -> bool:
        return (
            (row.rowid is not None) == self.has_rowids
            and self.fewest <= len(row.values) <= len(self.columns)
            and all(map(isinstance, row.values, self.types))
        )

    def named(self, row: Row) -> dict[str, Any]:
        named = dict(zip(self.columns, row.values, strict=False))
        if self.rowid_column is not None:
            named[self.columns[self.rowid_column]] = row.rowid
        return named


def trees_of(sql: sqlite3.Connection) -> list[Tree]:
    """Tables first, each kind in the order in which it was made."""
    found = sql.execute(
        "SELECT name, tbl_name FROM sqlite_master WHERE rootpage ORDER BY type DESC, rowid"
    )
    return [tree_of(sql, name, table) for name, table in found.fetchall()]


def tree_of(sql: sqlite3.Connection, name: str, table: str) -> Tree:
    if name == SEQUENCES:
        return Tree(name, True, True, ["name", "seq"], [(str,), (int,)], None, 2)
    described = sql.execute("SELECT * FROM pragma_table_info(?)", [table]).fetchall()
    in_index = sql.execute("SELECT name FROM pragma_index_xinfo(?)", [name]).fetchall()
    keys = [at for at, _, declared, *_, key in described if key and declared == "INTEGER"]
    rowid = keys[0] if keys and not in_index and sum(each[5] for each in described) == 1 else None
    types: dict[str, tuple[type, ...]] = {}
    needed = set()
    for at, column, declared, not_null, default, _ in described:
        kinds = (TYPES.get(declared, object), *([] if not_null else [type(None)]))
        types[column] = (type(None),) if at == rowid else kinds
        if name != table or (not_null and default is None):
            needed.add(column)
    columns = [column for (column,) in in_index] or list(types)
    fewest = max((at for at, each in enumerate(columns, 1) if each in needed), default=1)
    kinds_by_column = [types.get(column, (int,)) for column in columns]
    return Tree(name, name == table, not in_index, columns, kinds_by_column, rowid, fewest)


class Layout:
    """Which pages of a damaged file hold which table, supposing one version of the schema."""

    def __init__(self, pages: Pages, version: int) -> None:
        self.version = version
        with closing(sqlite3.connect(":memory:")) as model:
            build(model, version)
            self.trees = trees_of(model)
        samples = {root: next(filter(None, pages.rows(root)), None) for root in pages.roots}
        listing = [root for root, row in samples.items() if root == 1 or is_of_schema(row)]
        stored = [row for root in {1, *listing} for row in pages.rows(root)]
        roots = {row.values[1]: row.values[3] for row in stored if row and is_of_schema(row)}
        self.hides_a_leaf = pages.may_hide_a_leaf({1, *roots.values()})
        self.branches: dict[str, list[int]] = {
            tree.name: [roots[tree.name]] if tree.name in roots else [] for tree in self.trees
        }
        self.harmed = {name for name, root in roots.items() if root and not all(pages.rows(root))}
        self.score = 0
        unlisted = [tree for tree in self.trees if tree.name not in roots and not all(stored)]
        loose = [root for root in samples if root not in {*listing, *roots.values()}]
        for root in loose:
            if sample := samples[root]:
                self._place(root, sample, unlisted)
        # Each tree has a root, even an empty one. Only a backup has `files` and its index.
        if not loose or (self.hides_a_leaf and len(unlisted) - len(loose) not in (0, 2)):
            self.harmed |= {tree.name for tree in unlisted if not self.branches[tree.name]}
        for tree in self.trees:
            found = [samples.get(root) for root in self.branches[tree.name]]
            self.score += sum(1 + is_exact(tree, row) for row in found if row and tree.fits(row))

    def _place(self, root: int, sample: Row, unlisted: list[Tree]) -> None:
        """A page that nothing points to is a root that is not listed, or a branch cut off."""
        fitting = [
            t for t in self.trees if t in unlisted or t.name in self.harmed if t.fits(sample)
        ]
        fitting = [tree for tree in fitting if is_exact(tree, sample)] or fitting
        rootless = [tree for tree in fitting if not self.branches[tree.name]]
        if rootless:
            self.branches[rootless[0].name].append(root)
        elif len(fitting) == 1:
            self.branches[fitting[0].name].append(root)
            self.harmed.add(fitting[0].name)
        else:
            self.harmed |= {tree.name for tree in fitting}


def is_exact(tree: Tree, row: Row) -> bool:
    return len(row.values) == len(tree.columns)


def is_of_schema(row: Row | None) -> bool:
    match row:
        case Row(int(), ["table" | "index" | "trigger", str(), str(), int(), _]):
            return True
    return False


def build(sql: sqlite3.Connection, version: int) -> None:
    schema.migrate(sql, version)
    sql.execute(FILES)


def layout_of(pages: Pages, version: int | None) -> Layout:
    """If the header has lost the version, takes the one whose layout fits the pages best."""
    versions = range(schema.VERSION, 0, -1)
    if version and version in versions:
        return Layout(pages, version)
    return max((Layout(pages, each) for each in versions), key=lambda layout: layout.score)


def is_journal(path: Path) -> bool:
    """Whether this, which may be only the start of a file, has or had our games and steps."""
    with path.open("rb") as file:
        pages = Pages(file, path)
        rows = [row for root in pages.roots for row in pages.rows(root) if row]
        if {"games", "steps"} <= {row.values[1] for row in rows if is_of_schema(row)}:
            return True
        steps = next(tree for tree in layout_of(pages, None).trees if tree.name == "steps")
        return any(steps.fits(row) and is_exact(steps, row) for row in rows)
