"""Each screen says what to do or whom it waits for, and no stray tap does harm."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.browser import enter, more, pick, sees
from tests.support.recorded_tables import moments, table_for
from tests.support.records import a_few_setups, label, play_at_random
from tests.support.routes.steps import asked, seat_everyone, start
from tests.support.screens import touring
from tests.support.server import CODE, eventually
from tests.support.tables import NAMES, answer, board, end_pauses, play_until, propose
from web.app import create_app
from web.layouts.phone import phone_page
from web.layouts.table import table_page

FIVE = NAMES[:5]
SHORT = {"width": 375, "height": 553}


@pytest.fixture
def tour(browser, tmp_path):
    with touring(browser, tmp_path, FIVE, SHORT, reduced_motion="reduce") as tour:
        yield tour


@pytest.mark.parametrize("setup", list(a_few_setups()), ids=label)
@pytest.mark.slow
def test_every_prompt_tells_watchers_whom_it_waits_for_or_how_many(setup, tmp_path):
    record, silent = play_at_random(setup, seed=1), set()
    with table_for(record, tmp_path) as table:
        regions = create_app(table).extensions["site"].regions
        for now in moments(table, record):
            if now.pause or not now.in_game:
                continue
            public = now.view()["board"]
            if now.playing.closing and public["answers_due"] == 1:
                continue
            if public["answers_due"] > 1:
                wanted = f"{public['answers_in']} of {public['answers_due']} in"
            else:
                names = [now.names[seat - 1] for seat in now.playing.awaited]
                wanted = f"Waiting for {names[0] if names else 'one answer'}"
            for screen, layout in ("tv", table_page), ("phone", partial(phone_page, token=None)):
                page = regions.page(layout, now)
                if (
                    wanted not in page["progress"].html.striptags()
                    or "data-progress" not in page["main"].html
                ):
                    silent.add((screen, public["asking"]))
    assert not silent


def test_every_phone_shows_the_assassins_list_alike(tour):
    start(tour, roles="dealt", characters=["commander"])
    play_until(tour.table, "assassinate")
    [assassin] = asked(tour.table)
    shown = {tour.phone("list", tour.token(seat)).page.inner_text("main") for seat in range(1, 6)}
    assert len(shown) == 1
    page = tour.phone("list", tour.token(assassin % 5 + 1)).page
    page.locator(".option input").first.check()
    enter(page, "Confirm")
    sees(page, "when the hidden chooser has answered")
    assert tour.table.snapshot.in_game


def test_nothing_uncovers_the_screen_where_an_answer_was_just_given(tour):
    tour.table.lobby.join_several(FIVE)
    start(tour, roles="dealt")
    play_until(tour.table, "vote")
    page = tour.phone("cover", tour.host).page
    sees(page, "Ann and Ben")
    enter(page, "I am Ann")
    highest_answer = page.locator(".cards").bounding_box()["y"]
    enter(page, "Approve")
    button = page.get_by_role("button", name="I am Ben").bounding_box()
    assert button["y"] + button["height"] < highest_answer


def test_only_a_stream_that_reopens_covers_the_screen(client, table):
    device = table.lobby.join_several(FIVE)
    table.play.start(device, options={"roles": "dealt"})
    table.devices.uncover(device, "Ann")
    for address, viewer in ("/live/phone?loaded", 1), ("/live/phone", None):
        client.get(address, headers={"Cookie": f"seat={device}"}).close()
        assert table.snapshot.viewer(device) == viewer


def test_a_covered_phone_stays_covered_until_it_is_uncovered(tour):
    start(tour, roles="dealt")
    tour.table.devices.hide(tour.host)
    page = tour.phone("covered", tour.host).page
    assert "Your side" not in page.content()
    enter(page, "Uncover")
    sees(page, "Know your role")


def test_too_many_for_the_team_is_said(tour):
    start(tour)
    play_until(tour.table, "team")
    page = tour.phone("team", tour.host).page
    pick(page, *FIVE[:3])
    expect(page.get_by_role("button", name="Too many: choose two")).to_be_disabled()


def test_a_window_counts_down_and_sends_what_was_tapped(tour):
    table = tour.table
    start(tour, plots=True)
    while not (board(table)["window"] and asked(table)):
        seat, prompt = next(iter(asked(table).items()))
        first = prompt.options[: prompt.count] if prompt.count else prompt.options[0]
        answer(table, seat, first)
        end_pauses(table)
    seat = next(iter(asked(table)))
    page = tour.phone("window", tour.token(seat)).page
    expect(tour.tv("window").page.get_by_role("timer")).to_have_text(re.compile(r"left: \d+"))
    pick(page, "Play")
    page.evaluate("(() => { const now = performance.now(); performance.now = () => now + 9000 })()")
    eventually(lambda: seat not in asked(table), "the tapped answer")
    end_pauses(table)
    assert "plot_played" in [event["event"] for event in table.snapshot.events()]


def test_an_objection_can_be_made_over_a_sheet_and_from_past_games(tour):
    seat_everyone(tour)
    for stop in tour.sheet("rules", "rules", tour.host):
        tour.table.requests.take_over(tour.token(2))
        stop.page.get_by_role("button", name="Object").click()
        eventually(lambda: not tour.table.snapshot.seating.takeover, "the objection")
    tour.table.clock.advance(600)
    tour.table.requests.take_over(tour.token(3))
    page = tour.visit("past", "/history").page
    enter(page, "Object")
    eventually(lambda: not tour.table.snapshot.seating.takeover, "the objection")
    start(tour)
    page.get_by_role("link", name="The game is waiting for you").click()
    sees(page, "Know your role")


def test_the_printed_address_leads_back_to_a_seat_and_a_refusal_is_shown(tour):
    start(tour)
    page = tour.address("door", "/").page
    page.get_by_label("Join code").fill(CODE)
    enter(page, "Go to the table")
    enter(page, "I already have a seat")
    enter(page, "Ben")
    expect(page.locator("#alerts")).to_contain_text("You have asked for Ben")
    tour.table.requests.settle_claim(tour.host, tour.table.snapshot.seating.claims[0].number, False)
    expect(page.locator("#alerts")).to_contain_text("refused")
    enter(page, "Dismiss")
    expect(page.locator("#alerts")).to_be_empty()


def test_a_result_outlasts_a_leaver_and_a_latecomer_and_stays_in_reach(tour):
    table = tour.table
    start(tour)
    play_until(table)
    table.lobby.remove(tour.host, "Ben")
    _, late = table.lobby.join("Zed")
    for stop in (*tour.both("over"), tour.phone("over", late)):
        sees(stop.page, "The Resistance wins")
    table.hosting.end_game(tour.host)
    tour.phone("lobby", late).page.get_by_role("link", name="The last game").click()
    sees(tour.phone("lobby", tour.host).page, "Zed")


def test_the_lobby_chooses_the_first_leader(tour):
    seat_everyone(tour)
    page = tour.phone("lobby", tour.host).page
    more(page)
    page.get_by_label("First leader").select_option(label="Dev")
    enter(page, "Start")
    eventually(lambda: tour.table.snapshot.in_game, "the start")
    assert tour.table.snapshot.playing.setup.options["first_leader"] == 4


def test_everyone_playing_here_chooses_the_agent(tour):
    tour.table.play.prepare(tour.table.devices.admit(), "specter_ops")
    page = tour.phone("join").page
    enter(page, "This one screen")
    page.get_by_label("Names, one to a line").fill("Ann\nBen\nCleo")
    page.get_by_label("The agent").select_option(label="The name on line 3")
    expect(page.locator("[name='options.board']")).to_contain_text("Cold Harbour")
    enter(page, "Start")
    eventually(lambda: tour.table.snapshot.in_game, "the start")
    assert tour.table.snapshot.playing.setup.options["agent"] == 3


def test_a_stranger_is_not_offered_the_night_at_a_seated_table(tour):
    night = tour.phone("join").page.get_by_role("link", name="Just the night")
    expect(night).to_be_visible()
    seat_everyone(tour)
    expect(night).to_have_count(0)


def test_the_last_mission_left_is_shown_before_it_is_confirmed(tour):
    table = tour.table
    start(tour, targeting=True)
    cards = iter(["success", "fail", "success", "fail"])
    while (
        len((prompt := next(iter(asked(table).values()))).options) > 1 or prompt.name != "mission"
    ):
        value = next(cards) if prompt.name == "card" else prompt.options[0]
        if prompt.name == "team":
            propose(table)
        for seat in asked(table) if prompt.name != "team" else ():
            answer(table, seat, value)
        end_pauses(table)
    page = tour.phone("last", tour.token(board(table)["leader"])).page
    expect(page.locator(".only")).to_contain_text(str(prompt.options[0]))
