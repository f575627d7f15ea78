"""Whatever the browser and however it came, one person gets one seat and can find it again."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from companion.table.seating.requests import COUNTDOWN
from tests.support.browser import button, enter, more, press, sees
from tests.support.routes.steps import seat_everyone, start
from tests.support.screens import serving, touring
from tests.support.server import CODE, HOST, eventually
from tests.support.tables import NAMES, seat, win_as_spies
from web.app import create_app

FIVE = NAMES[:5]
SHORT = {"width": 375, "height": 553}
PLACES = """all => all.map((at) => [at.textContent, at.getBoundingClientRect().toJSON()])"""


@pytest.fixture
def tour(browser, tmp_path):
    with touring(browser, tmp_path, FIVE, SHORT, reduced_motion="reduce") as tour:
        yield tour


def door(tour):
    return tour.address("door", f"/J/{CODE}").page


def join(page, name):
    page.get_by_label("Your name").fill(name)
    enter(page, "Join the table")


def played_here(table, names):
    for name in names:
        table.lobby.join(name)
    host = table.snapshot.evening.host
    table.play.start(host, "resistance", {"roles": "dealt"})
    win_as_spies(table)
    table.hosting.new_evening(host)


@pytest.mark.parametrize("way", ["Join the table", "Start"])
def test_a_browser_that_keeps_no_cookie_is_told_and_takes_no_seat(tour, way):
    page = door(tour)
    if way == "Start":
        enter(page, "This one screen")
        page.get_by_label("Names, one to a line").fill("\n".join(FIVE))
        with page.expect_response("**/do/choose-game*"):
            page.get_by_label("Names, one to a line").blur()
    else:
        page.get_by_label("Your name").fill("Ann")
    page.context.clear_cookies()
    enter(page, way)
    expect(page.get_by_role("alert")).to_contain_text("This browser blocks cookies")
    assert tour.table.snapshot.evening.players == ()


def test_a_browser_that_says_it_blocks_cookies_is_told_at_the_door(tour):
    page = door(tour)
    page.add_init_script("Object.defineProperty(navigator, 'cookieEnabled', {value: false})")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("This browser blocks cookies")


@pytest.mark.parametrize("again", ["Anna", "ann"])
def test_a_second_window_leads_to_the_seat_of_the_first(tour, again):
    first = door(tour)
    second = first.context.new_page()
    second.goto(first.url)
    join(first, "Ann")
    expect(first.locator(".me")).to_have_text("Ann")
    join(second, again)
    expect(second.get_by_role("button", name="Arrange")).to_be_visible()
    said = "This browser already has a seat, as Ann." if again == "Anna" else ""
    expect(second.locator("#problem")).to_have_text(said)
    assert tour.table.snapshot.names == ("Ann",)


def test_a_join_whose_reply_is_lost_is_found_again_after_a_reload(tour):
    page = door(tour)
    before = page.context.cookies()
    join(page, "Ann")
    expect(page.locator(".me")).to_have_text("Ann")
    page.context.clear_cookies()
    page.context.add_cookies(before)
    page.reload()
    join(page, "Ann")
    expect(page.get_by_role("button", name="Arrange")).to_be_visible()
    assert tour.table.snapshot.names == ("Ann",)


def test_a_program_joins_several_seats_through_one_cookie_jar(table):
    client = create_app(table).test_client()
    joined = [client.post("/api/join", json={"code": CODE, "name": name}) for name in FIVE]
    assert [each.json["seat"] for each in joined] == [1, 2, 3, 4, 5]


def test_the_typed_address_leads_to_the_same_door_as_the_qr_code(tour):
    start(tour)
    page = tour.address("typed", "/").page
    assert CODE not in page.content()
    page.get_by_label("Join code").fill("ZZZZZ")
    enter(page, "Go to the table")
    expect(page.get_by_role("alert")).to_have_text("That is not this table's code.")
    page.get_by_label("Join code").fill(f"{CODE.lower()} ")
    enter(page, "Go to the table")
    sees(page, "Deal me in next")
    scanned = door(tour)
    sees(page, "0 of 5 in")
    sees(scanned, "0 of 5 in")
    assert page.inner_text("body") == scanned.inner_text("body")


def test_a_phone_with_no_seat_sees_its_new_evening_count_down(open_table, devices):
    seat(open_table(code=CODE))
    table = open_table(code=CODE)
    with serving(create_app(table, hosts=[HOST])) as port:
        page = devices.open(SimpleNamespace(port=port))
        enter(page, "New evening")
        enter(page, "Yes")
        expect(page.locator("#alerts")).to_contain_text("You have asked for a new evening.")
        expect(page.get_by_role("timer")).to_contain_text("Seconds left")
        asked = table.snapshot.seating.takeover
        table.requests.new_evening(asked.token)
        assert table.snapshot.seating.takeover == asked
        table.clock.advance(COUNTDOWN)
        table.tick()
        sees(page, "Phones and pads")
        table.close()


def test_every_regular_is_offered_and_no_button_moves_as_others_join(tour):
    table, regulars = tour.table, [*NAMES, "Kit", "Lou", "Mo", "Nia", "Oz"]
    played_here(table, regulars[:10])
    played_here(table, regulars[10:])
    page = door(tour)
    buttons = page.locator(".regulars button")
    expect(buttons).to_have_text(regulars)
    before = buttons.evaluate_all(PLACES)
    for name in ("Ben", "Abe", "Cleo"):
        table.lobby.join(name)
    table.requests.take_over(tour.token(2))
    expect(page.locator("#alerts")).to_contain_text("Abe is taking over")
    assert buttons.evaluate_all(PLACES) == before
    press(page, "Oz")
    expect(page.locator(".me")).to_have_text("Oz")


@pytest.mark.parametrize("in_game", [False, True])
def test_a_player_who_types_their_name_on_a_new_browser_is_offered_their_seat(tour, in_game):
    (start if in_game else seat_everyone)(tour)
    page = door(tour)
    if in_game:
        page.get_by_text("Deal me in next").click()
    page.get_by_label("Your name").fill("ben")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Ben already has a seat. Is that you")
    enter(page, "Yes")
    expect(page.locator("#alerts")).to_contain_text("You have asked for Ben")
    tour.table.requests.settle_claim(tour.host, 1, granted=True)
    expect(page.locator(".me")).to_have_text("Ben")


@pytest.mark.parametrize("leaving", ["Ann", "Cleo"])
def test_a_hand_over_presets_nobody_and_names_both(tour, leaving):
    start(tour)
    tour.table.latecomers.deal_in_next(tour.table.devices.admit(), "Zed")
    page = tour.phone("host", tour.host).page
    enter(page, "Host")
    page.get_by_text("Someone has to leave").click()
    enter(page, "Hand the seat on")
    expect(page.locator("#sure")).to_be_hidden()
    for label, name in (("Who is leaving", leaving), ("Who takes the seat", "Zed")):
        expect(page.get_by_label(label)).to_have_value("")
        page.get_by_label(label).select_option(name)
    enter(page, "Hand the seat on")
    asked = f"Hand {leaving}\u2019s seat to Zed? Its role goes with it, and the table is told."
    hosting = " The hosting moves too: you will no longer be the host." * (leaving == "Ann")
    expect(page.locator("#sure h2")).to_have_text(asked + hosting)
    button(page, "Yes").dblclick()
    eventually(lambda: tour.table.snapshot.names[FIVE.index(leaving)] == "Zed", "the hand-over")
    expect(page.locator("#sure")).to_be_hidden()


def call_the_roll_backwards(table, host):
    table.lobby.call_roll(host)
    for name in reversed(table.snapshot.names):
        table.lobby.answer_roll(host, name)


@pytest.mark.parametrize(
    ("change", "leader"),
    [
        (lambda table, host: table.lobby.place(host, "Dev", 1), "Dev"),
        (call_the_roll_backwards, "Dev"),
        (lambda table, host: table.lobby.rename(host, "Dev", "Devi"), "Devi"),
        (lambda table, host: table.lobby.remove(host, "Ben"), "Dev"),
        (lambda table, host: table.lobby.remove(host, "Dev"), None),
    ],
    ids=["arranged", "roll call", "renamed", "another leaves", "the leader leaves"],
)
def test_the_chosen_first_leader_stays_the_same_person(tour, change, leader):
    table = tour.table
    seat(table, 6)
    page = tour.phone("lobby", tour.host).page
    more(page)
    with page.expect_response("**/do/options*"):
        page.get_by_label("First leader").select_option(label="Dev")
    change(table, tour.host)
    expect(tour.phone("lobby", tour.host).page.locator("[name=chosen]")).to_have_value(leader or "")
    enter(page, "Start")
    first = eventually(lambda: table.snapshot.playing, "the start").setup.options["first_leader"]
    assert (first and table.snapshot.names[first - 1]) == leader
    table.hosting.end_game(tour.host)
    assert table.snapshot.next_setup.options["first_leader"] is None
