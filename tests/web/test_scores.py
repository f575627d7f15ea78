import csv

import pytest
from babel import Locale

from companion.table.seating.names import EMBLEMS
from tests.support.server import CODE
from tests.support.tables import win_as_spies
from web.emblems import STENCILS
from web.routes.scores import as_text

FORMULAS = ["=1+1", "+44", "-A1", "@Ann", "#N/A", "'Bo", "true", "WAHR"]
NUMBERS = ["007", "1,5", "1e3", "(5)", "50%", "$5", "R$ 5", "5 EUR", "1/2", "5 pm", "12:30"]
DATES = ["May 5", "SEPT2", "5-Mar", "Mai 5", "3. März", "1 Okt", "5月5日"]


@pytest.mark.parametrize("name", [*FORMULAS, *NUMBERS, *DATES])
def test_a_name_that_a_spreadsheet_would_read_as_a_value_is_marked_as_text(name):
    assert as_text(name, Locale("de")) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["Pad 1", "R2D2", "2Pac", "P1", "Mark 2", "May", "🐱 Tom", "Пульт 3", "Ann; Bo"]
)
def test_a_harmless_name_is_left_as_it_is(name):
    assert as_text(name, Locale("de")) == name


def test_a_formula_does_not_begin_a_cell_where_another_separator_parts_them():
    assert as_text("a;=1,+2", Locale("en")) == "a;'=1,'+2"


@pytest.mark.parametrize(
    ("browser", "chosen", "separator"),
    [
        *((tag, "", ";") for tag in ("de", "fr-FR", "es", "pt-BR", "ru", "de-CH", "nl-NL")),
        *((tag, "", ",") for tag in ("en-GB", "zh-CN", "es-MX", "ja", "*", "", "x-y-z")),
        ("en-US", "de", ";"),
    ],
)
def test_the_separator_is_the_one_that_the_readers_spreadsheet_expects(
    client, browser, chosen, separator
):
    asked = {"Accept-Language": browser, "Cookie": f"language={chosen}"}
    text = client.get(f"/history/scores.csv?code={CODE}", headers=asked).data.decode("utf-8-sig")
    assert len(next(csv.reader(text.splitlines(), delimiter=separator))) == 7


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
