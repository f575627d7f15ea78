"""One whole game in each browser that is not Chromium. Screenshots are left in `tmp_path`."""

import shutil
import time
from contextlib import suppress

import pytest

from companion.narration.audio import pcm
from tests.browsers.drivers import Missed, firefox, webkit
from tests.support.browser import PHONE
from tests.support.server import CODE, HOST, eventually
from tests.support.sound import sound_card
from tests.support.tables import NAMES
from web.guard import COOKIE

# WebKit's driver hands over a new page before its scripts have run, when a tap would do nothing.
FIND = """
  if (document.readyState !== "complete") return null;
  const [selector, text] = arguments;
  return [...document.querySelectorAll(selector)].find((each) =>
    each.getClientRects().length && each.textContent.includes(text) &&
    !each.closest(":disabled, [data-ui-settling]")) ?? null;
"""
# The mark is kept in the tab's storage, since a click may load another page.
WATCH_CLICK = """
  sessionStorage.reached = "";
  arguments[0].addEventListener("click", () => (sessionStorage.reached = "yes"), { once: true });
"""
WATCH_HIDING = """
  window.states = [];
  document.addEventListener("visibilitychange", () => states.push(document.visibilityState));
"""
STILL = """
  return document.getAnimations().every((each) =>
    each.playState !== "running" || each.effect.getComputedTiming().endTime > 3000);
"""
PLAYING = "const video = document.querySelector('video'); return video?.currentTime > 0;"
THROW = "import('/static/words.js').then(({ say }) => setTimeout(say, 0, 'no such sentence'));"
GO_AHEAD = {"vote": "approve", "card": "success"}
LAPTOP = {"width": 1280, "height": 720}


class Page:
    def __init__(self, browser, served, folder):
        self.browser, self.served, self.folder = browser, served, folder

    def open(self, path):
        self.browser.go(f"http://{HOST}:{self.served.port}{path}")

    def fit(self, width, height):
        extra = self.browser.run("return [outerWidth - innerWidth, outerHeight - innerHeight];")
        self.browser.resize(width + extra[0], height + extra[1])
        # WebKit's toolbar keeps its window a little wider than a phone.
        fits = "return Math.abs(innerWidth - arguments[0]) < 100;"
        eventually(lambda: self.browser.run(fits, width), "the window's new size")

    def look_for(self, selector, text=""):
        """An element may leave the page before the driver has handed it over: then look again."""
        while True:
            with suppress(Missed):
                return self.browser.run(FIND, selector, text)

    def find(self, selector, text=""):
        return eventually(lambda: self.look_for(selector, text), f"{selector} {text}")

    def tap(self, text, selector="button"):
        """Again, if the driver's click never reached the element, as when the page has shifted."""

        def tapped():
            try:
                self.browser.run(WATCH_CLICK, element := self.find(selector, text))
                self.browser.click(element)
            except Missed:
                return False
            deadline = time.monotonic() + 3
            while not (reached := self.browser.run("return sessionStorage.reached;")):
                if time.monotonic() > deadline:
                    print(f"A click missed {selector} {text}.")
                    break
                time.sleep(0.05)
            return reached

        eventually(tapped, f"a tap on {text}")

    def shoot(self, name):
        # Until the page has loaded nothing is found, and the check for `.too-old` could not fail.
        self.find("body")
        eventually(lambda: self.browser.run(STILL), "the page to be still")
        (self.folder / f"{name}.png").write_bytes(self.browser.screenshot())
        assert not self.look_for(".too-old")
        assert self.browser.run("return document.documentElement.scrollWidth <= innerWidth;")


@pytest.fixture
def card():
    assert shutil.which("pulseaudio"), "PulseAudio is not installed: use ./run test-browsers."
    with sound_card() as card:
        yield card


@pytest.fixture(params=[firefox, webkit])
def page(request, serve, card, tmp_path):
    served = serve("--audio", "browser")
    with request.param(tmp_path, card.env, served.port) as browser:
        yield Page(browser, served, tmp_path)


def listen(card):
    """Wait for a second of sound that has not been played yet."""
    start = card.recording.stat().st_size // pcm.WIDTH * pcm.WIDTH

    def seconds():
        sound = card.recording.read_bytes()[start:]
        return pcm.seconds(pcm.trim(sound[: len(sound) - len(sound) % pcm.WIDTH]))

    eventually(lambda: seconds() > 1, "the narrator")


def turn_sound_on(page):
    """The button does nothing until its script has come, so it may take another tap."""

    def speaking():
        if button := page.look_for("button", "Play the sound here"):
            with suppress(Missed):
                page.browser.click(button)
            time.sleep(0.5)
        return not button and page.look_for("html[data-speaking]")

    eventually(speaking, "the page to become the speaker")


def until_asked(served, token, name):
    """The programs play until that seat has this question."""

    def asked():
        prompt = served.view(token)["prompt"]
        return (prompt and prompt["name"] == name) or served.answer_all(**GO_AHEAD)

    eventually(asked, name)


def vote(page, token):
    until_asked(page.served, token, "vote")
    page.tap("Approve", "[data-tap]")

    def counted():
        prompt = page.served.view(token)["prompt"]
        return not prompt or prompt["name"] != "vote" or prompt["answered"]

    eventually(counted, "the vote to count")


def play_card(page):
    page.tap("Succe", "label.option")
    page.shoot("card")
    page.tap("Play this card")


def test_a_whole_game_with_sound_a_hidden_page_and_a_reload(page, card):
    browser, served = page.browser, page.served
    page.open(f"/night?code={CODE}")
    page.fit(**PHONE)
    page.find("button", "Begin")
    page.shoot("night")
    page.open(f"/J/{CODE}")
    assert browser.run("return isSecureContext;") is False
    page.shoot("door")
    browser.type(page.find("input[name=name]"), "Ann")
    page.tap("Join the table")
    page.find(".me", "Ann")
    ann = browser.cookie(COOKIE)
    served.join(*NAMES[1:5])
    page.find("main", NAMES[4])
    turn_sound_on(page)
    page.shoot("lobby")

    served.post("/api/games", {"options": {"first_leader": 1}}, ann)
    page.tap("I am ready")
    until_asked(served, ann, "team")
    listen(card)
    eventually(lambda: browser.run(PLAYING), "the video that keeps the screen on")
    for name in NAMES[:2]:
        page.tap(name, "label.option")
    page.shoot("team")
    page.tap("", "[data-confirm]")
    page.find("[data-tap]")
    page.shoot("vote")
    vote(page, ann)

    browser.run(WATCH_HIDING)
    with browser.hidden():
        until_asked(served, ann, "card")
        # Twice, since the first may have been in the browser's buffer.
        listen(card)
        listen(card)
    eventually(lambda: browser.run("return states.length;") > 1, "the page to be shown")
    assert browser.run("return states;") == ["hidden", "visible"]
    play_card(page)
    assert served.said("Narrator")

    until_asked(served, ann, "vote")
    browser.reload()
    turn_sound_on(page)
    for mission in (2, 3):
        vote(page, ann)
        until_asked(served, ann, "card")
        play_card(page)
        if mission == 2:
            listen(card)
            until_asked(served, ann, "vote")
            page.fit(**LAPTOP)
            page.open(f"/table?code={CODE}")
            page.find("main", "Cleo")
            page.shoot("table")
            page.fit(**PHONE)
            page.open("/")
    served.play_until(**GO_AHEAD)
    page.find("button", "Play again")
    page.shoot("result")

    assert browser.faults() == []
    browser.run(THROW)
    eventually(browser.faults, "a deliberate error to be noticed")
