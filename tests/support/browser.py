"""Real Chromium pages, on plain HTTP and not on localhost, as at a real table."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.server import CODE, HOST

PHONE = {"width": 390, "height": 844}
TV = {"width": 1920, "height": 1080}
MAC_CHROME = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", MAC_CHROME)
NAMES_KNOWN = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

expect.set_options(timeout=15_000)


@contextmanager
def chromium(*flags):
    found = map(shutil.which, BROWSERS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, found), None),
            args=[f"--host-resolver-rules={NAMES_KNOWN}", "--disable-quic", *flags],
        )
        yield browser
        browser.close()


class Devices:
    """Each page is a device of its own, with its own cookies."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.faults = []

    def open(self, served, path=f"/J/{CODE}", viewport=PHONE, **settings):
        context = self._browser.new_context(
            viewport=viewport, base_url=f"http://{HOST}:{served.port}", **settings
        )
        self._contexts.append(context)
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._watch_policy)
        page.goto(path)
        return page

    def phone(self, served, name, **settings):
        page = self.open(served, **settings)
        page.get_by_label("Your name").fill(name)
        with page.expect_navigation():
            press(page, "Join the table")
        expect(page.locator(".me")).to_have_text(name)
        return page

    def shared(self, served, first, *others, **settings):
        page = self.phone(served, first, **settings)
        press(page, "My seat")
        for name in others:
            page.get_by_label("Add a player on this device").fill(name)
            press(page, "Add")
            expect(page.locator("#menu summary", has_text=name)).to_be_visible()
        press(page, "Close")
        return page

    def tv(self, served, viewport=TV, **settings):
        return self.open(served, f"/table?code={CODE}", viewport, **settings)

    def close(self):
        for context in self._contexts:
            context.close()

    def _watch_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def button(page, name):
    """On a busy machine, a page can be drawn well before its scripts have loaded."""
    found = page.get_by_role("button", name=name, exact=True)
    found.wait_for()
    found.page.wait_for_load_state("domcontentloaded")
    return found


def press(page, name):
    button(page, name).click()


def enter(page, name):
    """By keyboard, which need not wait out a new screen's guard against late taps."""
    button(page, name).press("Enter")


def take(page, name):
    """A shared screen is passed on, with no secret left on it."""
    expect(page.locator(".bearer")).to_have_text(name)
    assert not re.search("Your (side|identity)", page.content())
    enter(page, f"I am {name}")
    expect(page.locator(".me")).to_have_text(name)


def pick(page, *labels):
    for label in labels:
        page.locator("[data-prompt]").get_by_label(label, exact=True).check()


def vote(page, label):
    press(page.locator("[data-prompt]"), label)


def more(page):
    """Open the options that are not named set-ups."""
    page.locator("summary:visible", has_text="More").click()


def play_card(page, label):
    pick(page, label)
    press(page, "Play this card")


def sees(page, text):
    expect(page.locator("main")).to_contain_text(text, ignore_case=True, use_inner_text=True)


def token_of(page):
    return page.context.cookies()[0]["value"]


def play_with_eva(prompt, served, eva):
    """Up to that prompt, with her browser as the fifth seat."""
    served.tokens.append(token_of(eva))
    served.play_until(prompt, team=[1, 5], vote="approve")
    served.tokens.pop()
