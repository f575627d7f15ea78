"""A phone ends up showing what counted, over a link that delays, drops and loses."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SET_HIDDEN, enter, pick, sees
from tests.support.routes.steps import asked, start
from tests.support.screens import touring
from tests.support.server import eventually
from tests.support.tables import NAMES, answer, board, end_pauses, play_until

FIVE = NAMES[:5]
TRYING = "The table has not confirmed your answer yet. Still trying…"
EARLIER = "Too late to change it. Your earlier answer counted."


class Link:
    """Holds each answer that a page sends, until the test says what becomes of it."""

    def __init__(self, tour, page):
        self._tour, self._page, self._held = tour, page, []
        page.route("**/api/answer", lambda route: self._held.append(route))

    def next(self):
        eventually(lambda: self._page.title() and self._held, "an answer")
        return self._held.pop(0)

    def lose_the_reply(self, route):
        sent, cookie = route.request.post_data_json, self._page.context.cookies()[0]
        self._tour.table.play.answer(cookie["value"], sent["prompt"], sent["value"], sent["serial"])
        route.abort()

    def mend(self):
        self._page.unroute("**/api/answer")


@pytest.fixture
def tour(browser, tmp_path):
    with touring(browser, tmp_path, FIVE, reduced_motion="reduce") as tour:
        yield tour


def at(tour, prompt, **options):
    """The host's page with that prompt open, and its link."""
    start(tour, **options)
    play_until(tour.table, prompt)
    page = tour.phone(prompt, tour.host).page
    return page, Link(tour, page)


def others_approve(tour):
    for seat in range(2, 6):
        answer(tour.table, seat, "approve")


def count(tour):
    """Let the time for corrections run out."""
    tour.table.clock.advance(2)
    tour.table.tick()
    end_pauses(tour.table)
    return board(tour.table)


def problem(page):
    return page.locator("#problem")


def test_a_dropped_change_has_no_receipt_until_it_gets_through(tour):
    page, link = at(tour, "vote")
    enter(page, "Approve")
    approval = link.next()
    enter(page, "Reject")
    change = link.next()
    approval.continue_()
    change.abort()
    sees(page, "1 of 5 in")
    again = link.next()
    assert again.request.post_data_json == change.request.post_data_json
    expect(problem(page)).to_have_text(TRYING)
    expect(page.locator("[data-ui-tapped]")).to_have_count(0)
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_text("Vote cast")).to_be_hidden()
    again.continue_()
    sees(page, "Vote cast")
    expect(problem(page)).to_be_empty()
    others_approve(tour)
    assert count(tour)["last_vote"]["reject"] == 1


def test_the_last_voters_change_does_not_wait_for_the_first_reply(tour):
    page, link = at(tour, "vote")
    others_approve(tour)
    enter(page, "Approve")
    slow = link.next()
    enter(page, "Reject")
    link.next().continue_()
    sees(page, "Vote cast")
    with page.expect_response("**/api/answer"):
        slow.continue_()
    assert count(tour)["last_vote"]["reject"] == 1
    sees(page, "Play a card")
    expect(problem(page)).to_be_empty()


@pytest.mark.parametrize("closes", [False, True])
def test_a_lost_reply_leaves_no_complaint(tour, closes):
    page, link = at(tour, "vote")
    others_approve(tour)
    enter(page, "Reject")
    link.lose_the_reply(link.next())
    again = link.next()
    expect(problem(page)).to_have_text(TRYING)
    if closes:
        count(tour)
    again.continue_()
    sees(page, "Play a card" if closes else "Vote cast")
    expect(problem(page)).to_be_empty()
    assert count(tour)["last_vote"]["reject"] == 1


def test_a_stalled_answer_is_sent_again(tour):
    page, link = at(tour, "vote")
    enter(page, "Reject")
    stalled, again = link.next(), link.next()
    assert again.request.post_data_json == stalled.request.post_data_json
    again.continue_()
    sees(page, "Vote cast")
    expect(problem(page)).to_be_empty()


def test_an_answer_given_offline_goes_when_the_wifi_is_back(tour):
    page, link = at(tour, "vote")
    link.mend()
    page.context.set_offline(True)
    enter(page, "Approve")
    expect(problem(page)).to_have_text(TRYING)
    assert board(tour.table)["answers_in"] == 0
    page.context.set_offline(False)
    sees(page, "Vote cast")
    expect(problem(page)).to_be_empty()


def test_a_change_outlasts_a_reload_and_is_not_kept_after(tour):
    page, link = at(tour, "vote")
    answer(tour.table, 1, "approve")
    enter(page, "Change it")
    enter(page, "Reject")
    link.next()
    page.reload()
    again = link.next()
    expect(page.get_by_text("Vote cast")).to_be_hidden()
    again.continue_()
    sees(page, "Vote cast")
    assert page.evaluate("sessionStorage.length") == 0
    others_approve(tour)
    assert count(tour)["last_vote"]["reject"] == 1


def test_a_change_that_the_table_cannot_save_has_no_receipt(tour):
    page, link = at(tour, "vote")
    answer(tour.table, 1, "approve")
    enter(page, "Change it")
    enter(page, "Reject")
    link.next().fulfill(status=503, json={"message": "The disk is full."})
    expect(problem(page)).to_have_text("The disk is full.")
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_text("Vote cast")).to_be_hidden()
    enter(page, "Reject")
    link.next().continue_()
    sees(page, "Vote cast")


def test_a_browser_that_forbids_storage_still_votes(tour):
    page, link = at(tour, "vote")
    link.mend()
    for name in ("localStorage", "sessionStorage"):
        page.add_init_script(f"Object.defineProperty(window, '{name}', {{value: null}})")
    page.reload()
    enter(page, "Approve")
    sees(page, "Vote cast")


def test_a_change_that_crosses_with_a_pause_is_given_when_the_game_goes_on(tour):
    page, link = at(tour, "vote")
    answer(tour.table, 1, "approve")
    enter(page, "Change it")
    enter(page, "Reject")
    tour.table.hosting.set_paused(tour.host, True)
    link.next().continue_()
    again = link.next()
    tour.table.hosting.set_paused(tour.host, False)
    again.continue_()
    sees(page, "Vote cast")
    others_approve(tour)
    assert count(tour)["last_vote"]["reject"] == 1


@pytest.mark.parametrize(("second", "said"), [("Fail", EARLIER), ("Success", "")])
def test_a_card_changed_too_late_says_that_the_earlier_one_counted(tour, second, said):
    page, link = at(tour, "card")
    answer(tour.table, 2, "success")
    pick(page, "Success")
    enter(page, "Play this card")
    first = link.next()
    pick(page, second)
    enter(page, "Play this card")
    change = link.next()
    link.lose_the_reply(first)
    change.abort()
    again = link.next()
    assert count(tour)["results"][0] == "success"
    again.continue_()
    expect(problem(page)).to_have_text(said)


def test_a_card_is_changed_in_the_last_moment(tour):
    page, link = at(tour, "card")
    link.mend()
    answer(tour.table, 2, "success")
    for card in ("Success", "Fail"):
        pick(page, card)
        enter(page, "Play this card")
        enter(page, "Change it")
    assert count(tour)["results"][0] == "fail"


def test_a_team_whose_reply_is_lost_leaves_no_complaint(tour):
    page, link = at(tour, "team")
    pick(page, "Ann", "Cleo")
    enter(page, "Propose this team")
    link.lose_the_reply(link.next())
    again = link.next()
    expect(problem(page)).to_have_text(TRYING)
    again.continue_()
    expect(problem(page)).to_be_empty()
    end_pauses(tour.table)
    assert board(tour.table)["team"] == [1, 3]


def test_a_shared_screen_says_whose_change_came_too_late(tour):
    tour.table.lobby.join_several(FIVE)
    page, link = at(tour, "vote", votes="open")
    ann = page.get_by_role("group", name="Ann", exact=True)
    enter(ann, "Approve")
    link.next().continue_()
    expect(ann.get_by_text("Vote cast")).to_be_visible()
    enter(ann, "Reject")
    change = link.next()
    expect(ann.get_by_text("Vote cast")).to_be_hidden()
    others_approve(tour)
    assert count(tour)["last_vote"]["approve"] == 5
    change.continue_()
    expect(problem(page)).to_have_text(f"Ann: {EARLIER}")


def test_a_lost_reply_does_not_show_whose_shot_counted(tour):
    start(tour, roles="dealt", characters=["commander"])
    play_until(tour.table, "assassinate")
    [assassin] = asked(tour.table)
    guest = 2 if assassin == 1 else assassin
    pages = [tour.phone("list", tour.token(seat)).page for seat in (1, guest)]
    retries = []
    for page in reversed(pages) if assassin == 1 else pages:
        link = Link(tour, page)
        page.locator(".option input").first.check()
        enter(page, "Confirm")
        link.lose_the_reply(link.next())
        retries.append(link.next())
    assert not tour.table.snapshot.prompt(assassin)
    for retry in retries:
        retry.continue_()
    for page in pages:
        expect(problem(page)).to_have_text("That question is no longer open.")
