"""Every screen, at its most crowded: ten names of twenty characters, on the smallest phones.

Each route is taken twice. One language is made up: it is 40% longer than English, and any English
in it was never a message. English is held to the stricter fit, at every size and on a phone
held sideways. It is also seen with text at 200%, and in forced colours.
Set `SCREENSHOTS` to a folder for a picture of each screen that does not fit, and `EVERY_LANGUAGE`
to take every route in German, Russian and Chinese too.
"""

import os
import re
from itertools import cycle, islice
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from companion.languages import language as real_language
from companion.messages import ENGLISH, verbatim
from companion.narration.playback.line_player import TROUBLES
from companion.table.machine.state import Audio
from tests.support.browser import TV
from tests.support.devtools import emulate_size, emulate_text_size
from tests.support.pseudo import bare_english, pseudo_language
from tests.support.routes import ROUTES
from tests.support.routes.resistance import first_round
from tests.support.routes.steps import start
from tests.support.screens import touring
from tests.support.tables import answer_all, play_until

NARROW = {"width": 320, "height": 568}
SHORT = {"width": 375, "height": 553}
SIDEWAYS = {"width": 740, "height": 320}
SMALL = {"width": 360, "height": 660}
TABLETS = [{"width": 1024, "height": 768}, {"width": 768, "height": 1024}]
UHD = {"width": 3840, "height": 2160}
LONG_NAMES = [
    "Wilhelmina Wommersby",
    "MAXIMILIANWOLFGANGMW",
    *(f"Bartholomew Morgan {letter}" for letter in "ABCDEFGH"),
]
NIGHT = [
    ("If you are the Spy Defector, raise your thumb.", 1.5),
    ("All spies apart from the Spy Defector, open your eyes, and look.", 5),
    ("If you are the Resistance Defector, or the Spy Defector, close your eyes.", 1),
    ("Put your thumbs down.", 2),
]

VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `axe: ${id} at ${target}`))"""

MOTION = """() => [...document.querySelectorAll("*")].filter((at) =>
  [null, "::before", "::after"].some((part) => {
    const style = getComputedStyle(at, part);
    return style.animationName !== "none" || parseFloat(style.transitionDuration) > 0;
  })).map((at) => `moves: ${at.tagName}.${at.classList}`)"""

# How each kind of mark is painted. Forced colours drop shadows, and make every ground the page's.
PAINT = """() => {
  const page = getComputedStyle(document.body).backgroundColor;
  const paint = (at, part) => {
    const style = getComputedStyle(at, part);
    const { backgroundColor: ground, border, boxShadow, outline, content } = style;
    const bare = ground === page || /^rgba.*, 0\\)$/.test(ground);
    const drawn = !(part && (content === "none" || (bare && border.startsWith("0px"))));
    return drawn && [bare || ground, border, boxShadow, !outline.includes("none") && outline];
  };
  const kinds = [".option > span", "[aria-pressed]", ".evidence td:not([class*=count], .fails)",
    ".pips i", ".vote-track i", ".rejections i", ".seat", ".card", ".leaf > .front"];
  return Object.fromEntries(kinds.map((kind) => [kind, [...document.querySelectorAll(kind)]
    .map((at) => String([null, "::before", "::after"].map((part) => paint(at, part))))]));
}"""

FIT = Path(__file__).with_name("fit.js").read_text(encoding="utf-8")

# Hidden text counts too. The game's id is there for scripts, and a map's columns are lettered.
WORDS = """() => {
  const attributes = ["aria-label", "title", "alt", "placeholder", "data-sure", "data-check"];
  const wordsIn = (at) => at.nodeType === Node.TEXT_NODE ? [at.data]
    : at.matches?.("bdi") ? [at.textContent]
    : at.matches?.("#game, .letters, body [lang]") ? []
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
        yield from misfits_at(size, stop, strict=False)


def misfits_at(size, stop, strict):
    if folder := os.environ.get("SCREENSHOTS"):
        stop.page.set_viewport_size(size)
    else:
        emulate_size(stop.page, size, shrunk=stop.on_tv)
    faults = stop.page.evaluate(FIT, {"onTv": stop.on_tv, "strict": strict, "size": size})
    if faults and folder:
        stop.page.screenshot(path=Path(folder, f"{stop.name}-{size['width']}.png"))
    return [f"{fault}, {size['width']} wide" for fault in faults]


def misfits_of(stop, shared=False):
    """A shared device may be a tablet or a laptop."""
    large = [TABLETS[0], TV]
    for size in [UHD, *large] if stop.on_tv else [*(large if shared else []), SHORT, NARROW]:
        yield from misfits_at(size, stop, strict=True)


def misfits_with_large_text(stop):
    """The page may scroll down, and long words may break."""
    emulate_text_size(stop.page, 32)
    faults = misfits_at(SMALL, stop, strict=False)
    emulate_text_size(stop.page, 16)
    return [f"{fault}, with text at 200%" for fault in faults]


def lost_in_forced_colours(page):
    """Marks of one kind that looked different, and no longer do."""
    usual = page.evaluate(PAINT)
    if all(len(set(marks)) < 2 for marks in usual.values()):
        return []
    page.emulate_media(forced_colors="active")
    forced = page.evaluate(PAINT)
    page.emulate_media(forced_colors="none")
    return [
        f"alike in forced colours: {kind}"
        for kind in usual
        if len(set(zip(usual[kind], forced[kind], strict=True))) > len(set(forced[kind]))
    ]


def faults_for_other_eyes(stop):
    yield from lost_in_forced_colours(stop.page)
    if not stop.on_tv:
        yield from misfits_with_large_text(stop)
        yield from misfits_at(SIDEWAYS, stop, strict=True)


def check_fit(browser, tmp_path, route, language):
    with touring(browser, tmp_path, LONG_NAMES, NARROW, language, reduced_motion="reduce") as tour:
        tour.hurry_between_stops()
        faults = [
            f"{stop.name}: {fault}"
            for stop in route(tour)
            for fault in (
                *(faults_for_other_eyes(stop) if language is ENGLISH else ()),
                *misfits_of(stop, shared=tour.has_a_shared_device),
            )
        ]
    assert not faults, "\n".join(dict.fromkeys(faults))


@pytest.mark.parametrize("route", ROUTES)
def test_every_screen_fits_every_size_with_whole_words_and_its_action_in_view(
    browser, tmp_path, route
):
    check_fit(browser, tmp_path, route, ENGLISH)


@pytest.mark.parametrize("route", ROUTES if os.environ.get("EVERY_LANGUAGE") else [first_round])
@pytest.mark.parametrize("tag", ["de", "ru", "zh"])
def test_the_longest_and_the_widest_languages_fit(browser, tmp_path, tag, route):
    check_fit(browser, tmp_path, route, real_language(tag))


def test_the_offer_to_keep_the_table_page_on_fits(browser, tmp_path):
    language = pseudo_language()
    with touring(browser, tmp_path, LONG_NAMES, NARROW, language, reduced_motion="reduce") as tour:
        start(tour)
        tour.table.presenter.caption(TROUBLES["voice"])
        stop = tour.tv("ready")
        stop.page.locator(".tap-first").evaluate("at => (at.style.display = 'block')")
        assert not [*misfits_of(stop), *faults_of(stop)]


def test_the_pis_own_tv_has_no_button_and_no_address_that_only_it_can_open(browser, tmp_path):
    with touring(browser, tmp_path, LONG_NAMES, NARROW, reduced_motion="reduce") as tour:
        tour.table.status.set_audio(Audio.WANTED)
        tour.table.status.set_address("http://127.0.0.1:8080")
        page = tour.tv("lobby").page
        buttons, invitation = page.locator("button:visible"), page.locator(".invitation")
        assert buttons.count()
        assert "127.0.0.1" in invitation.inner_text()
        page.goto(f"{page.url}&tv")
        assert not buttons.count()
        assert invitation.inner_text() == "I cannot find a network yet."
        tour.table.status.set_address("http://10.42.0.1:8080")
        invitation.get_by_text("10.42.0.1").wait_for()


@pytest.mark.parametrize("prompt", ["team", "vote", "card"])
def test_banners_leave_the_answers_in_view(browser, tmp_path, prompt):
    with touring(browser, tmp_path, LONG_NAMES, NARROW, reduced_motion="reduce") as tour:
        table = tour.table
        start(tour, roles="dealt")
        play_until(table, prompt)
        table.requests.claim(table.devices.admit(), tour.names[2])
        table.requests.take_over(tour.token(2))
        stop = tour.phone(f"banners-{prompt}", tour.host)
        assert stop.page.locator(".alert").count() == 2
        faults = [fault for size in (SHORT, SIDEWAYS) for fault in misfits_at(size, stop, True)]
        # A list of names scrolls, and its button stays.
        assert not [fault for fault in faults if "out of view: Bartholomew" not in fault]


@pytest.mark.parametrize("lines", [9, 18, 28])
def test_the_table_page_shows_every_line_of_a_long_night(browser, tmp_path, lines):
    with touring(browser, tmp_path, LONG_NAMES, reduced_motion="reduce") as tour:
        start(tour, roles="dealt")
        answer_all(tour.table, "ready")
        script = tuple((verbatim(text), wait) for text, wait in islice(cycle(NIGHT), lines))
        tour.table.presenter.hand_over_script(tour.table.snapshot.pause.id, script)
        stop = tour.tv(f"night-{lines}")
        assert stop.page.locator(".script li").count() == lines
        assert not [*misfits_of(stop), *misfits_at(TABLETS[1], stop, strict=True)]


def test_names_that_begin_alike_keep_their_ends_on_the_table_page(browser, tmp_path):
    names = ["Christopher Adams", "Christopher Adler", "Cleo", "Dev", "Eva"]
    with touring(browser, tmp_path, names, reduced_motion="reduce") as tour:
        start(tour, roles="dealt")
        play_until(tour.table, "card")
        answer_all(tour.table, "success")
        play_until(tour.table, "vote")
        stop = tour.tv("alike")
        ends = stop.page.locator(".file .went bdi > :last-child")
        assert ends.all_inner_texts() == ["Adams", "Adler"]
        assert ends.evaluate_all("all => all.every((at) => at.scrollWidth <= at.clientWidth)")
        assert not list(misfits_of(stop))


def test_a_holders_name_that_begins_like_another_keeps_its_space(browser, tmp_path):
    with touring(browser, tmp_path, ["Sarah K", "Cleo", "Dev", "Eva", "Sarah B"]) as tour:
        start(tour, roles="dealt", inquisitor=True, first_leader=1)
        play_until(tour.table, "vote")
        first_part = tour.tv("holder").page.locator(".holdings bdi > :first-child")
        assert first_part.inner_text() == "Sarah "


def test_the_fit_notices_a_spoilt_phone(browser, tmp_path):
    with touring(browser, tmp_path, LONG_NAMES) as tour:
        stop = tour.phone("join")
        stop.page.evaluate("""() => {
          document.querySelector("main h1").style.width = "3rem";
          document.querySelector("main .primary").style.translate = "0 100vh";
          for (const at of document.querySelectorAll(".masthead :is(h1, p)"))
            at.style.gridArea = "2 / 1";
          document.querySelector(".masthead p").style.alignSelf = "center";
        }""")
        found = "\n".join(misfits_of(stop))
    for fault in ("breaks: Resistance", "out of view: Join the table", "overlaps"):
        assert fault in found


@pytest.mark.parametrize("route", ROUTES)
def test_every_screen_is_translated_accessible_fits_and_keeps_still(browser, tmp_path, route):
    language = pseudo_language()
    with touring(browser, tmp_path, LONG_NAMES, NARROW, language, reduced_motion="reduce") as tour:
        tour.hurry_between_stops()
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
