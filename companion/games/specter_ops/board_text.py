"""Boards as plain text: a name, then a grid of marks, as typed or as a spreadsheet saves it."""

import csv
import re
import unicodedata
from functools import lru_cache

from companion.games.specter_ops.grid import COLUMNS, PLACES, ROWS, SPACES, within
from companion.games.specter_ops.terrain import (
    EXITS,
    OPEN,
    PRINTED_VEHICLE_START,
    ROAD,
    SECTIONS,
    START,
    STRUCTURE,
    VEHICLE_START,
    Terrain,
    reach,
)
from companion.messages import msg
from companion.script import Refused

NAME_LENGTH = 40
UNNAMED = "Our board"
MARKS = {
    **dict.fromkeys([OPEN, ""], OPEN),
    **dict.fromkeys([ROAD, "R"], ROAD),
    **dict.fromkeys([STRUCTURE, "X"], STRUCTURE),
    **{f"{section}{decimals}": section for section in SECTIONS for decimals in ("", ".0", ",0")},
}
SHEET_MARKS = {ROAD: "R", STRUCTURE: "X"}
"""A spreadsheet would take "=" for a formula."""
GRID_LIKE = 10
"""A line with fewer cells than this is a title or a note."""

Cells = list[str]


def write_board(terrain: Terrain) -> str:
    rows = (f"{number:2} {' '.join(row)}" for number, row in enumerate(terrain.rows, 1))
    return "\n".join([terrain.name, f"   {' '.join(COLUMNS)}", *rows, ""])


def write_sheet(terrain: Terrain) -> str:
    """No mark and no name holds a comma or a quote, so none needs quoting."""
    rows = ([n, *(SHEET_MARKS.get(m, m) for m in row)] for n, row in enumerate(terrain.rows, 1))
    lines = [[terrain.name], ["", *COLUMNS], *rows]
    return "".join(",".join(map(str, cells)) + "\r\n" for cells in lines)


@lru_cache(maxsize=8)
def read_board(text: str) -> Terrain:
    terrain = read_grid(text)
    check_playable(terrain)
    return terrain


def check_playable(terrain: Terrain) -> None:
    if START not in terrain.ground:
        raise Refused(msg("The agent starts on {space}, so it cannot be a structure.", space=START))
    for space in (VEHICLE_START, PRINTED_VEHICLE_START):
        if space not in terrain.roads:
            raise Refused(
                msg("The vehicle may start on {space}, so it must be a road.", space=space)
            )
    reachable = reach(START, len(PLACES), terrain.ground)
    for space in (*EXITS, VEHICLE_START):
        if space not in reachable:
            raise Refused(msg("{space} cannot be reached from {start}.", space=space, start=START))
    for section in SECTIONS:
        if not (sites := terrain.marked(section)):
            raise Refused(
                msg("No structure is marked {mark}, so that objective has no site.", mark=section)
            )
        for site in sites:
            if reachable.keys().isdisjoint(within(site, 1)):
                raise Refused(
                    msg(
                        "The objective site on {space} cannot be reached from {start}.",
                        space=site,
                        start=START,
                    )
                )


def read_grid(text: str) -> Terrain:
    """A board of the right size and marks, which may not yet be playable."""
    lines = split(text)
    places = grid_lines(lines)
    titles = [cells for cells in lines[: min(places, default=len(lines))] if any(cells)]
    width = max((len(lines[at]) for at in places), default=0)
    grid = [as_row(lines[at], width) for at in places]
    if grid and is_heading(grid[0]):
        heading, *grid = grid
        grid = [by_heading(cells, heading) for cells in grid if cells != heading]
    while grid and not any(cells[0] for cells in grid) and min(map(len, grid)) > len(COLUMNS):
        grid = [cells[1:] for cells in grid]
    grid = without_numbers(grid)
    if len(grid) != ROWS:
        raise Refused(
            msg(
                "A board has {rows} rows of {columns} marks, and this has {found} rows.",
                rows=ROWS,
                columns=len(COLUMNS),
                found=len(grid),
            )
        )
    dotted = any(OPEN in cells for cells in grid)
    return Terrain(
        name_in(titles), tuple(read_row(y, cells, dotted) for y, cells in enumerate(grid))
    )


def split(text: str) -> list[Cells]:
    text = unicodedata.normalize("NFKC", text)
    text = "".join(c for c in text if c.isspace() or c.isprintable())
    lines = [line for line in text.splitlines() if not re.match(r"\W*sep=|\s*```", line)]
    for delimiter in "\t;,|":
        if any(line.count(delimiter) >= GRID_LIKE for line in lines):
            rows = (
                next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                for line in lines
            )
            return [[cell.strip() for cell in row] for row in rows]
    return [unspaced(line.split()) for line in lines if line.strip()]


def grid_lines(lines: list[Cells]) -> list[int]:
    """Which lines are the grid. Blank or odd ones count only if the grid is short without them."""
    clear = [at for at, cells in enumerate(lines) if is_grid(cells)]
    if not clear:
        return []
    top, bottom = clear[0], clear[-1]
    heading = lines[top] if is_heading(lines[top]) else None
    missing = ROWS - sum(lines[at] != heading for at in clear)
    cells = {cell for at in clear for cell in lines[at]}
    numbered = str(ROWS // 2) in cells
    others = [at for at in range(top if heading else 0, len(lines)) if at not in clear]
    odd = [at for at in others if has_odd_marks(lines[at], inside=top < at < bottom)]
    blank = [at for at in others if not any(lines[at]) and not numbered]
    inner = [at for at in blank if top < at < bottom]
    outer = [at for at in blank if at not in inner and lines[at] and OPEN not in cells]
    choices = (odd, odd + inner, odd + inner + outer)
    return sorted(clear + next((extra for extra in choices if len(extra) == missing), []))


def has_odd_marks(cells: Cells, inside: bool) -> bool:
    """Whether it could be a row with unknown marks, rather than a title or a note."""
    if len(cells) < GRID_LIKE:
        return inside and any(len(cell) == len(COLUMNS) for cell in cells)
    return any(cells) and (inside or all(len(cell) <= 2 for cell in cells))


def as_row(cells: Cells, width: int) -> Cells:
    if not any(cells):
        return [""] * width
    return cells if len(cells) >= GRID_LIKE else [*cells[:-1], *cells[-1]]


def unspaced(words: Cells) -> Cells:
    """Splits a row that was typed as one word, after its number if it has one."""
    marks = sum(mark.upper() in MARKS for mark in words[-1])
    if len(words) <= 2 and (marks >= GRID_LIKE or words[-1].upper() == COLUMNS):
        return [*words[:-1], *words[-1]]
    return words


def is_heading(cells: Cells) -> bool:
    return len({cell.upper() for cell in cells} & set(COLUMNS)) >= GRID_LIKE


def by_heading(cells: Cells, heading: Cells) -> Cells:
    """Picks a row's cells by the heading's column letters, and puts its number first.

    A typed heading may not line up with its rows, so those are left as they are.
    """
    letters = [cell.upper() for cell in heading]
    if missing := [letter for letter in COLUMNS if letter not in letters]:
        raise Refused(msg("Column {letter} is missing.", letter=missing[0]))
    if len(letters) == len(COLUMNS):
        return cells
    row = cells + [""] * len(letters)
    number = next((row[at] for at, cell in enumerate(letters) if not cell and row[at]), "")
    return [number if number.isdecimal() else "0", *(row[letters.index(each)] for each in COLUMNS)]


def is_grid(cells: Cells) -> bool:
    filled = [cell for cell in cells if cell]
    marks = sum(cell.upper() in MARKS or cell.isdecimal() for cell in filled)
    return len(cells) >= GRID_LIKE and (2 * marks > len(filled) or is_heading(cells))


def without_numbers(grid: list[Cells]) -> list[Cells]:
    numbers = [re.fullmatch(r"0?([0-9]{1,2})([.,]0)?", cells[0]) for cells in grid]
    if not all(numbers) or all(cells[0] in SECTIONS for cells in grid):
        return grid
    for expected, found in enumerate(filter(None, numbers), 1):
        if int(found[1]) not in (0, expected):
            raise Refused(
                msg(
                    "Row {row} is missing: row {found} is in its place.",
                    row=expected,
                    found=found[1],
                )
            )
    return [cells[1:] for cells in grid]


def read_row(y: int, cells: Cells, dotted: bool) -> str:
    """Where open spaces are left blank, a spreadsheet may drop those at the end of a row."""
    length = max((at for at, cell in enumerate(cells, 1) if cell), default=0)
    if length > len(COLUMNS) or (dotted and len(cells) < len(COLUMNS)):
        raise Refused(
            msg(
                "Row {row} has {found} spaces, and needs {needed}.",
                row=y + 1,
                found=length,
                needed=len(COLUMNS),
            )
        )
    for x, cell in enumerate(cells[:length]):
        if cell.upper() not in MARKS:
            raise Refused(
                msg(
                    "{space} has the unknown mark {mark}: write . for open,"
                    " = or R for road, # or X for a structure, or 1 to 4 for an objective's site.",
                    space=SPACES[x, y],
                    mark=repr(cell[:10]),
                )
            )
    return "".join(MARKS[cell.upper()] for cell in cells[:length]).ljust(len(COLUMNS), OPEN)


def name_in(titles: list[Cells]) -> str:
    """The board's name, less anything that would be read back as a formula, cells or a row."""
    title = re.sub(r'[,;|"`=#*]', " ", " ".join(titles[-1])) if titles else ""
    words = re.sub(r"^(?:[^\w(\[]|_)+", "", title).split()
    name = " ".join(words[: GRID_LIKE - 1])[:NAME_LENGTH].strip()
    return name if name and not is_grid(unspaced(name.split())) else UNNAMED
