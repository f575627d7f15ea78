"""Several seats on one screen."""

import re

from playwright.sync_api import expect

from tests.support.browser import enter, more, press, sees, take
from tests.support.server import eventually
from tests.support.tables import NAMES

FIVE = NAMES[:5]


def answer(page, labels, confirm):
    for label in labels:
        page.locator("[data-prompt]").get_by_label(label, exact=True).press("Space")
    enter(page, confirm)


def play_here(page, names, *options):
    press(page, "This one screen")
    page.get_by_label("Names, one to a line").fill("\n".join(names))
    more(page)
    for option in options:
        page.get_by_role("radio", name=option).check()
    press(page, "Start")


def check_in(page):
    for name in FIVE:
        take(page, name)
        enter(page, "Spies" if name in FIVE[3:] else "Resistance")


def read_role(page):
    page.get_by_role("button", name="Hold to see your role").focus()
    page.keyboard.down("Space")
    role = page.inner_text("#dossier")
    page.keyboard.up("Space")
    return role


def test_everyone_plays_a_whole_game_here_with_dealt_roles(serve, devices):
    page = devices.open(serve())
    play_here(page, FIVE, "On screens")
    spies = []
    for name in FIVE:
        take(page, name)
        if "You are one of the spies" in read_role(page):
            spies.append(name)
        enter(page, "I am ready")
    assert len(spies) == 2
    loyal = [name for name in FIVE if name not in spies]

    for size in (2, 3, 2):
        team = sorted([spies[0], *loyal[: size - 1]])
        answer(page, team, "Propose this team")
        for name in FIVE:
            take(page, name)
            enter(page, "Approve")
        for name in team:
            take(page, name)
            answer(page, ["Fail" if name in spies else "Success"], "Play this card")
    sees(page, "The spies win")
    press(page, "Play again")
    expect(page.locator(".bearer")).to_have_text("Ann")


def test_with_token_votes_only_mission_cards_are_passed(serve, devices):
    page = devices.open(serve(), viewport={"width": 1280, "height": 720})
    play_here(page, FIVE, "With tokens")
    check_in(page)
    answer(page, FIVE[:2], "Propose this team")
    answer(page, ["2"], "Confirm tally")
    for size in (2, 3, 2):
        answer(page, FIVE[:size], "Propose this team")
        answer(page, ["3"], "Confirm tally")
        for name in FIVE[:size]:
            take(page, name)
            answer(page, ["Success"], "Play this card")
    sees(page, "The Resistance wins")


def test_a_bad_list_of_names_seats_nobody_and_can_be_mended(serve, devices):
    served = serve()
    page = devices.open(served)
    play_here(page, FIVE[:4])
    expect(page.locator("#together-sheet #problem")).to_contain_text("players")
    assert served.view()["players"] == []
    names = page.get_by_label("Names, one to a line")
    expect(names).to_have_value("\n".join(FIVE[:4]))
    names.fill(", ".join(FIVE))
    press(page, "Start")
    sees(page, "Deal, then check in")


def test_two_seats_share_a_phone_that_is_covered_after_a_sleep(serve, devices):
    served = serve()
    served.join("Ann", "Ben", "Cleo")
    page = devices.phone(served, "Dev")
    press(page, "My seat")
    page.get_by_label("Add a player on this device").fill("Eva")
    press(page, "Add")
    expect(page.locator(".me")).to_have_text("Shared screen")
    press(page, "Close")
    served.post("/api/games", {"options": {"roles": "dealt"}}, served.tokens[0])
    take(page, "Dev")
    press(page, "Cover the screen")
    take(page, "Dev")
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    assert "Your side" not in page.content()
    page.evaluate("""() => {
        delete document.hidden;
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    take(page, "Dev")
    assert "You are" in read_role(page)
    enter(page, "I am ready")
    take(page, "Eva")


def test_an_open_vote_is_one_screen_that_shows_who_has_voted_but_not_how(serve, devices):
    served = serve()
    page = devices.open(served)
    play_here(page, FIVE, "Open")
    check_in(page)
    answer(page, FIVE[:2], "Propose this team")
    rows = {name: page.get_by_role("group", name=name, exact=True) for name in FIVE}
    looks = set()
    for name, choice in (("Ann", "Approve"), ("Ben", "Reject"), ("Cleo", "Reject")):
        enter(rows[name], choice)
        expect(rows[name].get_by_text("Vote cast")).to_be_visible()
        looks.add(
            re.sub(rf'{name}|\d|<svg class="player-emblem".*?</svg>', "", rows[name].inner_html())
        )
    assert len(looks) == 1
    for name in ("Cleo", "Dev", "Eva"):
        enter(rows[name], "Approve")
    eventually(lambda: served.board()["last_vote"], "the count")
    assert served.board()["last_vote"]["approved_by"] == [1, 3, 4, 5]
