"""Screens that stay on, on plain HTTP, where there is no Wake Lock."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import enter, press
from tests.support.routes.steps import seat_everyone, start
from tests.support.screens import touring
from tests.support.server import eventually
from tests.support.tables import NAMES, answer, play_until
from web.assets import files
from web.layouts.phone import phone_page

PLAYING = "() => [...document.querySelectorAll('video')].some((v) => !v.paused && v.currentTime)"


@pytest.fixture
def tour(browser, tmp_path):
    with touring(browser, tmp_path, NAMES[:5]) as tour:
        yield tour


def ready(tour):
    """A guest's page, once it has been tapped."""
    start(tour)
    page = tour.phone("ready", tour.token(2)).page
    press(page, "I am ready")
    return page


def test_a_phone_plays_a_video_during_the_game_unless_it_saves_battery(tour):
    page = ready(tour)
    assert page.evaluate("navigator.wakeLock") is None
    eventually(lambda: page.evaluate(PLAYING), "the video")
    enter(page, "Table")
    page.get_by_label("Save battery").check()
    eventually(lambda: not page.evaluate(PLAYING), "the video to stop")
    page.get_by_label("Save battery").uncheck()
    eventually(lambda: page.evaluate(PLAYING), "the video")
    tour.table.narration.tune(tour.host, "awake", False)
    eventually(lambda: not page.evaluate(PLAYING), "the host's switch")


def test_a_phone_that_cannot_stay_awake_says_so_once(tour):
    seat_everyone(tour)
    page = tour.phone("lobby", tour.token(2)).page
    page.route("**/awake.mp4", lambda route: route.abort())
    ready(tour)
    advice = page.get_by_text("Turn off auto-lock")
    advice.click()
    page.reload()
    page.evaluate("import('/static/awake.js')")
    press(page, "Rules")
    eventually(lambda: page.evaluate("document.querySelector('video')?.error?.code"), "a failure")
    expect(advice).to_be_hidden()


def test_a_phone_dims_when_left_alone_and_buzzes_once_when_asked(tour):
    seat_everyone(tour)
    page = tour.phone("lobby", tour.token(2)).page
    page.clock.install()
    ready(tour)
    eventually(lambda: page.evaluate(PLAYING), "the video")
    page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++; }")
    play_until(tour.table, "team")
    tour.phone("watching", tour.token(2))
    page.clock.fast_forward(31_000)
    expect(page.locator("html[data-dimmed]")).to_have_count(1)
    assert page.evaluate("buzzes") == 0
    play_until(tour.table, "vote")
    expect(page.locator("html[data-dimmed]")).to_have_count(0)
    answer(tour.table, 1, "approve")
    tour.phone("voting", tour.token(2))
    assert page.evaluate("buzzes") == 1


def test_every_phone_buzzes_for_the_assassin(tour):
    start(tour, roles="dealt", characters=["commander"])
    play_until(tour.table, "assassinate")
    now = tour.table.snapshot
    buzzes = {phone_page(now, tour.token(seat))["awake"].inputs["buzz"] for seat in range(1, 6)}
    assert buzzes == {now.playing.step}


def test_open_votes_keep_their_sides(tour):
    start(tour, votes="open")
    play_until(tour.table, "vote")
    page = tour.phone("vote", tour.host).page
    for _ in range(12):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert page.locator("[data-ui-swapped]").count() == 0


def test_the_video_can_be_fetched_by_ranges(client):
    response = client.get("/static/awake.mp4", headers={"Range": "bytes=4-7"})
    assert (response.status_code, response.data) == (206, b"ftyp")


def test_a_browser_without_what_the_styles_need_is_told_so(tour):
    page = tour.phone("join").page
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.route(
        "**/base.css",
        lambda route: route.fulfill(
            content_type="text/css",
            body=files()["base.css"].decode().replace(":has(", ":never-heard-of("),
        ),
    )
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_a_script_that_failed_to_load_is_tried_again(tour):
    seat_everyone(tour)
    page = tour.phone("lobby", tour.token(2)).page
    page.route("**/awake.js", lambda route: route.abort())
    ready(tour)
    eventually(lambda: page.evaluate(PLAYING), "the video")
