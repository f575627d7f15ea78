from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import Match, Refused
from companion.games.specter_ops.board_text import read_board, read_grid, write_board, write_sheet
from companion.games.specter_ops.boards import COLD_HARBOUR, template
from companion.games.specter_ops.grid import PLACES
from companion.games.specter_ops.terrain import START, Terrain, reach

SHIPPED = read_board(COLD_HARBOUR)
SHEET = write_sheet(SHIPPED)


def marked(**marks):
    rows = [list(row) for row in template().rows]
    for space, mark in marks.items():
        x, y = PLACES[space]
        rows[y][x] = mark
    return write_board(Terrain("Marked", tuple(map("".join, rows))))


def test_the_shipped_board_has_no_pockets_and_six_sites_for_each_objective():
    assert set(reach(START, len(PLACES), SHIPPED.ground)) == SHIPPED.ground
    assert [len(SHIPPED.marked(section)) for section in "1234"] == [6] * 4


def test_the_template_is_playable_as_it_stands():
    assert read_board(marked()).marked("4") == ["U14", "V16", "P18", "R18", "T18", "V18"]


@pytest.mark.parametrize(
    "text",
    [
        COLD_HARBOUR.replace("\n", "\r\n\r\n"),
        "Cold Harbour\n" + "\n".join(SHIPPED.rows),
        f"```\n{COLD_HARBOUR}```\nDrawn last week.",
        SHEET,
        SHEET.replace(".", "").lower().replace("cold harbour", "Cold Harbour" + "," * 23),
        "\ufeffsep=;\n" + SHEET.replace(",", ";"),
        SHEET.replace(",", "\t"),
        "\n".join(
            f',"{line.replace(",", chr(34) + "," + chr(34))}",,' for line in SHEET.splitlines()
        ),
    ],
    ids=[
        "spaced",
        "bare",
        "fenced",
        "csv",
        "blank cells",
        "semicolons",
        "tabs",
        "quoted, indented",
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(text):
    assert read_board(text) == SHIPPED


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (marked(C5="?"), "C5 has the unknown mark '?'"),
        (marked(C5=". ."), "Row 5 has 24 spaces"),
        (marked(C5=" "), "Row 5 has 22 spaces"),
        (marked().replace("\n17 ", "\n18 "), "Row 17 is missing"),
        (marked().rsplit("\n32 ")[0], "this has 31 rows"),
        (marked(A3="#"), "A3 cannot be reached"),
        (marked(V2="#", W2="#", V3="#", V4="#", W4="#"), "W3 cannot be reached"),
        (marked(A1="1", A2="#", B1="#", B2="#"), "site on A1 cannot be reached"),
        (marked(K17="."), "K17"),
        (marked(N1="#"), "N1"),
        ("", "this has 0 rows"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_flaw_is_named_by_its_place(text, words):
    with pytest.raises(Refused) as refusal:
        Match("specter_ops", 2, board=text)
    assert words in str(refusal.value)


def test_a_name_is_never_exported_as_a_formula():
    board = read_board(COLD_HARBOUR.replace("Cold Harbour", "=SUM(A1)"))
    assert board.name == "SUM(A1)"
    assert "=" not in write_sheet(board)


@pytest.mark.parametrize("name", ["Box (v1.1)", "Box v1+1", "हमारा नक्शा", "(Old) Ann's box"])
def test_a_name_is_kept_as_it_was_typed(name):
    board = read_board(COLD_HARBOUR.replace("Cold Harbour", name))
    assert board.name == read_board(write_sheet(board)).name == name


def bare_sheet(rows):
    """With no row numbers, and open spaces left blank."""
    return "Bare\n" + "".join(",".join(row).replace(".", "") + "\n" for row in rows)


@pytest.mark.parametrize("y", [0, 4, 31])
@pytest.mark.parametrize("row", ["..a..b..c..d" + "." * 11, "abcd" * 5 + "abc"])
def test_a_row_of_unknown_marks_is_still_a_row(y, row):
    rows = (*SHIPPED.rows[:y], row, *SHIPPED.rows[y + 1 :])
    space = f"{'ABC'[row.index('a')]}{y + 1}"
    for text in (bare_sheet(rows), write_board(Terrain("Odd", rows))):
        with pytest.raises(Refused, match=f"{space} has the unknown mark 'a'"):
            read_grid(text)


@pytest.mark.parametrize("y", [0, 4, 31])
def test_a_blank_row_of_a_sheet_is_open_ground(y):
    rows = (*SHIPPED.rows[:y], "." * 23, *SHIPPED.rows[y + 1 :])
    assert read_grid(bare_sheet(rows)) == Terrain("Bare", rows)


@given(
    st.sampled_from([COLD_HARBOUR, SHEET, ""]),
    st.lists(st.tuples(st.integers(0, 1700), st.integers(0, 60), st.text(max_size=20)), max_size=4),
)
@pytest.mark.slow
def test_no_file_gives_a_traceback_and_what_is_read_is_kept_exactly(text, edits):
    for at, cut, typed in edits:
        text = text[:at] + typed + text[at + cut :]
    with suppress(Refused):
        board = read_grid(text)
        assert read_grid(write_board(board)) == board
        read_board(text)
