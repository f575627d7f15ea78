import json
import re
from pathlib import Path
from unittest.mock import Mock

import pytest

from companion.appliance.doctor.running import examine
from companion.appliance.wifi import InstalledWifi
from companion.messages import msg
from companion.table.machine.controls import Machine
from companion.table.machine.state import Hotspot
from companion.table.seating.evening import HOST_PAD
from hardware.display.slides import slides
from tests.support.pads import Fingers
from tests.support.screens import touring
from tests.support.server import eventually
from tests.support.tables import seat
from web.layouts.alerts import machine_page
from web.routes.connectivity import ANSWERS, checks_app

OWNER = "ABCD-EFGH-JKMN"
HOTSPOT = Hotspot("Resistance", "password")
JOIN = {"owner": OWNER, "network": "Den", "password": "password"}


def wifi_in(folder):
    return InstalledWifi(*(folder / name for name in ("request", "report", "owner", "told")))


@pytest.fixture
def wifi(table, tmp_path):
    (tmp_path / "owner").write_text(f"{OWNER}\n")
    wifi = wifi_in(tmp_path)
    table.machine.fitted = Machine(
        lambda: examine(table.snapshot, tmp_path, {}, False), Mock(), wifi
    )
    table.status.set_address("http://192.168.1.9")
    return wifi


@pytest.fixture
def ask(client, table):
    tokens = seat(table)

    def ask(path, body=None, seat=1):
        headers = {"Cookie": f"seat={tokens[seat - 1]}"}
        return client.open(
            path, method="GET" if body is None else "POST", json=body, headers=headers
        )

    return ask


def test_the_page_is_the_hosts_and_shows_faults_but_never_the_owners_code(table, wifi, ask, client):
    table.status.report("speaker", msg("The speaker is not working. Check its lead."))
    page = ask("/machine").text
    assert all(text in page for text in ("Check its lead.", "/do/shut-down", "/do/join-wifi"))
    assert "ABCD" not in page
    assert ask("/machine", seat=2).status_code == 403
    assert client.get("/machine?code=BCDFG").status_code == 403


def test_a_laptop_is_neither_shut_down_nor_moved(ask):
    assert not re.search("shut-down|join-wifi", ask("/machine").text)
    assert [ask(f"/do/{it}", JOIN).status_code for it in ("shut-down", "join-wifi")] == [422, 422]


def test_only_the_host_shuts_down(table, wifi, ask):
    assert ask("/do/shut-down", {}, seat=2).status_code == 403
    table.machine.fitted.shut_down.assert_not_called()
    assert ask("/do/shut-down", {}).status_code == 204
    table.machine.fitted.shut_down.assert_called_once()
    assert "green light" in str(table.snapshot.notice)


@pytest.mark.parametrize("action", ["/do/join-wifi", "/do/raise-hotspot"])
def test_the_network_takes_the_owners_code_and_guesses_are_limited(
    table, wifi, ask, tmp_path, monkeypatch, action
):
    assert ask(action, JOIN, seat=2).status_code == 403
    for guess in (None, "", "BCDFG", ["x"], "\ud800é"):
        assert ask(action, JOIN | {"owner": guess}).status_code == 403
    assert ask(action, JOIN).status_code == 429
    assert not (tmp_path / "request").exists()
    later = table.clock() + 61
    monkeypatch.setattr(table._writer, "clock", lambda: later)
    assert ask(action, JOIN | {"owner": " abcd efgh jkmn"}).status_code == 204
    assert (tmp_path / "request").stat().st_mode & 0o777 == 0o600
    assert ask(action, JOIN).status_code == 409


def test_a_lost_owners_code_lets_nobody_in(wifi, ask, tmp_path):
    (tmp_path / "owner").unlink()
    assert ask("/do/join-wifi", JOIN | {"owner": ""}).status_code == 422


@pytest.mark.parametrize(
    "bad",
    [{"network": it} for it in ("", "a\nb", "é" * 17, 5, "\ud800")]
    + [{"password": it} for it in ("short", "pass\nword", "x" * 64, None)],
)
def test_a_bad_name_or_password_is_refused_at_once(wifi, ask, tmp_path, bad):
    assert ask("/do/join-wifi", JOIN | bad).status_code == 422
    assert not (tmp_path / "request").exists()


def test_a_name_stays_text_and_the_outcome_is_told_once(table, wifi, ask, tmp_path):
    name, password = ' -<b>"Café" {0}\\', "--ask '$(x)' "
    assert ask("/do/join-wifi", JOIN | {"network": name, "password": password}).status_code == 204
    request = json.loads((tmp_path / "request").read_text())
    assert request == {"action": "join", "name": name, "password": password}
    (tmp_path / "report").write_text(json.dumps({"state": "not joined", "name": name}))
    heard = []
    table.listen(lambda cue: heard.extend(str(event.text) for event in cue.events))
    heard.clear()
    wifi.tell(table)
    wifi.tell(table)
    assert heard == [f"I could not join the Wi-Fi {name}, so I have gone back."]
    assert str(table.snapshot.overlay.text) == heard[0]
    assert "&lt;b&gt;" in ask("/").text


def test_a_fallback_before_the_start_is_told_but_not_over_a_night(table, tmp_path):
    (tmp_path / "report").write_text('{"state": "fell back"}')
    wifi = wifi_in(tmp_path)
    table.night.begin(HOST_PAD)
    wifi.tell(table)
    assert table.snapshot.machine.network_news is None
    table.night.stop(HOST_PAD)
    wifi.tell(table)
    assert "my hotspot is on" in str(table.snapshot.machine.network_news)


def announcements_after_start(table, folder, fell_back_at=None):
    (folder / "report").unlink(missing_ok=True)
    if fell_back_at:
        (folder / "report").write_text(json.dumps({"state": "fell back", "at": fell_back_at}))
    heard, wifi = [], wifi_in(folder)
    table.listen(lambda cue: heard.extend(str(getattr(each, "text", "")) for each in cue.events))
    heard.clear()
    wifi.tell(table)
    wifi.tell(table)
    return sum("my hotspot is on" in line for line in heard)


def test_a_fallback_is_announced_once_a_boot_and_not_into_a_game_on_the_hotspot(table, tmp_path):
    assert [announcements_after_start(table, tmp_path, at) for at in (61, 61, 62)] == [1, 0, 1]
    table.play.start(seat(table)[0])
    assert [announcements_after_start(table, tmp_path, at) for at in (62, None, 63)] == [0, 0, 0]


def test_a_game_that_began_on_another_network_is_told_where_it_can_go_on(table, tmp_path):
    assert [announcements_after_start(table, tmp_path, at) for at in (61, None)] == [1, 0]
    table.play.start(seat(table)[0])
    assert [announcements_after_start(table, tmp_path, at) for at in (62, 62)] == [1, 0]


def test_pads_read_the_findings_and_start_the_hotspot_only_with_no_network(table, wifi, tmp_path):
    fingers = Fingers(table)
    fingers.menu("Check the machine")
    assert "Pads: " in fingers.said[-1]
    table.status.set_address("http://127.0.0.1")
    fingers = Fingers(table)
    fingers.menu("Start the hotspot")
    assert json.loads((tmp_path / "request").read_text()) == {"action": "hotspot"}


def test_the_advice_and_the_limit_are_on_the_table_page_and_the_display(table, client):
    table.status.set_address("http://10.42.0.1", Hotspot("Den", "password", small=True))
    shown = " ".join(getattr(slide.subject, "text", "") for slide in slides(table.snapshot))
    for text in (shown, client.get("/table?code=BCDFG").text):
        assert "Stay connected" in text
        assert "seven phones" in text


def test_checks_are_answered_only_on_the_hotspot_and_open_nothing_else(table, client):
    android = {"Host": "connectivitycheck.gstatic.com"}
    assert client.get("/generate_204", headers=android).status_code == 400
    table.status.set_address("http://10.42.0.1:8080", HOTSPOT)
    port_80 = checks_app(table, "10.42.0.1").test_client()
    for each in (client, port_80):
        for path in ("/generate_204", "/table?code=BCDFG"):
            reply = each.get(path, headers=android)
            assert (reply.status_code, reply.text) == (204, "")
        assert "Success" in each.get("/", headers={"Host": "captive.apple.com"}).text
    assert client.post("/api/join", headers=android).status_code == 400
    assert client.get("/generate_204", headers={"Host": "other.test"}).status_code == 400
    assert port_80.get("/", headers={"Host": "other.test"}).status_code == 404
    assert port_80.get("/", headers={"Host": "10.42.0.1"}).location == "http://10.42.0.1:8080"


def test_every_name_that_the_hotspot_sends_here_is_answered():
    conf = (Path(__file__).parents[2] / "systemd/dnsmasq.conf").read_text()
    lines = re.findall(r"(?m)^address=/(.*)/10\.42\.0\.1$", conf)
    assert {name for line in lines for name in line.split("/")} == ANSWERS.keys()


def test_the_owner_joins_a_wifi_from_the_page_and_reads_the_outcome(browser, tmp_path):
    (tmp_path / "owner").write_text(OWNER)
    wifi = wifi_in(tmp_path)
    with touring(browser, tmp_path / "data", []) as tour:
        seat(tour.table)
        tour.table.machine.fitted = Machine(wifi=wifi)
        page = tour.visit("machine", "/machine", machine_page).page
        page.get_by_text("Join another Wi-Fi").click()
        for name, text in JOIN.items():
            page.locator(f"[name={name}]").first.fill(text)
        page.get_by_role("button", name="Join").click()
        page.locator("#sure form:not([data-ui-settling]) .primary").click()
        eventually(lambda: page.title() and (tmp_path / "request").exists())
        (tmp_path / "report").write_text('{"state": "not joined", "name": "Den"}')
        wifi.tell(tour.table)
        page.locator("#network", has_text="could not join the Wi-Fi Den").wait_for()
