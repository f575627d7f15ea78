"""Specter Ops in real browsers: Ann is the agent, and Ben and Cleo hunt from one shared phone."""

import pytest
from playwright.sync_api import expect

from companion.games.specter_ops.board_text import read_board, write_board
from companion.games.specter_ops.boards import COLD_HARBOUR, template
from tests.support.browser import enter, press, sees
from tests.support.server import CODE
from tests.support.tables import seat
from web.guard import COOKIE
from web.maps import corner, route

TOUCH = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
PAN_TO = "async (place) => (await import('/static/games/viewport.js')).centreOn(place)"
FETCH = "async (url) => (await fetch(url)).text()"
ON_SCREEN = """(map, [x, y]) => {
  const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM());
  return [point.x, point.y];
}"""


def point_of(page, space):
    return page.locator(".map").evaluate(ON_SCREEN, corner(space))


def tap(page, *spaces):
    for space in spaces:
        page.evaluate(PAN_TO, corner(space))
        page.touchscreen.tap(*point_of(page, space))


def swipe(page, *fingers):
    """Each finger goes from one point to another."""
    session = page.context.new_cdp_session(page)
    for step in range(5):
        points = [
            {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
            for (x, y), (to_x, to_y) in fingers
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def confirm(page):
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    form = page.locator("[data-prompt]").element_handle()
    expect(page.locator("[data-confirm]")).to_be_enabled()
    enter(page, "Confirm")
    form.wait_for_element_state("hidden")


def choose(page, question, *labels):
    sees(page, question)
    for label in labels:
        page.locator(".option", has_text=label).first.locator("input").press("Space")
    confirm(page)


def go(page, question, space):
    sees(page, question)
    tap(page, space)
    expect(page.locator(".plan")).to_contain_text(space)
    confirm(page)


def map_width(page):
    return page.locator(".map").bounding_box()["width"]


def test_a_hunt_is_played_by_touch_through_a_restart(serve, devices):
    served = serve()
    ann = devices.phone(served, "Ann", **TOUCH)
    hunters = devices.shared(served, "Ben", "Cleo", **TOUCH)
    sees(ann, "Cleo")
    (host,) = (each["value"] for each in ann.context.cookies() if each["name"] == COOKIE)
    options = {"agent": 1, "table_dice": True}
    served.post("/api/games", {"game": "specter_ops", "options": options}, host)
    choose(hunters, "Choose a hunter", "Puppet")
    choose(hunters, "Choose a hunter", "Gun")
    choose(ann, "Choose your agent", "Blue Jay")
    choose(ann, "Take three cards", "Smoke Grenade", "Adrenal Surge", "Second Adrenal Surge")

    choose(ann, "A card before you move?", "Smoke Grenade")
    go(ann, "Tap a space.", "Q3")
    sees(ann, "draw a path")
    assert (ann.locator(".smoke").count(), hunters.locator(".smoke").count()) == (1, 0)
    at_first = map_width(ann)
    press(ann, "Zoom out")
    assert map_width(ann) < at_first
    swipe(ann, ((170, 250), (120, 250)), ((220, 250), (270, 250)))
    assert map_width(ann) > at_first
    press(ann, "Zoom out")
    tap(ann, "M2", "M3", "N4", "N5")
    sees(ann, "M2 M3 N4 N5. Unseen. The sensor would pick it up.")
    confirm(ann)
    expect(ann.locator(".kit")).to_contain_text("at N5")
    assert not ann.locator(".token[style]").count(), "A token has taken a ruler's place."
    press(ann, "Cover")
    expect(ann.locator(".trail, .token.own, .kit")).to_have_count(0)
    ann.reload()
    expect(ann.locator(".map")).to_be_visible()
    assert not ann.locator(".trail, .token.own, .kit").count()
    ann.locator('[data-post="/do/uncover"]:visible').first.press("Enter")
    expect(ann.locator(".kit")).to_contain_text("at N5")

    sees(hunters, "Puppet: tap a space.")
    assert not hunters.locator(".trail, .token.own").count()
    go(hunters, "Puppet: tap a space.", "N9")
    choose(hunters, "Or tap a space to get out.")
    sees(hunters, "Gun: tap a space.")
    enter(hunters, "Get out")
    go(hunters, "Gun: tap a space.", "N8")
    choose(hunters, "Gun: enter the die", "5")
    choose(hunters, "Gun: enter the second die", "5")
    choose(hunters, "Watch one direction?", "North")
    expect(ann.locator(".kit")).to_contain_text("Blue Jay at N5, 3 hit points.")

    served.kill()
    served.start()
    enter(ann, "Resume")
    expect(ann.locator(".alert")).to_have_count(0)
    assert ann.locator(".trail").get_attribute("d") == route("N1 M2 M3 N4 N5")
    choose(ann, "A card before you move?")
    sees(ann, "draw a path")
    tap(ann, "O5")
    sees(ann, "O5. Last seen at N5!")
    tap(ann, "O5", "N6")
    sees(ann, "N6. In sight at N6!")
    confirm(ann)
    sees(hunters, "Puppet: tap a space.")
    enter(hunters, "Get out")
    go(hunters, "Puppet: tap a space.", "M8")
    choose(hunters, "Puppet: enter the die", "6")
    choose(hunters, "Puppet: a 6, so roll again", "1")
    go(hunters, "Gun: tap a space.", "N6")
    for page in (ann, hunters):
        sees(page, "The hunters win")

    press(ann, "Unmask")
    ann.get_by_role("link", name="Read the debrief").click()
    expect(ann.get_by_text("The agent went M2, M3, N4, N5")).to_be_hidden()
    ann.get_by_role("slider").fill("1")
    sees(ann, "The agent went M2, M3, N4, N5, with Smoke Grenade.")


def test_a_board_is_drawn_checked_saved_exported_and_imported(serve, devices):
    served = serve()
    ann = devices.phone(served, "Ann", **TOUCH)
    ann.goto(f"/boards?code={CODE}")
    ann.get_by_role("link", name="Make or import a board").click()
    flaw = ann.locator("#flaw")
    expect(flaw).to_have_text("This board can be played.")
    swipe(ann, (point_of(ann, "A2"), point_of(ann, "B4")))
    expect(flaw).to_have_text("A3 cannot be reached from N1.")
    press(ann, "Save")
    expect(ann.locator("#problem")).to_contain_text("A3 cannot be reached from N1.")
    press(ann, "Undo")
    expect(flaw).to_have_text("This board can be played.")
    swipe(ann, (point_of(ann, "D6"), point_of(ann, "E9")))
    ann.get_by_label("Name", exact=True).fill("Attic")
    ann.reload()
    expect(flaw).to_have_text("This board can be played.")
    expect(ann.get_by_label("Name", exact=True)).to_have_value("Attic")
    with ann.expect_navigation():
        press(ann, "Save")

    ann.goto(f"/boards?code={CODE}")
    attic = ann.get_by_role("region", name="Attic")
    expect(attic).to_contain_text("Chosen for the next game")
    with ann.expect_download() as download:
        attic.get_by_role("link", name="CSV").click()
    assert download.value.suggested_filename == "Attic.csv"
    rows = read_board(download.value.path().read_text("utf-8-sig")).rows
    assert [row[2:6] for row in rows[4:10]] == ["....", ".##.", "====", "====", ".##.", "...."]

    ann.goto(f"/boards/edit?code={CODE}&name=Cold+Harbour")
    expect(flaw).to_have_text("This board can be played.")
    ann.get_by_label("Import").set_input_files(download.value.path())
    expect(ann.get_by_label("Name", exact=True)).to_have_value("Attic")
    assert read_board(ann.locator("[name=text]").input_value()).rows == rows

    ann.goto(f"/boards/edit?code={CODE}")
    expect(flaw).to_have_text("This board can be played.")
    assert read_board(ann.locator("[name=text]").input_value()) == template()
    ann.get_by_label("Name", exact=True).fill("Attic")
    for answer, kept in (("Cancel", rows), ("Replace it", template().rows)):
        press(ann, "Save")
        press(ann, answer)
        expect(ann.locator("#replace")).to_be_hidden()
        if answer != "Cancel":
            ann.wait_for_url(lambda url: "/boards" not in url)
        exported = ann.evaluate(FETCH, f"/boards/export.txt?code={CODE}&name=Attic")
        assert read_board(exported).rows == kept


@pytest.mark.parametrize("kind", ["txt", "csv"])
@pytest.mark.parametrize("encoding", [None, "utf-16"])
def test_an_exported_board_imports_the_same(client, kind, encoding):
    exported = client.get(f"/boards/export.{kind}?code={CODE}&name=Cold+Harbour").data
    file = exported.decode("utf-8-sig").encode(encoding) if encoding else exported
    found = client.post(f"/boards/read?code={CODE}", data=file).json
    rows = list(read_board(COLD_HARBOUR).rows)
    assert found == {"name": "Cold Harbour", "rows": rows, "flaw": None, "replaces": False}


def test_only_the_host_saves_a_board(client, table):
    host, guest = seat(table, 2)

    def save(token):
        body = {"game": "specter_ops", "text": write_board(template())}
        return client.post(
            "/do/save-board", json=body, headers={"Authorization": f"Bearer {token}"}
        )

    assert save(guest).status_code == 403
    assert not table.snapshot.evening.custom_boards
    assert save(host).status_code < 300
    assert list(table.snapshot.evening.custom_boards["specter_ops"]) == ["Our box"]
