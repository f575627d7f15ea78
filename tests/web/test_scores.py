import csv

import pytest

from companion.table.state.emblems import EMBLEMS
from tests.support.server import CODE
from tests.support.tables import win_as_spies
from web.emblems import STENCILS
from web.scores import as_text


@pytest.mark.parametrize("name", ["=1+1", "+44", "-A1", "@Ann", "007", "May 5", "true", "'Bo"])
def test_a_name_that_a_spreadsheet_would_read_as_a_value_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_a_formula_does_not_begin_a_cell_where_semicolons_part_them():
    assert as_text("a;=1") == "'a;'=1"


def test_the_scores_export_with_each_side(client, table):
    names = ["Zoë", 'Ann "Bo", Jr', "=cmd()", "Дмитрий", "Eva"]
    host, *_ = (table.lobby.join(name)[1] for name in names)
    table.play.start(host, options={"roles": "dealt"})
    spies = win_as_spies(table)
    assert client.get("/history/scores.csv").status_code == 401
    exported = client.get(f"/history/scores.csv?code={CODE}").data
    heading, *rows = csv.reader(exported.decode("utf-8-sig").splitlines())
    assert exported.startswith(b"\xef\xbb\xbf")
    assert len(heading) == 7
    assert {row[0]: "".join(row[1:]) for row in rows} == {
        name.replace("=", "'="): "110011" if name in spies else "010100" for name in names
    }


def test_every_emblem_has_a_drawing():
    assert len(set(STENCILS.values())) == EMBLEMS
