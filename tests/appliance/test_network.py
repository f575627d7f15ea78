"""What the host's page does in place of a shell."""

import json
import re

import pytest

from tests.appliance import radios

pytestmark = pytest.mark.xdist_group("hotspot")

FRIEND, PASSWORD = "Zoë's $(Wi-Fi); 2", "a long; $pass word"


@pytest.fixture(scope="module")
def table(on_hotspot):
    return on_hotspot


def ask_to_join(table, password, owner=None):
    """The status of the reply."""
    owner = owner or table.machine.shell("cat /boot/firmware/companion-owner-code.txt")
    sent = json.dumps({"network": FRIEND, "password": password, "owner": owner})
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {table.tokens[0]}"}
    return table.fetch("POST", "/do/join-wifi", headers, sent)[0]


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
    assert ask_to_join(table, PASSWORD, owner="AAAA-AAAA-AAAA") == 403
    assert radios.hotspot_is_up(table.machine)


def test_after_a_wrong_wifi_password_it_goes_back_to_the_hotspot(table):
    radios.raise_wifi(table.machine, "friend", FRIEND, PASSWORD, "192.168.7.1")
    assert ask_to_join(table, "not the password") == 204
    table.hear("so I have gone back", radios.CHANGE)
    radios.join_hotspot(table.machine)
    assert "Ann" in table.page("/", table.tokens[0])


def test_it_joins_a_friends_wifi_and_is_reached_there(table):
    machine = table.machine
    assert ask_to_join(table, PASSWORD) == 204
    table.hear("I have joined", radios.CHANGE)
    table.host = re.search(r"inet (192\.168\.7\.\d+)", machine.shell("ip address"))[1]
    radios.join_wifi(machine, FRIEND, PASSWORD)
    address = f"Phones join at {table.host}:8080."
    table.until(lambda: address in table.page("/machine", table.tokens[0]), "the new address")
    assert PASSWORD not in machine.shell("journalctl --boot")


def test_the_hosts_page_shuts_the_machine_down(table):
    table.machine.keep_journal()
    assert "/do/shut-down" in table.page("/machine", table.tokens[0])
    table.as_host("/do/shut-down")
    table.machine.wait_until_off()
    assert "reboot: Power down" in (table.machine.folder / "console.log").read_text()
