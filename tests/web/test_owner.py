"""The machine's page in a real browser, on the real server and the real settings helper."""

import json
import re
from base64 import b64encode
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.settings import read_settings
from tests.support.browser import press
from tests.support.installed import HOTSPOT_PASSWORD, OWNER, Installed
from tests.support.server import eventually

WIFI_PASSWORD, NEW_PASSWORD = "correct-horse-battery", "open-sesame-42"


@pytest.fixture
def pi(tmp_path, compiled_templates, kept_sounds):
    (tmp_path / "data").mkdir(mode=0o700)
    (tmp_path / "data/templates").symlink_to(compiled_templates)
    (tmp_path / "data/sounds").symlink_to(kept_sounds)
    with closing(Installed(tmp_path, "--bench")) as pi:
        yield pi
    assert not [line for line in pi.output if "Traceback" in line or "Error at" in line]


def unlock(page, part):
    page.get_by_label("Owner's code").fill(OWNER)
    press(page, "Unlock")
    return open_part(page, part)


def open_part(page, name):
    page.locator(f"#{name} summary").click()
    return page.locator(f"#{name}")


def agree(page):
    page.locator("#sure[open] form:not([data-ui-settling]) .primary").click()


def test_the_owner_changes_settings_in_a_game_and_a_bad_one_leaves_the_old(pi, devices):
    pi.start_game()
    file = pi.helper.settings
    page = devices.open(pi, "/machine")
    file.write_text(file.read_text().replace('# pad2_name = ""', 'pad2_name = "<b>Blue" # mine'))
    pads = unlock(page, "pads")
    first, second = (pads.get_by_role("group", name=f"Pad {n}", exact=True) for n in (1, 2))
    expect(second.get_by_label("Name")).to_have_value("<b>Blue")
    expect(page.locator("#panel .alert")).to_contain_text("has been edited")

    before = file.read_text()
    first.get_by_label("Yes").select_option("23")
    press(pads, "Save")
    expect(page.locator("[aria-label='Pad 1'] + #outcome")).to_contain_text(
        "GPIO 23 is given to both pad 1 and pad 2."
    )
    assert file.read_text() == before

    file.write_text(before.replace("<b>Blue", "Green"))
    first.get_by_label("Yes").select_option("14")
    first.get_by_label("Name").fill("Red")
    pads.get_by_label("Pad 10", exact=True).last.uncheck()
    press(pads, "Save")
    agree(page)
    expect(page.locator("#outcome")).to_have_text("Saved, and in use.")
    read = read_settings(file)
    assert (read.pad_names, read.wiring[1]) == ({1: "Red", 2: "Green"}, (14, 22))
    assert list(read.wiring) == list(range(10))
    assert pi.view()["game"] == "resistance"

    pi.refused_starts = 1
    display = open_part(page, "display")
    display.get_by_label("Kind of display").select_option("st7789")
    display.get_by_label("Size, in pixels").select_option("320x240")
    press(display, "Save")
    expect(page.locator("#outcome")).to_contain_text("and the display.")
    display.get_by_label("Kind of display").select_option("sh1106")
    press(display, "Save")
    agree(page)
    expect(page.locator("#outcome")).to_contain_text("the old settings are back")
    expect(display.get_by_label("Kind of display")).to_have_value("auto")


def test_any_save_saves_every_part_and_no_button_moves_when_it_is_tapped(pi, devices):
    pi.start_game()
    page = devices.open(pi, "/machine")
    unlock(page, "display").get_by_label("Turned clockwise by").select_option("180")
    with page.expect_response("**/sealed"):
        press(page, "Check again")
    hotspot = open_part(page, "hotspot")
    hotspot.get_by_label("The network's name").fill("Den")
    press(hotspot, "Save")
    agree(page)
    expect(page.locator("#outcome")).to_have_text("Saved, and in use.")
    read = read_settings(pi.helper.settings)
    assert (read["rotate"], read["hotspot_name"]) == (180, "Den")
    assert "has restarted" not in devices.open(pi, "/?code=BCDFG").locator("body").inner_text()

    for name in ("Save", "Start the hotspot"):
        button = hotspot.get_by_role("button", name=name)
        button.click(trial=True)
        place = button.bounding_box()["y"]
        button.click()
        page.get_by_text(re.compile("Nothing has been changed|Change the network")).last.wait_for()
        assert button.bounding_box()["y"] == pytest.approx(place, abs=1)

    page.evaluate("document.documentElement.style.fontSize = '300%'")
    choice, line = (hotspot.locator(each).first.bounding_box() for each in ("select", "input"))
    assert choice["height"] > line["height"], "A long choice wraps"


def test_a_failure_that_no_page_heard_is_told_once_on_unlocking(pi, devices):
    pi.refused_starts = 1
    pi.owner.ask("change", values={"rotate": 180})
    eventually(pi.helper.settings.with_name("last-change").exists)
    page = devices.open(pi, "/machine")
    page.get_by_label("Owner's code").fill(OWNER)
    press(page, "Unlock")
    expect(page.locator("#outcome")).to_contain_text("the old settings are back")
    assert pi.owner.ask("open")[1]["untold"] is None


def test_a_recording_holds_no_secret_and_cannot_be_replayed(pi, devices):
    page = devices.open(pi, "about:blank")
    requests, replies = [], []
    page.on("request", lambda request: requests.append(request))
    page.on("requestfinished", lambda request: replies.append(request.response().body()))
    page.goto("/machine")
    wifi = unlock(page, "wifi")
    wifi.get_by_label("The network's name").fill("Den")
    wifi.get_by_label("Its password").fill(WIFI_PASSWORD)
    press(wifi, "Join")
    agree(page)
    asked = pi.folder / "network"
    eventually(lambda: page.title() and asked.exists())
    assert json.loads(asked.read_text())["password"] == WIFI_PASSWORD
    asked.unlink()
    joining = [each for each in requests if each.url.endswith("/sealed")][-1]
    assert pi.fetch("POST", "/machine/sealed", joining.headers, joining.post_data)[0] == 409
    assert not asked.exists()
    (pi.folder / "network-report").write_text('{"state": "not joined", "name": "Den"}')
    expect(page.locator("#network")).to_contain_text("could not join the Wi-Fi Den")

    hotspot = open_part(page, "hotspot")
    hotspot.get_by_label("A new password").fill(NEW_PASSWORD)
    hotspot.get_by_label("From the next time").select_option(label="Always the hotspot")
    press(hotspot, "Save")
    expect(page.locator("#sure")).to_contain_text(f"“{NEW_PASSWORD}”")
    agree(page)
    expect(page.locator("#outcome")).to_have_text("Saved, and in use.")
    expect(hotspot.locator("option:checked")).to_have_text("Always the hotspot")
    assert f"psk={NEW_PASSWORD}" in pi.helper.profile.read_text()
    assert NEW_PASSWORD not in pi.owner.ask("open")[1]["html"]

    sent = [(each.url, each.headers, each.post_data) for each in requests]
    kept = page.context.storage_state(), page.evaluate("JSON.stringify(sessionStorage)")
    recording = repr([sent, replies, kept, pi.output])
    assert "Unlock" in recording
    for secret in (OWNER, OWNER.replace("-", ""), WIFI_PASSWORD, NEW_PASSWORD, HOTSPOT_PASSWORD):
        # Base 64 spells a text in one of three ways, by where it starts.
        coded = [b64encode(secret[at : at + 9].encode()).decode() for at in range(3)]
        assert not [each for each in (secret, *coded) if each in recording]
    assert len({len(body) for url, _, body in sent if url.endswith("/sealed")}) == 1


def test_with_scripts_off_the_code_is_not_sent(pi, devices):
    page = devices.open(pi, "/machine", java_script_enabled=False)
    page.get_by_label("Owner's code").fill(OWNER)
    page.get_by_label("Owner's code").press("Enter")
    assert page.url.endswith("/machine")
    assert page.locator("#panel [name]").count() == 0


def test_buttons_light_up_until_a_game_starts_and_a_backup_comes_back(pi, devices, tmp_path):
    pi.join("Ann", "Ben", "Cleo", "Dev", "Eva")
    page = devices.open(pi, "/machine")
    backups = unlock(page, "backups")
    with page.expect_download() as download, page.expect_response("**/sealed") as reply:
        press(backups, "Download a backup")
    backup = download.value.path()
    assert pi.tokens[0].encode() in backup.read_bytes()
    assert b64encode(b"SQLite format 3") not in reply.value.body()

    press(open_part(page, "pads"), "Test the buttons")
    lamp = page.locator(".lamps li", has_text="Pad 2").locator(".lamp").last
    lamp.wait_for()
    pi.pin(2, 1, True)
    expect(lamp).to_have_class("lamp tried down")
    pi.pin(2, 1, False)
    expect(lamp).to_have_class("lamp tried")
    pi.start_game()
    expect(page.locator("#outcome")).to_have_text("The button test has ended.")
    expect(page.locator(".lamp")).to_have_count(0)

    pi.post("/do/end-game", token=pi.tokens[0])
    pi.join("Late")
    backups = open_part(page, "backups")
    (tmp_path / "photo").write_bytes(b"JFIF" * 100_000)
    for file, said in [(tmp_path / "photo", "not a backup"), (backup, "The backup is restored.")]:
        backups.get_by_label("A backup to restore").set_input_files(file)
        press(backups, "Restore")
        agree(page)
        expect(page.locator("[data-do=restore] + #outcome")).to_contain_text(said)
    assert len(pi.view()["players"]) == 5
