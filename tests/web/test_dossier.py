"""A phone's role card, its evidence, and what the lobby offers."""

import io

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from companion.games import GAMES
from companion.games.resistance.avalon_portraits import AT_CAMELOT
from companion.games.resistance.modules import MODULES
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Side
from tests.support.browser import play_with_eva, press, sees, token_of, vote
from tests.support.screens import signed_in
from web.templating import portrait_id

LAPTOP = {"width": 1280, "height": 720}
SMALLEST = {"width": 320, "height": 568}
OPTIONS = Options(GAMES["resistance"].read_options({}, 10), MODULES)
PORTRAITS = {role: OPTIONS.portrait_of(role) for role in (*Side, *OPTIONS.character_cards)}
AVALON = Options(GAMES["resistance"].read_options({"avalon_names": True}, 10), MODULES)
PORTRAITS |= {f"{role} in Avalon": AVALON.portrait_of(role) for role in AT_CAMELOT}


@pytest.fixture
def served(serve):
    served = serve()
    served.join("Ann", "Ben", "Cleo", "Dev")
    return served


def dealt_to_eva(served, devices, **options):
    eva = devices.phone(served, "Eva")
    options = {"roles": "dealt", "first_leader": 1} | options
    served.post("/api/games", {"options": options}, served.tokens[0])
    sees(eva, "Know your role")
    return eva


def hold(page):
    page.locator("[data-hold]").focus()
    page.keyboard.down("Space")


def test_every_role_has_a_portrait_of_its_own():
    assert len({portrait_id(each) for each in PORTRAITS.values()}) == len(PORTRAITS)


def test_every_portrait_is_in_one_ink_and_about_as_bright(served, devices):
    eva = dealt_to_eva(served, devices)
    eva.emulate_media(reduced_motion="reduce")
    hold(eva)
    light = {}
    for role, portrait in PORTRAITS.items():
        paths = "".join(f'<path class="{tool}" d="{path}"/>' for tool, path in portrait)
        eva.locator("#dossier .portrait").evaluate("(at, paths) => at.innerHTML = paths", paths)
        picture = Image.open(io.BytesIO(eva.locator("#dossier .portrait").screenshot()))
        colours = {colour for _, colour in picture.convert("RGB").getcolors(100_000)}
        assert max(max(colour) - min(colour) for colour in colours) < 24, role
        light[role] = ImageStat.Stat(picture.convert("L")).mean[0]
    print(f"From {min(light.values()):.1f} to {max(light.values()):.1f} of 255")
    assert max(light.values()) / min(light.values()) < 1.07, light


def test_every_seat_is_sent_the_same_portraits_and_holds_its_own_offline(served, devices):
    characters = ["commander", "body_guard", "false_commander"]
    eva = dealt_to_eva(served, devices, characters=characters)
    sent, places = set(), set()
    for token in (*served.tokens, token_of(eva)):
        page = devices.open(
            served, storage_state=signed_in(token), viewport=SMALLEST, reduced_motion="reduce"
        )
        hold(page)
        sent.add(page.inner_html("#portraits"))
        parts = page.locator("#dossier, #dossier .portrait").all()
        places.add(str([part.bounding_box() for part in parts]))
    assert len(places) == 1
    assert [each.count("<g ") for each in sent] == [5]

    eva.context.set_offline(True)
    asked = []
    eva.on("request", lambda request: asked.append(request.url))
    hold(eva)
    secrets = served.view(token_of(eva))["secrets"]
    own = PORTRAITS[secrets.get("character") or secrets["side"]]
    drawing = eva.locator("#dossier use")
    assert drawing.get_attribute("href") == f"#{portrait_id(own)}"
    assert drawing.evaluate("use => use.getBBox().width") > 90
    eva.keyboard.up("Space")
    assert eva.inner_html("#dossier") == ""
    assert [url for url in asked if "/live/" not in url] == []


def test_the_evidence_is_out_whenever_there_is_nothing_to_answer(served, devices):
    eva = dealt_to_eva(served, devices)
    eva.set_viewport_size(SMALLEST)
    evidence = eva.locator("#evidence")
    expect(evidence).to_be_hidden()
    play_with_eva("team", served, eva)
    expect(evidence.locator(".leads")).to_contain_text("Ann")
    expect(evidence).to_be_visible()

    play_with_eva("vote", served, eva)
    expect(eva.locator(".question .team .player-emblem")).to_have_count(2)
    expect(evidence).to_be_hidden()
    for card in eva.locator(".cards .option").all():
        box = card.bounding_box()
        assert box["height"] > box["width"] > 120
        assert box["y"] + box["height"] < SMALLEST["height"]
    vote(eva, "Approve")
    expect(evidence.locator("table")).to_be_visible()
    press(eva, "Change it")
    expect(evidence).to_be_hidden()

    eva.set_viewport_size(LAPTOP)
    question, beside = eva.locator("main").bounding_box(), evidence.bounding_box()
    assert question["x"] + question["width"] < beside["x"]
    assert beside["width"] > LAPTOP["width"] / 2


def test_arrange_opens_on_the_seats_and_host_at_the_top(serve, devices):
    served = serve()
    host = devices.phone(served, "Eva")
    served.join("Ann", "Ben", "Cleo", "Dev")
    host.set_viewport_size(SMALLEST)
    sees(host, "Dev")
    press(host, "Arrange")
    assert 40 < host.locator("#seats").bounding_box()["y"] < 80
    press(host, "Close")
    press(host, "Host")
    expect(host.get_by_role("heading", name="Narrator")).to_be_in_viewport()


@pytest.mark.parametrize("one_screen", [False, True])
def test_an_option_appears_when_it_applies_and_stays_while_it_is_set(serve, devices, one_screen):
    served = serve()
    if one_screen:
        page = devices.open(served)
        press(page, "This one screen")
    else:
        page = devices.phone(served, "Eva")
    page.locator(".more > summary").click()
    page.locator(".more summary", has_text="Variants").click()
    commander, guard = (
        page.locator(f"[type=checkbox][value='\"{role}\"']") for role in ("commander", "body_guard")
    )
    expect(guard).to_have_count(0)
    commander.check()
    guard.check()
    commander.uncheck()
    expect(page.locator(".more > summary")).to_contain_text("Anonymous, Body Guard")
    guard.click()
    expect(guard).to_have_count(0)
    assert page.locator(".more input:checked").count() == 3  # Roles, votes and the check-in.
