"""Phones that sleep, reload, drop off the Wi-Fi, or are tapped and typed on at a bad moment."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SET_HIDDEN, press, sees, vote


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture
def eva(served, devices):
    """The one phone among four programs, with a vote open."""
    served.join("Ann", "Ben", "Cleo", "Dev")
    page = devices.phone(served, "Eva")
    served.tokens.append(page.context.cookies()[0]["value"])
    served.start_game()
    served.play_until("vote")
    sees(page, "proposes")
    return page


def others_vote(served, value):
    for token in served.tokens[:4]:
        served.answer(token, value)


def test_a_phone_wakes_and_reloads_at_its_prompt(served, eva):
    eva.evaluate(SET_HIDDEN, True)
    served.answer_all(vote="reject")
    served.play_until("vote")
    served.answer(served.tokens[0], "approve")
    expect(eva.locator("main")).to_contain_text("0 of 5 in")
    eva.evaluate(SET_HIDDEN, False)
    sees(eva, "1 of 5 in")
    eva.reload()
    vote(eva, "Approve")
    sees(eva, "Vote cast")
    eva.reload()
    sees(eva, "Vote cast")
    assert served.board()["waiting_for"] == [2, 3, 4]


def test_a_phone_finds_the_table_again_after_a_restart(served, eva):
    served.kill()
    expect(eva.locator("#offline")).to_contain_text("Offline")
    served.start()
    expect(eva.locator("#offline")).to_be_empty()
    vote(eva, "Approve")
    sees(eva, "Vote cast")


def test_a_late_answer_does_not_count_for_the_next_vote(served, eva):
    in_flight = []
    vote(eva, "Reject")
    press(eva, "Change it")
    eva.route("**/api/answer", lambda route: in_flight.append(route))
    vote(eva, "Approve")
    others_vote(served, "reject")
    served.play_until("vote")
    sees(eva, "0 of 5 in")
    with eva.expect_response("**/api/answer") as late:
        in_flight[0].continue_()
    assert late.value.status == 409
    assert served.board()["answers_in"] == 0
    expect(eva.get_by_role("alert")).to_contain_text("Too late")


def test_a_second_tap_does_not_land_on_the_next_screen(served, eva):
    # Tapping from inside the page makes the second tap come at once, however slow the machine.
    eva.evaluate("""() => new MutationObserver((_, observer) => {
      observer.disconnect();
      const { x, y, width, height } = document.querySelector("main > *").getBoundingClientRect();
      const touched = document.elementFromPoint(x + width / 2, y + height / 2);
      window.landed = !!touched.closest("main > *");
    }).observe(document.querySelector("main"), { childList: true })""")
    others_vote(served, "reject")
    eva.get_by_role("button", name="Reject").dblclick()
    sees(eva, "the lead passes")
    assert eva.evaluate("window.landed") is False
    assert served.board()["rejections"] == 1


def test_a_taken_name_is_refused_and_a_double_tap_takes_one_seat(served, devices):
    served.join("Ann")
    page = devices.open(served)
    page.get_by_label("Your name").fill(" ann ")
    press(page, "Join the table")
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_have_text("If you are another Ann, add an initial.")
    expect(page.get_by_label("Your name")).to_have_value(" ann ")
    page.get_by_label("Your name").fill("Ann B")
    page.get_by_role("button", name="Join the table").dblclick()
    expect(page.locator(".roster bdi")).to_have_text(["Ann", "Ann B"])


def test_a_half_typed_name_survives_others_joining(served, devices):
    page = devices.open(served)
    page.get_by_label("Your name").press_sequentially("Cl")
    served.join("Ann")
    expect(page.get_by_role("button", name="I already have a seat")).to_be_visible()
    page.keyboard.type("eo")
    expect(page.get_by_label("Your name")).to_have_value("Cleo")


def test_the_hosts_typing_survives_seats_coming_and_going(served, devices):
    host = devices.phone(served, "Ann")
    press(host, "Host")
    host.get_by_label("Add a player").press_sequentially("Fi")
    ben, _ = served.join("Ben", "Cleo")
    expect(host.locator("#menu .seats > li")).to_have_count(3)
    host.keyboard.type("nn")
    expect(host.get_by_label("Add a player")).to_have_value("Finn")

    cleo = host.locator("#menu li[data-key=Cleo]")
    cleo.locator("summary").click()
    cleo.get_by_role("textbox", name="Name").fill("Cleop")
    served.post("/do/place", {"name": "Cleo", "seat": 1}, host.context.cookies()[0]["value"])
    served.post("/do/remove", {"name": "Ben"}, ben)
    expect(host.locator("#menu summary bdi")).to_have_text(["Cleo", "Ann"])
    host.keyboard.type("atra")
    expect(cleo.get_by_role("textbox", name="Name")).to_have_value("Cleopatra")
