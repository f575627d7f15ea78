import socket
from types import SimpleNamespace

import click
import ifaddr
import pytest

from companion.appliance import machine
from companion.appliance.adapters import is_small
from companion.appliance.doctor.service import is_healthy
from companion.appliance.network import listen_ahead, whereabouts
from companion.cli.application import running_application
from companion.cli.options import RunConfig
from companion.cli.serve import serve
from companion.script import WrongMoment
from companion.settings import parse
from companion.table.faults import NotAllowed
from tests.support.tables import seat

WIFI = "Intel(R) Wi-Fi 6 AX201"
SAMPLES = [
    # The right one is last.
    {"lo": "127.0.0.1"},
    {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.1.9"},
    {"eth0": "169.254.3.3", "wlan0": "10.42.0.1"},
    {"proton0": "10.2.0.2", "enp3s0": "192.168.1.9"},
    {"nordlynx": "10.5.0.2", "lxdbr0": "10.8.1.1", "ztks5": "192.168.191.4", "eno1": "10.0.0.7"},
    {"office": "192.168.77.2", "eth0": "10.0.0.7"},
    {"vboxnet0": "192.168.56.1", "eth0": "131.111.8.4"},
    {"bridge100": "192.168.64.1", "utun4": "10.8.0.2", "en5": "10.0.1.4"},
    {"vmenet0": "192.168.105.1", "en7": "192.168.2.3", "en0": "172.20.10.2"},
    {"Hyper-V Virtual Ethernet Adapter": "172.22.96.1", WIFI: "192.168.1.23"},
    {
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "VMware Virtual Ethernet Adapter for VMnet8": "192.168.80.1",
        "Realtek PCIe GbE Family Controller": "10.0.0.12",
    },
    {"TAP-Windows Adapter V9": "10.8.0.6", "WireGuard Tunnel": "192.168.9.2", WIFI: "10.0.0.5"},
    {
        "Hyper-V Virtual Ethernet Adapter": "172.22.96.1",
        "Hyper-V Virtual Ethernet Adapter #2": "192.168.1.23",
    },
    {
        "VMware Virtual Ethernet Adapter for VMnet1": "192.168.80.1",
        WIFI: "169.254.7.7",
        "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1",
    },
]


def fit(monkeypatch, adapters):
    found = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("adapters", SAMPLES)
def test_phones_are_given_the_likeliest_address(monkeypatch, adapters, order):
    fit(monkeypatch, order(adapters.items()))
    assert whereabouts("0.0.0.0", 80).address == f"http://{list(adapters.values())[-1]}"


def test_the_hosts_choice_of_address_holds_while_the_machine_has_it(monkeypatch, table):
    host, guest, *_ = seat(table)

    def look(**adapters):
        fit(monkeypatch, adapters.items())
        table.status.set_address(*whereabouts("0.0.0.0", 80))
        return table.snapshot.machine.address, *table.snapshot.machine.other_addresses

    both = {"lo": "127.0.0.1", "tun0": "10.2.0.2", "eth0": "10.0.0.9"}
    assert look(**both) == ("http://10.0.0.9", "http://10.2.0.2")
    with pytest.raises(NotAllowed):
        table.machine.advertise(guest, "http://10.2.0.2")
    with pytest.raises(WrongMoment):
        table.machine.advertise(host, "http://elsewhere.test")
    table.machine.advertise(host, "http://10.2.0.2")
    assert look(**both) == ("http://10.2.0.2", "http://10.0.0.9")
    assert look(eth0="10.0.0.9") == ("http://10.0.0.9",)


def test_the_flag_beats_the_setting_and_both_are_checked(tmp_path):
    (tmp_path / "s.toml").write_text("[network]\nadvertise = 'Table.Test'")

    def read(*flags):
        flags = [*flags, "--config", str(tmp_path / "s.toml")]
        return serve.make_context("serve", flags).params["advertise"]

    assert (read(), read("--advertise", "10.0.0.5")) == ("table.test", "10.0.0.5")
    for bad in ("http://a.test", "a.test:80", "0.0.0.0", "10.0.0.256", "a b"):
        with pytest.raises(click.BadParameter, match="no http:// or port"):
            read("--advertise", bad)


def test_an_advertised_name_is_in_the_qr_code_and_passes_the_guard(tmp_path):
    config = RunConfig(tmp_path, "127.0.0.1", 0, parse(""), None, "off", advertise="den.test")
    with running_application(config) as application:
        now = application.table.snapshot
        assert now.join_link.startswith("http://DEN.TEST:")
        port = int(now.machine.address.rpartition(":")[2])
        assert is_healthy("127.0.0.1", port)
        for name, status in (("den.test", b" 200 "), ("other.test", b" 400 ")):
            with socket.create_connection(("127.0.0.1", port)) as line:
                line.sendall(f"GET /healthz HTTP/1.0\r\nHost: {name}\r\n\r\n".encode())
                assert status in line.recv(20)


def test_listening_ahead_takes_connections():
    with listen_ahead("127.0.0.1", 0) as listener:
        socket.create_connection(listener.getsockname()).close()
        assert listener.getsockopt(socket.IPPROTO_IP, 15)


@pytest.mark.parametrize(
    ("model", "firmware", "small"),
    [
        ("Raspberry Pi 4 Model B Rev 1.4", "minimal", False),
        ("Raspberry Pi 3 Model B Plus Rev 1.3", "minimal", False),
        ("Raspberry Pi 5 Model B Rev 1.0", "standard", True),
        ("Raspberry Pi 3 Model B Rev 1.2", "minimal", True),
        ("Raspberry Pi 400 Rev 1.0", "minimal", True),
        ("Raspberry Pi Zero 2 W Rev 1.0", "minimal", True),
        ("A laptop", "standard", False),
    ],
)
def test_which_hotspots_cannot_hold_a_full_table(monkeypatch, tmp_path, model, firmware, small):
    (tmp_path / "model").write_text(model)
    (tmp_path / "chosen").symlink_to(f"cyfmac43455-sdio-{firmware}.bin")
    monkeypatch.setattr(machine, "MODEL", tmp_path / "model")
    monkeypatch.setattr("companion.appliance.adapters.FIRMWARE", tmp_path / "chosen")
    assert is_small() is small
