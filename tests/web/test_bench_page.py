from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.server import CODE


def test_on_screen_pads_seat_players_and_start_a_game(serve, devices):
    served = serve("--bench")
    page = devices.open(served, f"/bench?code={CODE}", TV)
    for pad in range(1, 6):
        page.get_by_role("group", name=f"Pad {pad}", exact=True).get_by_text("Yes").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#caption")).to_contain_text("yes for the Resistance")
    expect(page.locator("#display")).to_have_js_property("naturalWidth", 128)
    assert len(served.view()["players"]) == 5


def test_a_pin_left_down_is_let_go_when_the_page_loads(serve, devices):
    served = serve("--bench")
    page = devices.open(served, f"/bench?code={CODE}", TV)
    yes = page.get_by_role("group", name="Pad 1", exact=True).get_by_text("Yes")
    pin = f"{{pin: {yes.get_attribute('data-pin')}, down: true}}"
    page.evaluate(
        f"fetch('/api/bench/pin?code={CODE}', {{method: 'POST', body: JSON.stringify({pin})}})"
    )
    expect(page.locator("#caption")).to_contain_text("is playing")
    with page.expect_response("**/api/bench/pin*"):
        page.reload()
    page.get_by_role("group", name="Pad 1", exact=True).get_by_text("No").click(delay=1500)
    expect(page.locator("#caption")).to_contain_text("has left")
    yes.click()
    expect(page.locator("#caption")).to_contain_text("is playing")
