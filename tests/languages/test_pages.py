"""The table's language, and each phone's."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from companion.languages import LANGUAGES, language
from companion.messages import msg
from companion.table.preferences import Preferences
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.browser import enter
from tests.support.routes.steps import seat_everyone, start
from tests.support.screens import touring
from tests.support.server import CODE
from tests.support.tables import NAMES, play_until, seat
from web.app import create_app


@pytest.fixture
def get(table):
    client = create_app(table).test_client(use_cookies=False)
    return lambda path, **headers: client.get(
        f"{path}?code={CODE}", headers={key.replace("_", "-"): at for key, at in headers.items()}
    )


def language_of(page):
    return re.search(r'<html lang="(.*?)"', page.text)[1]


@pytest.mark.parametrize(
    ("asked", "cookie", "shown"),
    [
        ("", "", "fr"),
        ("*", "", "fr"),
        ("ja,ko;q=0.5", "", "fr"),
        ("es-MX,en;q=0.8", "", "es"),
        ("ja,en;q=0.2,ZH-hans-cn;q=0.9", "", "zh"),
        ("de;q=0", "", "fr"),
        ("es", "language=ru", "ru"),
        ("es", "language=../nl", "es"),
    ],
)
def test_a_phone_has_its_choice_or_its_browsers_or_the_tables(table, get, asked, cookie, shown):
    table.narration.tune(seat(table)[0], "language", "fr")
    assert language_of(get("/", Accept_Language=asked, Cookie=cookie)) == shown
    assert language_of(get("/table", Accept_Language=asked, Cookie=cookie)) == "fr"


def test_json_changes_only_its_error_sentence(table, get):
    host, *_ = seat(table)
    table.play.start(host, options={"inquisitor": True})
    before = get("/api/view").json
    table.narration.tune(host, "language", "de")
    assert get("/api/view", Accept_Language="ru").json == before
    sentence = msg("There is nothing at this address.")
    assert get("/api/nothing").json == {"error": str(sentence)}
    in_russian = get("/api/nothing", Accept_Language="ru").json
    assert in_russian == {"error": language("ru").render(sentence)} != {"error": str(sentence)}


@pytest.mark.parametrize("tag", LANGUAGES)
def test_the_history_reads_in_any_language(table, get, tag):
    table.play.start(seat(table)[0])
    play_until(table)
    won = language(tag).render(msg("Won by the Resistance"))
    assert won in get("/history/1", Accept_Language=tag).text.replace("&#39;", "'")


def test_the_hosts_choice_outlasts_a_restart_and_a_flag_beats_it(open_table):
    table = open_table(defaults=Preferences(language="es"))
    assert table.snapshot.language.tag == "es"
    table.lobby.sit(Pad(3))
    table.narration.tune(HOST_PAD, "language", "ru")
    assert table.snapshot.names == (language("ru").render(msg("Pad {number}", number=3)),)
    assert open_table(defaults=Preferences(language="es")).snapshot.language.tag == "ru"
    assert open_table(language=language("zh")).snapshot.preferences.language == "zh"


def test_an_english_table_loads_no_other_catalogue(tmp_path):
    program = f"""
import pathlib, sys
import companion.cli
from companion.languages import language
from companion.table import Table
from web.app import create_app
table = Table(pathlib.Path({str(tmp_path)!r}), code="{CODE}")
create_app(table).test_client().get("/?code={CODE}", headers={{"Accept-Language": "en-GB,de"}})
print(language.cache_info().currsize, "babel" in sys.modules, "anyascii" in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert ran.stdout.split() == [b"1", b"False", b"False"]


def test_a_mixed_table_plays_one_game(browser, tmp_path):
    def shows(page, tag, message):
        expect(page.locator("html")).to_have_attribute("lang", tag)
        expect(page.locator("body")).to_contain_text(language(tag).render(message))

    with touring(browser, tmp_path, NAMES[:5], reduced_motion="reduce") as tour:
        seat_everyone(tour)
        host, tv = tour.phone("lobby", tour.host).page, tour.tv("lobby").page
        guest = tour.phone("lobby", tour.token(2)).page
        host.locator("main summary", has_text="Table language").click()
        enter(host.locator("main"), "Deutsch")
        shows(tv, "de", msg("Ready when the host is"))
        enter(guest, "Table")
        guest.get_by_label("Language on this screen").select_option(label="Español")
        shows(guest, "es", msg("My seat"))
        start(tour)
        tour.table.presenter.caption(caption := msg("Votes are anonymous."))
        for page, tag in ((host, "en"), (tv, "de"), (guest, "es")):
            shows(page, tag, caption)


def test_a_phone_in_another_language_is_told_which_the_table_now_speaks(table):
    heard = []
    table.listen(lambda cue: heard.extend(cue.events))
    table.narration.tune(HOST_PAD, "language", "de")
    assert "Deutsch" in language("ru").render(heard[-1].text)
