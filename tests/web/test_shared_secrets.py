"""No slip of a finger or of the Wi-Fi turns a screen to somebody else's secrets."""

import pytest
from playwright.sync_api import expect

from companion.table.faults import NotAllowed
from companion.table.seating.requests import COUNTDOWN
from tests.support.browser import enter, sees
from tests.support.routes.steps import asked, seat_everyone, start
from tests.support.screens import touring
from tests.support.tables import NAMES, answer, end_pauses, play_until

FIVE = NAMES[:5]
SHORT = {"width": 375, "height": 553}
TABLET = {"width": 820, "height": 1106}


@pytest.fixture
def tour(browser, tmp_path):
    with touring(browser, tmp_path, FIVE, SHORT, reduced_motion="reduce") as tour:
        yield tour


def viewer(tour):
    return tour.table.snapshot.viewer(tour.host)


def agent_has_moved(tour, shared):
    """The agent is in seat 1, and the hunters are to move."""
    table = tour.table
    if shared:
        table.lobby.join_several(FIVE[:2])
    else:
        for name in FIVE[:2]:
            table.lobby.join(name)
    table.play.start(tour.host, "specter_ops", {"agent": 1})
    end_pauses(table)
    while (turn := next(iter(asked(table).items())))[1].name != "hunt":
        seat, prompt = turn
        answer(table, seat, prompt.options[: prompt.count] if prompt.count else prompt.options[0])
        end_pauses(table)
    return tour.phone("map", tour.host).page


@pytest.mark.parametrize(
    ("prompt", "votes"),
    [("team", "open"), ("vote", "open"), ("card", "open"), ("assassinate", "anonymous")],
)
def test_anyone_checks_their_own_role_by_a_tap_that_names_them(tour, prompt, votes):
    tour.table.lobby.join_several(FIVE)
    start(tour, roles="dealt", characters=["commander"], votes=votes)
    play_until(tour.table, prompt)
    page = tour.phone("shared", tour.host).page
    for label in page.locator('[data-post="/do/uncover"]').all():
        whose = label.evaluate("at => JSON.parse(at.dataset.body).name")
        assert label.text_content() == f"I am {whose}"
    page.locator("#take button").press("Enter")
    expect(page.locator("#holders button")).to_have_text([f"I am {name}" for name in FIVE])
    enter(page.locator("#holders"), "I am Dev")
    expect(page.get_by_role("button", name="Hold to see your role")).to_be_visible()
    assert viewer(tour) == 4
    enter(page, "Cover the screen")
    expect(page.locator("#take button")).to_be_visible()
    assert viewer(tour) is None


def keep_tapping(page, x, y, times=3):
    """Each tap comes when the screen is ready for it, which is the worst moment."""
    for _ in range(times):
        page.mouse.click(x, y)
        busy = "[data-ui-settling], [data-ui-sending], [data-ui-unconfirmed]"
        expect(page.locator(busy)).to_have_count(0)


@pytest.mark.parametrize("size", [SHORT, TABLET], ids=["phone", "tablet"])
def test_a_button_that_comes_up_under_a_tapping_finger_shows_no_secret(tour, size):
    page = agent_has_moved(tour, shared=True)
    page.set_viewport_size(size)
    enter(page, "See my secrets")
    box = page.get_by_role("button", name="I am Ann").bounding_box()
    enter(page, "Close")
    x, y = box["x"] + 20, box["y"] + 10
    page.mouse.click(x, y)
    page.locator("#take button").dispatch_event("click")
    keep_tapping(page, x, y)
    expect(page.locator("#sure h2")).to_have_text("Are you Ann?")
    assert viewer(tour) is None
    page.get_by_role("button", name="Yes").click()
    expect(page.locator(".kit")).to_be_visible()


def test_taps_on_the_end_of_a_hunters_confirm_never_reach_the_route(tour):
    page = agent_has_moved(tour, shared=True)
    page.set_viewport_size(TABLET)
    box = page.locator("[data-confirm]").bounding_box()
    for y in (box["y"] + 5, box["y"] + box["height"] - 5):
        keep_tapping(page, box["x"] + 10, y, times=5)
        assert viewer(tour) is None
        expect(page.locator(".trail, .kit")).to_have_count(0)
        page.keyboard.press("Escape")


def test_yes_is_never_under_the_finger_that_asked(tour):
    start(tour, roles="dealt")
    page = tour.phone("host", tour.host).page
    enter(page, "Host")
    end = page.get_by_role("button", name="End the game")
    end.press("Enter")
    box = page.get_by_role("button", name="Yes").bounding_box()
    enter(page, "Cancel")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.locator("#menu-title").dispatch_event("pointerdown", {"clientX": x, "clientY": y})
    end.dispatch_event("click")
    keep_tapping(page, x, y)
    expect(page.locator("#sure")).to_be_visible()
    assert tour.table.snapshot.in_game


@pytest.mark.parametrize("back_by", ["stream", "reload"])
@pytest.mark.parametrize("shared", [False, True])
def test_cover_works_at_once_with_the_wifi_down(tour, shared, back_by):
    page = agent_has_moved(tour, shared)
    if shared:
        tour.table.devices.uncover(tour.host, "Ann")
    expect(page.locator(".kit")).to_be_visible()
    page.route("**/live/phone*", lambda route: route.abort())
    page.context.set_offline(True)
    enter(page, "Cover the screen" if shared else "Cover")
    assert not page.locator(".trail, .token.own, .kit").count()
    assert viewer(tour) == 1
    page.context.set_offline(False)
    if back_by == "reload":
        assert "data-own" not in page.reload().text()
    page.unroute("**/live/phone*")
    expect(page.locator(".map")).to_be_visible()
    assert viewer(tour) is None
    assert not page.locator(".trail, .token.own, .kit").count()
    if not shared:
        enter(page, "Uncover")
        expect(page.locator(".kit")).to_be_visible()
        page.reload()
        expect(page.locator(".kit")).to_be_visible()


def test_a_covered_map_stays_covered_through_a_restart(serve, devices):
    served = serve()
    page = devices.phone(served, "Ann")
    served.tokens.append(page.context.cookies()[0]["value"])
    served.start_game(2, "specter_ops", agent=1)
    served.play_until("hunt")
    enter(page, "Cover")
    sees(page, "Uncover")
    served.kill()
    served.start()
    expect(page.locator("#alerts")).to_contain_text("restarted")
    sees(page, "Uncover")
    assert not page.locator(".trail, .token.own, .kit").count()


def test_a_lesson_is_called_practice_takes_no_answer_and_can_be_skipped(tour):
    seat_everyone(tour)
    tour.table.setups.choose(tour.host, "first_game")
    tour.table.play.start_next(tour.host)
    guest, host = (tour.phone("lesson", tour.token(seat)).page for seat in (2, 1))
    sees(guest, "Practice")
    expect(guest.locator("main button")).to_have_count(0)
    expect(host.locator("main button")).to_have_text(["Skip the lesson"])
    enter(host, "Skip the lesson")
    expect(guest.locator("[data-prompt]")).to_be_visible()


def test_a_player_cannot_count_down_to_the_hosts_seat_in_a_game(tour):
    start(tour, roles="dealt")
    with pytest.raises(NotAllowed, match="already has a seat"):
        tour.table.requests.claim(tour.token(2), "Ann")


def test_a_countdown_to_a_second_seat_names_the_player_and_ends_with_the_deal(tour):
    table = tour.table
    seat_everyone(tour)
    table.requests.claim(tour.token(2), "Ann")
    for stop in tour.both("countdown"):
        expect(stop.page.locator("#alerts")).to_contain_text("Ben is taking Ann\u2019s seat too")
        expect(stop.page.locator("#caption")).to_contain_text("Ben will take the seat of Ann too")
    start(tour, roles="dealt")
    table.clock.advance(COUNTDOWN)
    table.tick()
    assert table.snapshot.evening.seats_of(tour.token(2)) == [2]
    assert table.snapshot.seating.takeover is None


def test_the_host_is_told_which_player_asks_for_a_second_seat(tour):
    start(tour, roles="dealt")
    tour.table.requests.claim(tour.token(2), "Cleo")
    alerts = tour.phone("asked", tour.host).page.locator("#alerts")
    expect(alerts).to_contain_text("Ben asks for Cleo\u2019s seat too, and would see its secrets.")


def test_a_host_whose_phone_died_borrows_a_players_and_the_table_is_told_whose(tour):
    table = tour.table
    start(tour, roles="dealt")
    ben = tour.token(2)
    table.requests.take_over(ben)
    expect(tour.tv("countdown").page.locator("#alerts")).to_contain_text("Ben is taking over")
    table.clock.advance(COUNTDOWN)
    table.tick()
    table.requests.claim(ben, "Ann")
    assert table.snapshot.evening.seats_of(ben) == [1, 2]
    assert str(table.snapshot.notice) == "Ann now shares a screen with Ben."
