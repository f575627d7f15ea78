"""What the host's page does in place of a shell."""

import re
from urllib.parse import quote, quote_plus

import pytest

from tests.appliance import radios
from tests.appliance.machine import SERVICE, SLOWEST
from tests.support.display import shows
from tests.support.sealed import Owner

pytestmark = pytest.mark.xdist_group("hotspot")

FRIEND, PASSWORD = "Zoë's $(Wi-Fi); 2", "a long; $pass word"
NEW_HOTSPOT_PASSWORD = "new; $ecret word"
CAPTURE = "/run/phone.pcap"
SETTINGS = f"/etc/{SERVICE}/settings.toml"
PROFILE = f"/etc/NetworkManager/system-connections/{SERVICE}.nmconnection"


@pytest.fixture(scope="module")
def table(on_hotspot):
    return on_hotspot


@pytest.fixture(scope="module")
def owner(table):
    """All that the phone sends and receives from here on is captured, with WPA2 taken off."""
    radio = radios.radio_of(table.machine, "phone")
    capture = f"tcpdump -Z root -U --immediate-mode -B 16384 -i {radio} -w {CAPTURE}"
    table.machine.beside("phone", f"setsid {capture} >/dev/null 2>&1 &")
    table.machine.ask("wait_for_file", CAPTURE, 60)
    return Owner(table.fetch, table.machine.card.sheet()["Owner's code"])


def change(table, owner, **values):
    return owner.change(seconds=radios.CHANGE * SLOWEST, **values)


def ask_to_join(owner, password):
    """The status of the reply."""
    return owner.ask("join-wifi", network=FRIEND, password=password)[0]


def test_androids_check_for_the_internet_is_answered(table):
    name, address = "connectivitycheck.gstatic.com", radios.HOTSPOT_ADDRESS
    found = table.machine.shell(f"ip netns exec phone busybox nslookup -type=a {name} {address}")
    assert re.search(rf"{name}\nAddress: {address}", found)
    check = "fetch", "phone", address, 80, "GET", "/generate_204", {"Host": name}, None
    table.until(lambda: table.machine.ask(*check)[0] == 204, "an answer on port 80")


def test_the_hosts_page_shows_what_doctor_sees(table):
    page = table.page("/machine", table.tokens[0])
    assert "The display is answering." in page
    assert "There is room to save games." in page
    assert f"Phones join at {radios.HOTSPOT_ADDRESS}:8080, on the hotspot" in page


def test_the_host_cannot_change_the_network_without_the_owners_code(table):
    assert ask_to_join(Owner(table.fetch, "AAAA-AAAA-AAAA"), PASSWORD) == 403
    assert radios.hotspot_is_up(table.machine)


def test_the_owner_changes_a_setting_and_a_bad_value_is_refused(table, owner):
    machine = table.machine
    table.as_host("/api/evening")
    table.tokens.clear()
    table.join(["Ann"])
    assert change(table, owner, rotate=180, pad1_name="Red") == "Saved, and in use."
    assert "Ann" in table.page("/", table.tokens[0])
    assert machine.shell(f"stat -c '%U %G %a' {SETTINGS}") == f"root {SERVICE} 640"
    saved = machine.read(SETTINGS).decode()
    assert 'pad1_name = "Red"' in saved
    assert "rotate = 180" in saved
    table.until(lambda: shows(machine.oled().rotate(180), table.code), "the display to turn")
    assert change(table, owner, pad1_pins=[4, 17]) != "Saved, and in use."
    assert machine.read(SETTINGS).decode() == saved


def test_a_new_hotspot_password_is_in_use_and_on_the_cards_sheet(table, owner):
    machine = table.machine
    values = {"hotspot_password": NEW_HOTSPOT_PASSWORD, "hotspot_always": True}
    status, ticket = owner.ask("change", values=values)
    assert status == 200, ticket
    sheet = machine.card.sheet
    table.until(lambda: sheet().get("Its password") == NEW_HOTSPOT_PASSWORD, "the sheet", 300)
    radios.join_hotspot(machine)
    assert owner.outcome(ticket, 60 * SLOWEST) == "Saved, and in use."
    assert "First join the Wi-Fi" in table.page("/table", table.tokens[0])
    assert "autoconnect=true" in machine.read(PROFILE).decode()
    assert re.search(r'value="always"[^>]*selected', owner.ask("open")[1]["html"])


def test_after_a_wrong_wifi_password_it_goes_back_to_the_hotspot(table, owner):
    radios.raise_wifi(table.machine, "friend", FRIEND, PASSWORD, "192.168.7.1")
    assert ask_to_join(owner, "not the password") == 200
    table.hear("so I have gone back", radios.CHANGE)
    radios.join_hotspot(table.machine)
    assert "Ann" in table.page("/", table.tokens[0])


def test_it_joins_a_friends_wifi_and_is_reached_there(table, owner):
    machine = table.machine
    assert ask_to_join(owner, PASSWORD) == 200
    table.hear("I have joined", radios.CHANGE)
    table.host = re.search(r"inet (192\.168\.7\.\d+)", machine.shell("ip address"))[1]
    radios.join_wifi(machine, FRIEND, PASSWORD)
    address = f"Phones join at {table.host}:8080."
    table.until(lambda: address in table.page("/machine", table.tokens[0]), "the new address")
    assert PASSWORD not in machine.shell("journalctl --boot")


def test_no_secret_is_in_a_capture_of_all_that(table, owner):
    captured = table.machine.read(CAPTURE)
    for readable in (b"POST /machine/sealed", b"GET /table", table.tokens[0].encode()):
        assert readable in captured
    for secret in (owner.code, owner.code.replace("-", ""), PASSWORD, NEW_HOTSPOT_PASSWORD):
        for form in (secret, quote(secret), quote_plus(secret)):
            assert form.lower().encode() not in captured.lower()
    # Nor does a copy of a request work.
    assert owner.post("/machine/sealed", owner.sent[-1])[0] == 409


def test_the_hosts_page_shuts_the_machine_down(table):
    table.machine.keep_journal()
    assert "/do/shut-down" in table.page("/machine", table.tokens[0])
    table.as_host("/do/shut-down")
    table.machine.wait_until_off()
    assert "reboot: Power down" in (table.machine.folder / "console.log").read_text()
