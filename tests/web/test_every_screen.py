"""Every screen, at its most crowded: ten names of twenty characters, on the narrowest phone.

The language is made up: it is 40% longer than English, and any English in it was never a message.
"""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import TV
from tests.support.pseudo import bare_english, pseudo_language
from tests.support.routes import ROUTES
from tests.support.screens import touring

NARROW = {"width": 320, "height": 568}
TABLETS = [{"width": 1024, "height": 768}, {"width": 768, "height": 1024}]
LONG_NAMES = [
    "Wilhelmina Wommersby",
    "MAXIMILIANWOLFGANGMW",
    *(f"Bartholomew Morgan {letter}" for letter in "ABCDEFGH"),
]

VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `axe: ${id} at ${target}`))"""

MOTION = """() => [...document.querySelectorAll("*")].filter((at) =>
  [null, "::before", "::after"].some((part) => {
    const style = getComputedStyle(at, part);
    return style.animationName !== "none" || parseFloat(style.transitionDuration) > 0;
  })).map((at) => `moves: ${at.tagName}.${at.classList}`)"""

# Each line of text must be on the screen and in its box. On a TV it must also touch no other.
LAYOUT = """(onTv) => {
  const faults = [], lines = [], page = document.documentElement;
  const scope = document.querySelector("dialog[open]") ?? page;
  if (scope.scrollWidth > scope.clientWidth) faults.push("scrolls sideways");
  if (onTv && page.scrollHeight > innerHeight) faults.push("scrolls down");
  const within = (a, b, tall) => a.left >= b.left - 1 && a.right <= b.right + 1
    && (!tall || (a.top >= b.top - 1 && a.bottom <= b.bottom + 1));
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const at = text.parentElement, range = new Range(), words = text.data.trim();
    if (!words || !at.checkVisibility() || at.closest(".unseen, .me")) continue;
    range.selectNode(text);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const line = new DOMRect(x, y + height / 5, width, height * 0.6);
      const box = at.closest("button, li, .option, .felt, #caption, #dossier");
      if (!within(line, screen, onTv)) faults.push(`off the screen: ${words}`);
      if (box && !within(line, box.getBoundingClientRect(), true)) faults.push(`spills: ${words}`);
      lines.push({ line, at, words });
    }
  }
  if (!onTv) return faults;
  const solids = [...document.querySelectorAll(".seat, .card, .tracks, .stamp, .pips, img")];
  const things = [...lines, ...solids.map((at) =>
    ({ line: at.getBoundingClientRect(), at, words: at.className }))];
  things.forEach((a, n) => things.slice(0, n).forEach((b) => {
    if (!a.at.contains(b.at) && !b.at.contains(a.at) && meet(a.line, b.line))
      faults.push(`${a.words} overlaps ${b.words}`);
  }));
  return faults;
}"""

# Hidden text counts too. The game's id is there for scripts, and a map's columns are lettered.
WORDS = """() => {
  const attributes = ["aria-label", "title", "alt", "placeholder", "data-sure"];
  const wordsIn = (at) => at.nodeType === Node.TEXT_NODE ? [at.data]
    : at.matches?.("#game, .letters") ? []
    : [...attributes.map((name) => at.getAttribute?.(name) ?? ""),
       ...[...(at.content?.childNodes ?? at.childNodes)].flatMap(wordsIn)];
  return wordsIn(document.documentElement).join("\\n");
}"""


def english_on(page, allowed):
    """A script's sentence keeps its placeholders until it is said."""
    text = re.sub(r"\{\w+\}", "", page.evaluate(WORDS))
    return [f"in English: {word}" for word in bare_english(text, allowed)]


def faults_of(stop):
    page = stop.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    yield from page.evaluate(VIOLATIONS)
    yield from page.evaluate(MOTION)
    for size in [*TABLETS, TV] if stop.on_tv else [NARROW]:
        if size != page.viewport_size:
            page.set_viewport_size(size)
        yield from (f"{fault}, {size['width']} wide" for fault in page.evaluate(LAYOUT, stop.on_tv))


@pytest.mark.parametrize("route", ROUTES)
def test_every_screen_is_translated_accessible_fits_and_keeps_still(browser, tmp_path, route):
    language = pseudo_language()
    with touring(browser, tmp_path, LONG_NAMES, NARROW, language, reduced_motion="reduce") as tour:
        faults = [
            f"{stop.name}: {fault}"
            for stop in route(tour)
            for fault in (*english_on(stop.page, tour.own_words), *faults_of(stop))
        ]
    assert not faults, "\n".join(dict.fromkeys(faults))


def test_the_checks_notice_a_spoilt_screen(browser, tmp_path):
    with touring(browser, tmp_path, LONG_NAMES) as tour:
        stop = tour.tv("lobby")
        stop.page.evaluate("""() => {
          document.querySelector("img").removeAttribute("alt");
          document.querySelector("h1").style.cssText = "translate: -30rem; transition: 1s color";
          document.querySelector(".code").style.translate = "0 100vh";
        }""")
        found = "\n".join(faults_of(stop))
    for fault in ("axe: image-alt", "moves: H1", "overlaps", "off the screen"):
        assert fault in found


def test_english_is_noticed_wherever_it_hides(browser, tmp_path):
    with touring(browser, tmp_path, LONG_NAMES, language=pseudo_language()) as tour:
        page = tour.tv("lobby").page
        assert page.get_attribute("html", "lang") == "en-XA"
        page.evaluate("""() => document.body.insertAdjacentHTML("beforeend",
          `<p hidden>one</p><template><b>two</b></template><img alt="three">`)""")
        found = english_on(page, tour.own_words)
    assert found == ["in English: one", "in English: two", "in English: three"]
