"""A phone: the second simulated radio, with a network stack of its own."""

import re
import tomllib

from tests.appliance.machine import until

SETTINGS = "/etc/resistance-companion/settings.toml"
CHANGE = 300
"""Seconds that a change of network may take."""
HOTSPOT_ADDRESS = "10.42.0.1"


def radio_of(machine, owner):
    return re.search(r"Interface (\S+)", machine.shell(f"ip netns exec {owner} iw dev"))[1]


def hotspot_is_up(machine):
    return "type AP" in machine.shell("iw dev")


def join_wifi(machine, name, password):
    """By WPA2 and DHCP. Leaves whichever network it was on."""
    radio, phone = radio_of(machine, "phone"), "ip netns exec phone"
    (machine.folder / "shared/phone.conf").write_text(
        f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n}}\n'
    )
    machine.shell(f"""
        systemctl stop phone 2>/dev/null || true
        {phone} ip address flush dev {radio}
        systemd-run --collect --unit=phone {phone} wpa_supplicant -i {radio} -c /mnt/phone.conf
    """)
    until(lambda: "Connected" in machine.shell(f"{phone} iw {radio} link"), f"the Wi-Fi {name}")
    lease = machine.shell(f"{phone} busybox udhcpc -i {radio} -n -q -t 20 -s /bin/true")
    address = re.search(r"lease of (\S+) obtained", lease)[1]
    machine.shell(f"{phone} ip address add {address}/24 dev {radio}")


def join_hotspot(machine):
    until(lambda: hotspot_is_up(machine), "the hotspot", CHANGE)
    network = tomllib.loads(machine.read(SETTINGS).decode())["network"]
    join_wifi(machine, network["hotspot_name"], network["hotspot_password"])
