"""What the table page shows of The Resistance, and how it moves."""

import re
from pathlib import Path

import pytest
from markupsafe import Markup

import web
from companion.games.resistance.lesson import Topic
from companion.games.resistance.modules.plots.cards import TERMS, Plot
from companion.games.resistance.operations import operation
from tests.support.browser import TV
from tests.support.devtools import emulate_size
from tests.support.routes.steps import start
from tests.support.screens import touring
from tests.support.server import CODE, eventually
from tests.support.show import whole_show
from tests.support.snapshots import steps_shown
from tests.support.tables import NAMES, answer_all, board, end_pauses, play_until, propose, seat
from web.assets import FOLDER

STATIC = Path(web.__file__).parent / "static"
SHEETS = sorted(STATIC.rglob("*.css"))
NOT_ON_THE_TABLE = {"phone.css", "bench.css", "records.css"}


@pytest.fixture
def tour(browser, tmp_path):
    with touring(browser, tmp_path, NAMES[:7]) as tour:
        yield tour


def animated_in(css):
    for frames in re.findall(r"@keyframes[^{]+\{((?:[^{}]*\{[^{}]*\})+)", css):
        yield from re.findall(r"([\w-]+)\s*:", frames)
    for value in re.findall(r"transition(?:-property)?\s*:([^;}]+)", css):
        yield from (each.split()[0] for each in re.sub(r"\(.*?\)", "", value).split(","))


def test_only_transforms_and_opacity_are_animated():
    animated = {
        (sheet.name, moved)
        for sheet in SHEETS
        if sheet.name not in NOT_ON_THE_TABLE
        for moved in animated_in(sheet.read_text(encoding="utf-8"))
    }
    assert {moved for _, moved in animated} - {"none"} == {"transform", "opacity"}, animated


def test_any_other_animation_is_noticed():
    css = "a { transition: color 1s steps(2, end), 1s } @keyframes b { 1% { top: 0 } to { x: 0 } }"
    assert set(animated_in(css)) == {"color", "1s", "top", "x"}


def test_the_evidence_and_the_cast_are_true_and_never_ahead_of_the_voice(tour):
    table, reds = tour.table, 0
    emulate_size(tour.tv("lobby").page, TV, shrunk=True)
    for _, moment in whole_show(tour):
        now = table.snapshot
        if moment == "team":
            page, public = tour.tv(moment).page, board(table)
            files = page.locator(".file").all_text_contents()
            for ended in (each for each in now.events() if each["event"] == "mission_ended"):
                text, number = files[ended["mission"] - 1], ended["mission"]
                led = [e for e in now.events() if e.get("mission") == number and "leader" in e][-1]
                assert str(operation(1, number).title) in text
                assert f"{ended['fails']} Fail" in text
                assert ("Sabotaged" in text) is (ended["result"] == "fail")
                named = re.findall("|".join(NAMES), text)
                assert named == [NAMES[at - 1] for at in (led["leader"], *ended["team"])]
            fifth = (public["leader"] + 3 - public["rejections"]) % 7
            assert NAMES[fifth] in page.locator(".seat", has_text="fifth team").inner_text()
            reds += (red := page.locator(".last-chance").count())
            assert red == (public["rejections"] == 4)
        elif moment in ("unmasking_began", "seat_turned", "only_spies_left"):
            page = tour.tv(moment).page
            told = {s["seat"]: s["side"] for s in steps_shown(now.unmasking) if "side" in s}
            fronts = enumerate(page.locator(".role-cards .front").all(), 1)
            turned = ((at, front) for at, front in fronts if front.text_content().strip())
            shown = {at: front.locator(".role").text_content() for at, front in turned}
            words = {"spies": "Spy", "resistance": "Resistance"}
            assert shown == {at: words[side] for at, side in told.items()}
    assert reds == 1
    assert tour.tv("summary").page.locator(".role-cards .line").count() == len(now.names)


def test_the_leaders_token_travels_to_the_next_seat(tour):
    start(tour)
    play_until(tour.table, "team")
    page = tour.tv("team").page
    leader = ".lead-token.leader"
    page.locator(leader).evaluate("at => at.ontransitionend = () => (window.moved = true)")
    propose(tour.table)
    end_pauses(tour.table)
    answer_all(tour.table, "reject")
    tour.tv("votes-in")
    end_pauses(tour.table)
    tour.tv("team")
    eventually(lambda: page.evaluate("window.moved"), "the token to move")
    # That may have been the end of an earlier move.
    page.locator(leader).evaluate(
        "at => Promise.allSettled(at.getAnimations().map(a => a.finished))"
    )
    token, chair = (page.locator(at).bounding_box() for at in (leader, ".seat >> nth=1"))
    assert token["x"] + token["width"] / 2 == pytest.approx(chair["x"] + chair["width"] / 2, abs=2)


def test_the_lesson_has_a_scene_for_every_topic_even_with_empty_seats(client, table):
    host, _ = seat(table, 2)
    table.narration.tune(host, "pace", "quick")
    table.narration.teach(host)
    headings = set()
    while pause := table.snapshot.pause:
        page = client.get(f"/table?code={CODE}").text
        assert re.search("Ann.*Ben.*Seat 3", Markup(page).striptags())
        headings.add(re.search("<h1.*?>(.*?)</h1>", page)[1])
        table.presenter.end_pause(pause.id)
    assert len(headings) == len(Topic)


def test_every_plot_card_has_an_icon_of_its_own():
    assert len({TERMS[plot].icon for plot in Plot} - {""}) == len(Plot)


def test_the_stages_styles_share_no_class_with_another_games():
    """The table page loads them whatever the game."""

    def styled(*patterns):
        sheets = [sheet for pattern in patterns for sheet in FOLDER.glob(pattern)]
        return {name for at in sheets for name in re.findall(r"^\.[\w-]+", at.read_text(), re.M)}

    stage = styled("games/resistance_table/*.css", "games/resistance_evidence.css", "scenery.css")
    assert stage
    assert not stage & styled("games/exploit.css", "games/specter_ops.css")
