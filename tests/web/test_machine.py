import json
import re
from base64 import b64decode, b64encode
from contextlib import closing
from functools import partial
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
from tests.support.sealed import Owner
from tests.support.tables import seat
from web.routes.connectivity import ANSWERS, checks_app
from web.routes.machine import for_the_owner
from web.sealed import LIFE

OWNER = "ABCD-EFGH-JKMN"
HOTSPOT = Hotspot("Resistance", "password")
JOIN = {"network": "Den", "password": "password"}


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


@pytest.fixture
def owner(client, wifi):
    return owner_at(client, "192.168.1.20")


def owner_at(client, address, code=OWNER):
    def fetch(method, path, headers, body):
        reply = client.open(path, method=method, data=body, environ_base={"REMOTE_ADDR": address})
        return reply.status_code, reply.data

    return Owner(fetch, code)


def test_the_host_sees_faults_and_others_only_a_place_for_the_code(table, wifi, ask, client):
    table.status.report("speaker", msg("The speaker is not working. Check its lead."))
    page = ask("/machine").text
    assert all(text in page for text in ("Check its lead.", "/do/shut-down", "Unlock"))
    assert "ABCD" not in page
    assert 'href="/machine"' in client.get("/").text
    stranger = client.get("/machine").text
    assert "BCDFG" not in stranger
    for page in (ask("/machine", seat=2).text, stranger):
        assert "Unlock" in page
        assert not re.search("Check its lead|shut-down", page)


def test_a_laptops_page_is_the_hosts_and_it_is_neither_shut_down_nor_moved(ask, client):
    assert not re.search("shut-down|Unlock|nacl.js", ask("/machine").text)
    assert ask("/machine", seat=2).status_code == 403
    assert client.get("/machine?code=BCDFG").status_code == 403
    assert ask("/do/shut-down", {}).status_code == 422
    assert owner_at(client, "127.0.0.1").ask("join-wifi", **JOIN)[0] == 422


def test_only_the_host_shuts_down(table, wifi, ask):
    assert ask("/do/shut-down", {}, seat=2).status_code == 403
    table.machine.fitted.shut_down.assert_not_called()
    assert ask("/do/shut-down", {}).status_code == 204
    table.machine.fitted.shut_down.assert_called_once()
    assert "green light" in str(table.snapshot.notice)


@pytest.mark.parametrize("action", ["join-wifi", "raise-hotspot"])
def test_the_network_takes_the_owners_code_and_guesses_are_limited(table, owner, tmp_path, action):
    for owner.code in (None, "", "BCDFG", ["x"], "\ud800é"):
        assert owner.ask(action, **JOIN)[0] == 403
    owner.code = " abcd efgh jkmn"
    assert owner.ask(action, **JOIN)[0] == 429
    assert not (tmp_path / "request").exists()
    table.clock.advance(61)
    assert owner.ask(action, **JOIN)[0] == 200
    assert (tmp_path / "request").stat().st_mode & 0o777 == 0o600
    assert owner.ask(action, **JOIN)[0] == 409


def test_a_guests_guesses_do_not_lock_the_owner_out(owner, client):
    guest = owner_at(client, "192.168.1.66", "AAAA")
    assert [guest.ask("raise-hotspot")[0] for _ in range(6)] == [403] * 5 + [429]
    assert owner.ask("raise-hotspot")[0] == 200


def test_every_action_takes_the_code_and_none_is_taken_readable(table, wifi, ask, client, tmp_path):
    for number, action in enumerate(for_the_owner(table)):
        assert owner_at(client, f"10.0.0.{number}", "AAAA").ask(action)[0] == 403
    readable = JOIN | {"owner": OWNER, "action": "join-wifi"}
    paths = "/do/join-wifi", "/do/raise-hotspot", "/machine/sealed"
    assert [ask(path, readable).status_code for path in paths] == [404, 404, 400]
    assert not (tmp_path / "request").exists()


def test_a_sealed_request_works_once_and_only_as_it_was_sealed(table, owner, tmp_path):
    def sealed():
        challenge = json.loads(owner.post("/machine/challenge")[1])["challenge"]
        return json.loads(owner.seal(challenge, {"owner": OWNER, "action": "raise-hotspot"})[0])

    def status(body):
        return owner.post("/machine/sealed", json.dumps(body))[0]

    assert status(captured := sealed()) == 200
    (tmp_path / "request").unlink()
    assert status(captured) == 409
    assert status(captured | {"challenge": sealed()["challenge"]}) == 422
    changed = bytearray(b64decode((fresh := sealed())["box"]))
    changed[-3] ^= 1
    assert status(fresh | {"box": b64encode(changed).decode()}) == 422
    assert [status(sealed() | {part: ""}) for part in ("sender", "box")] == [422, 422]
    old = sealed()
    table.clock.advance(LIFE + 1)
    assert status(old) == 409
    assert not (tmp_path / "request").exists()
    assert status(sealed() | {"action": "shut-down"}) == 200
    table.machine.fitted.shut_down.assert_not_called()


def test_a_lost_owners_code_lets_nobody_in(owner, tmp_path):
    (tmp_path / "owner").unlink()
    owner.code = ""
    assert owner.ask("join-wifi", **JOIN)[0] == 422


@pytest.mark.parametrize(
    ("address", "told"), [("127.0.0.1", True), ("10.42.0.77", False), ("192.168.1.20", False)]
)
def test_the_hotspots_password_never_crosses_the_network(table, client, address, told):
    table.status.set_address("http://10.42.0.1", Hotspot("Den", "sesame77"))
    get = partial(client.get, environ_base={"REMOTE_ADDR": address})
    with closing(get("/live/table?code=BCDFG")) as stream:
        pushed = next(stream.response).decode()
    for text in (get("/table?code=BCDFG").text, pushed):
        assert "Den" in text
        assert ("sesame77" in text, "wifi.svg" in text) == (told, told)
    assert get("/wifi.svg?code=BCDFG").status_code == (200 if told else 404)


@pytest.mark.parametrize(
    "bad",
    [{"network": it} for it in ("", "a\nb", "é" * 17, 5, "\ud800")]
    + [{"password": it} for it in ("short", "pass\nword", "x" * 64, None)],
)
def test_a_bad_name_or_password_is_refused_at_once(owner, tmp_path, bad):
    assert owner.ask("join-wifi", **JOIN | bad)[0] == 422
    assert not (tmp_path / "request").exists()


def test_a_name_stays_text_and_the_outcome_is_told_once(table, wifi, owner, ask, tmp_path):
    name, password = ' -<b>"Café" {0}\\', "--ask '$(x)' "
    assert owner.ask("join-wifi", network=name, password=password)[0] == 200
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
