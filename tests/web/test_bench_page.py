from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.server import CODE


def test_on_screen_pads_seat_players_and_start_a_game(serve, devices):
    served = serve("--bench")
    page = devices.open(served, f"/bench?code={CODE}", TV)
    for pad in range(1, 6):
        page.get_by_role("group", name=f"Pad {pad}", exact=True).get_by_text("Yes").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#caption")).to_contain_text("ready")
    expect(page.locator("#display")).to_have_js_property("naturalWidth", 128)
    assert len(served.view()["players"]) == 5
