"""Pads through the table page, in Chromium.

No real gamepad is used: gamepads.js stands in for the browser's list of them. Key events are real.
Playwright keeps every page focused and visible, so losing either is acted too.
"""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hardware.pads.host import TIME_TO_NOTICE
from tests.support.browser import SET_HIDDEN, enter, press, sees
from tests.support.pads import BACK, HOST, NEXT, NO, YES
from tests.support.server import CODE, eventually

HERE = Path(__file__).parent
OFFER = "Use gamepads or keypads"
SET_FOCUS = """focused => {
  document.hasFocus = () => focused;
  dispatchEvent(new Event(focused ? "focus" : "blur"));
}"""


@pytest.fixture
def own_browser(browser):
    """The browser that the companion opens on its own machine."""
    faults = []
    laptop = {"width": 1024, "height": 768}
    with browser.new_context(viewport=laptop, reduced_motion="reduce") as context:
        context.add_init_script(path=HERE / "gamepads.js")
        context.on("weberror", lambda error: faults.append(str(error.error)))
        yield context
    assert not faults


class Laptop:
    def __init__(self, context, served):
        self.served, self.page = served, context.new_page()
        self.page.goto(f"http://127.0.0.1:{served.port}/?code={CODE}")
        self.page.get_by_role("link", name=OFFER).click()
        self.says("This page reads the pads.")

    def says(self, text):
        expect(self.page.locator("footer")).to_contain_text(text, use_inner_text=True)

    def hears(self, text):
        eventually(
            lambda: self.page.title() and text in " ".join(self.served.said()), text, every=0.1
        )

    def fits(self):
        check = (HERE / "fit.js").read_text(encoding="utf-8")
        assert self.page.evaluate(check, {"onTv": True, "strict": True}) == []

    def tap(self, pad, key, ms=40):
        self.page.evaluate("given => fingers.press(...given)", [pad, key, ms])

    def hold(self, pad, key):
        self.tap(pad, key, 1200)

    def pair_and_sit(self):
        self.tap(HOST, NEXT)
        self.tap(HOST, NEXT)
        for pad in range(6):
            self.says(f"Pad {pad}, press Yes." if pad else "Host, press Next.")
            self.tap(pad, YES)
            self.tap(pad, NO)
        self.fits()
        self.tap(HOST, BACK)
        self.says("Pairing is over.")
        for pad in range(1, 6):
            self.tap(pad, YES)
        sees(self.page, "Ready when the host is")

    def asked(self, *prompts):
        """The board, once one of those is open and a press is no longer too early for it."""

        def opened():
            view = self.served.view()
            return view["board"] and view["board"]["asking"] in prompts and view["board"]

        board = eventually(opened, prompts, seconds=60, every=0.1)
        time.sleep(0.6)
        return board

    def choose_team(self):
        board = self.asked("team")
        self.tap(board["leader"], YES)
        for _ in range(board["team_sizes"][board["mission"] - 1] - 1):
            self.tap(board["leader"], NO)
            self.tap(board["leader"], YES)
        return board["leader"]

    def start(self):
        expect(self.page.locator(".pad-display")).to_have_count(0)
        time.sleep(TIME_TO_NOTICE + 0.2)
        self.tap(HOST, NEXT)
        leader = self.asked("side")["leader"]
        for pad in range(1, 6):
            self.tap(pad, NO if (pad - leader) % 5 in (1, 2) else YES)


def test_a_whole_game_on_gamepads_from_pairing_to_the_result(serve, own_browser):
    served = serve("--pace", "quick")
    laptop = Laptop(own_browser, served)
    laptop.says("Press a button on a gamepad")
    laptop.fits()
    laptop.pair_and_sit()
    laptop.says("Next: start")
    laptop.fits()
    laptop.start()
    laptop.says("When it has been read, the host presses Next.")
    laptop.fits()
    time.sleep(TIME_TO_NOTICE + 0.2)
    laptop.tap(HOST, NEXT)
    for mission in range(3):
        laptop.hold(laptop.choose_team(), YES)
        laptop.asked("vote")
        laptop.says("Yes: approve")
        laptop.says("Hold Back: undo")
        laptop.fits()
        for pad in range(1, 6):
            laptop.tap(pad, YES if pad > 2 else NO)
        board = laptop.asked("card")
        assert board["last_vote"] == {"approve": 3, "reject": 2}
        if mission == 1:
            laptop.page.reload()
            laptop.says("Not found: the host pad")
            laptop.tap(1, NO)
        for pad in board["team"]:
            laptop.tap(pad, NO)
    eventually(lambda: served.view()["outcome"], "the result", seconds=90, every=0.1)
    assert served.board()["results"] == ["fail", "fail", "fail", None, None]
    sees(laptop.page, "spies win")


def test_a_release_that_is_lost_with_the_focus_the_device_or_the_table_is_no_hold(
    serve, own_browser
):
    served = serve()
    laptop = Laptop(own_browser, served)
    page = laptop.page
    laptop.pair_and_sit()
    laptop.start()
    leader = laptop.choose_team()
    # The system lets go of its buttons, and only then takes the gamepad away.
    plug = f"""on => {{
      fingers.move({leader}, {YES}, false);
      setTimeout(() => (fingers.sets[{leader // 4}].connected = on), 40);
    }}"""

    def connect(on):
        if on:
            page.unroute("**/pads/*")
        else:
            page.route("**/pads/*", lambda route: route.abort())

    for switch, shown, spoken in (
        (lambda on: page.evaluate(SET_FOCUS, on), "Click on the table page", "Click on the"),
        (lambda on: page.evaluate(SET_HIDDEN, not on), "not being read", "to the front"),
        (lambda on: page.evaluate(plug, on), "Not found", "Not found"),
        (connect, "Trying to reach the table", "out of reach"),
    ):
        page.evaluate(f"fingers.move({leader}, {YES}, true)")
        page.wait_for_timeout(1100)
        switch(False)
        laptop.says(shown)
        laptop.hears(spoken)
        page.evaluate(f"fingers.move({leader}, {YES}, false)")
        switch(True)
        laptop.says("The pads are working again.")
        assert served.board()["asking"] == "team"
    laptop.hold(leader, YES)
    laptop.asked("vote")


def test_a_keypad_is_paired_by_real_keys_which_then_do_nothing_else(serve, own_browser):
    served = serve()
    laptop = Laptop(own_browser, served)
    page, keyboard = laptop.page, laptop.page.keyboard
    keyboard.type("the quick brown fox", delay=30)
    for key in ("Numpad7", "Numpad8"):
        keyboard.down(key)
    assert "Pairing" not in " ".join(served.said())
    laptop.says("Host, press Next.")
    for key in ("Numpad7", "Numpad8"):
        keyboard.up(key)
    for key in ("Numpad7", "Numpad8", "Tab", "Space", "Numpad8"):
        keyboard.press(key, delay=40)
    laptop.says("Pairing is over.")
    served.kill()
    served.start()
    page.reload()
    laptop.says("This page reads the pads.")
    page.evaluate("() => { typed = []; document.onkeydown = (event) => typed.push(event.code) }")
    for key in ("KeyA", "Tab"):
        keyboard.press(key, delay=40)
    sees(page, "Pad 1")
    assert page.evaluate("[typed, document.activeElement.tagName]") == [["KeyA"], "BODY"]


def test_a_page_elsewhere_reads_nothing_until_the_host_allows_it(serve, devices):
    served = serve()
    host, page = devices.phone(served, "Ann"), devices.tv(served)
    status, posts = page.locator("#pad-reader"), []
    page.on("request", lambda request: posts.append(request.url))
    for answer, shown in (("Refuse", "has not allowed"), ("Allow", "This page reads the pads.")):
        press(page, OFFER)
        expect(status).to_contain_text("Its number is")
        expect(host.locator("#alerts")).to_contain_text(f"number {status.inner_text()[-3:-1]} ")
        page.keyboard.press("Numpad1")
        assert not [url for url in posts if "presses" in url]
        enter(host, answer)
        expect(status).to_contain_text(shown)
    other = page.context.new_page()
    other.goto(page.url)
    expect(status).to_contain_text("Another tab reads the pads.")
    press(host, "Host")
    press(host, "Stop the page reading pads")
    enter(host.locator("#sure"), "Yes")
    expect(other.locator("#pad-reader")).to_contain_text("has not allowed")


def test_the_page_draws_the_same_for_yes_and_no(serve, own_browser):
    watch = """() => {
      drawn = [];
      const note = () => drawn.push(document.body.innerHTML);
      const all = { subtree: true, childList: true, attributes: true, characterData: true };
      new MutationObserver(note).observe(document.body, all);
    }"""
    served = serve()
    laptop = Laptop(own_browser, served)
    laptop.pair_and_sit()
    laptop.start()
    laptop.hold(laptop.choose_team(), YES)
    laptop.asked("vote")
    laptop.tap(1, YES)
    eventually(lambda: served.board()["answers_in"])
    page = laptop.page
    page.evaluate(watch)
    still = "() => new Promise((go) => { drawn = []; setTimeout(() => go(!drawn[0]), 1500) })"
    eventually(lambda: page.evaluate(still), "the captions to end")
    for key in (NO, YES, NO):
        laptop.tap(1, key)
    page.wait_for_timeout(500)
    assert page.evaluate("drawn") == []
    for pad in range(2, 6):
        laptop.tap(pad, YES)
    assert laptop.asked("card")["last_vote"] == {"approve": 4, "reject": 1}
    assert page.evaluate("drawn") != []
