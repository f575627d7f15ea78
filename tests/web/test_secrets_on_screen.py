"""What a neighbour can see of a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    SET_HIDDEN,
    pick,
    play_card,
    play_with_eva,
    press,
    sees,
    token_of,
    vote,
)
from tests.support.server import eventually


@pytest.fixture
def served(serve):
    served = serve()
    served.join("Ann", "Ben", "Cleo", "Dev")
    return served


@pytest.fixture
def eva(served, devices):
    """The one phone at a table of programs. She leads first."""
    page = devices.phone(served, "Eva")
    served.post("/api/games", {"options": {"roles": "dealt", "first_leader": 5}}, served.tokens[0])
    sees(page, "Know your role")
    return page


def skip_to(prompt, served, eva):
    play_with_eva(prompt, served, eva)
    sees(eva, {"vote": "Eva proposes", "card": "Play a card"}[prompt])


def left_to_right(page):
    cards = page.locator(".option").all()
    return sorted(cards, key=lambda card: card.bounding_box()["x"])


def tab_to(page, target):
    for _ in range(15):
        if target.evaluate("target => target.contains(document.activeElement)"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}.")


def test_a_role_shows_only_while_held_and_never_in_the_history(served, eva):
    spy = served.view(token_of(eva))["secrets"]["side"] == "spies"
    role = "You are one of the spies" if spy else "You are with the Resistance"
    dossier, button = eva.locator("#dossier"), eva.get_by_role("button", name="Hold to see")
    assert role not in eva.inner_text("body")
    button.hover()
    button.focus()
    for hand, key in ((eva.mouse, ()), (eva.keyboard, ["Space"]), (eva.keyboard, ["Enter"])):
        hand.down(*key)
        expect(dossier).to_contain_text(role)
        hand.up(*key)
        assert dossier.inner_html() == ""

    button.dispatch_event("click")  # As a screen reader does.
    expect(dossier).to_contain_text(role)
    eva.evaluate(SET_HIDDEN, True)
    assert dossier.inner_html() == ""
    eva.evaluate(SET_HIDDEN, False)

    skip_to("card", served, eva)
    play_card(eva, "Success")
    sees(eva, "Card played")
    assert eva.inner_html("#history") == public_history(served, eva)


def public_history(served, page):
    """The history as someone with no seat gets it."""
    html = served.get("/").decode()
    parse = "html => new DOMParser().parseFromString(html, 'text/html').all.history.innerHTML"
    history = page.evaluate(parse, html)
    assert "Approved" in history
    return history


def test_a_vote_is_one_tap_and_changed_until_the_last_is_in(served, eva, devices):
    skip_to("vote", served, eva)
    tv = devices.tv(served)
    served.answer(served.tokens[0], "approve")
    sees(eva, "Waiting for Ben, Cleo, Dev and Eva")
    expect(tv.get_by_text("Voted", exact=True).filter(visible=True)).to_have_count(1)
    vote(eva, "Reject")
    sees(eva, "Waiting for Ben, Cleo and Dev")
    expect(tv.get_by_text("Voted", exact=True).filter(visible=True)).to_have_count(2)
    press(eva, "Change it")
    expect(eva.locator("[data-ui-tapped]")).to_have_count(0)
    vote(eva, "Approve")
    sees(eva, "Vote cast")
    served.answer_all(vote="approve")
    assert served.board()["last_vote"]["approve"] == 5
    sees(eva, "Play a card")


def test_mission_cards_look_alike_swap_sides_and_leave_no_trace(served, eva, devices):
    skip_to("card", served, eva)
    look = """card => {
        const style = getComputedStyle(card.querySelector("span"));
        return [style.color, style.background, style.border, style.width, style.height];
    }"""
    left, right = left_to_right(eva)
    assert left.evaluate(look) == right.evaluate(look)

    lefts = set()

    def both_ways_round():
        pick(eva, "Fail")
        eva.evaluate(SET_HIDDEN, True)
        assert eva.locator(".option :checked").count() == 0
        lefts.add(left_to_right(eva)[0].inner_text())
        return len(lefts) == 2

    eventually(both_ways_round, "the cards to swap")
    eva.evaluate(SET_HIDDEN, False)

    tv = devices.tv(served)
    play_card(eva, "Fail")
    sees(eva, "Card played")
    expect(eva.locator(".option :checked")).to_have_count(0)
    expect(eva.locator(".answers")).to_be_hidden()
    sees(tv, "1 of 2 in")
    assert "waiting for" not in tv.inner_text("body").lower()


def test_the_focus_ring_starts_on_the_left_whichever_card_is_there(served, eva):
    skip_to("card", served, eva)
    lefts = set()

    def both_ways_round():
        eva.evaluate(SET_HIDDEN, True)
        eva.get_by_role("button", name="Rules").focus()
        tab_to(eva, eva.locator(".cards"))
        left = left_to_right(eva)[0]
        assert left.locator(":focus").count() == 1
        lefts.add(left.inner_text())
        return len(lefts) == 2

    eventually(both_ways_round, "the cards to swap")


def test_a_phone_answers_everything_by_keyboard_alone(served, eva):
    def key(role, name, key):
        tab_to(eva, eva.get_by_role(role, name=name, exact=True))
        eva.keyboard.press(key)

    served.answer_all()
    key("button", "I am ready", "Enter")
    key("checkbox", "Ann", "Space")
    key("checkbox", "Eva", "Space")
    key("button", "Propose this team", "Enter")
    key("button", "Approve", "Enter")
    expect(eva.get_by_role("button", name="Change it")).to_be_focused()
    eva.keyboard.press("Enter")
    key("button", "Reject", "Space")
    expect(eva.get_by_role("button", name="Change it")).to_be_focused()
    served.answer_all(vote="approve")
    sees(eva, "Play a card")
    assert (served.board()["team"], served.board()["last_vote"]["reject"]) == ([1, 5], 1)
    tab_to(eva, eva.locator(".cards"))
    eva.keyboard.press("Space")
    key("button", "Play this card", "Enter")
    sees(eva, "Card played")


@pytest.mark.parametrize("swapped", [False, True])
def test_tab_goes_over_the_votes_from_left_to_right_and_back(served, eva, swapped):
    skip_to("vote", served, eva)
    form = eva.locator("[data-prompt][data-ui-dressed]:has([data-tap])")
    swap = "(form, on) => on ? (form.dataset.uiSwapped = 1) : delete form.dataset.uiSwapped"
    form.evaluate(swap, swapped)
    left, right = ["REJECT", "APPROVE"] if swapped else ["APPROVE", "REJECT"]
    tab_to(eva, eva.locator(".cards"))
    reached = [eva.inner_text(":focus").strip()]
    for key in ("Tab", "Shift+Tab", "Tab", "Tab"):
        eva.keyboard.press(key)
        reached.append(eva.inner_text(":focus").strip())
    assert reached == [left, right, left, right, "HOLD TO SEE YOUR ROLE"]
