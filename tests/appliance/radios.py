"""The radios around the guest: a phone's, a friend's router, and the one at home.

Each has a network stack of its own, and reaches the guest only over the air.
"""

import re

from tests.support.cards import HOME_PASSWORD, HOME_WIFI

CHANGE = 300
"""Seconds that a change of network may take."""
HOTSPOT_ADDRESS = "10.42.0.1"
HOME_ROUTER = "192.168.9.1"


def radio_of(machine, owner):
    return re.search(r"Interface (\S+)", machine.beside(owner, "iw dev"))[1]


def hotspot_is_up(machine):
    return "type AP" in machine.shell("iw dev")


def start_radio(machine, owner, name, password, more=""):
    """Leaves whichever network it was on."""
    (machine.folder / f"shared/{owner}.conf").write_text(
        f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n{more}}}\n'
    )
    radio, pid = radio_of(machine, owner), f"/run/{owner}.pid"
    machine.beside(
        owner,
        f"""if [ -e {pid} ]; then kill $(cat {pid}); fi
        while [ -e {pid} ]; do sleep 0.2; done
        ip address flush dev {radio}
        wpa_supplicant -B -P {pid} -i {radio} -c /mnt/{owner}.conf""",
    )
    return radio


def join_wifi(machine, name, password):
    """The phone joins, by WPA2 and DHCP."""
    radio = start_radio(machine, "phone", name, password)
    link = f"iw {radio} link"
    machine.until(lambda: "Connected" in machine.beside("phone", link), f"the Wi-Fi {name}", CHANGE)
    lease = machine.beside("phone", f"busybox udhcpc -i {radio} -n -q -t 40 -s /bin/true")
    address = re.search(r"lease of (\S+) obtained", lease)[1]
    machine.beside("phone", f"ip address add {address}/24 dev {radio}")


def join_hotspot(machine):
    """With the name and password that are on the printed sheet."""
    machine.until(lambda: hotspot_is_up(machine), "the hotspot", CHANGE)
    sheet = machine.card.sheet()
    join_wifi(machine, sheet["The network's name"], sheet["Its password"])


def raise_wifi(machine, owner, name, password, router):
    access_point = (
        "mode=2\nfrequency=2437\nkey_mgmt=WPA-PSK\nproto=RSN\npairwise=CCMP\ngroup=CCMP\n"
    )
    radio, network = start_radio(machine, owner, name, password, access_point), router[:-2]
    machine.beside(
        owner,
        f"""ip address add {router}/24 dev {radio}
        dnsmasq --no-resolv --no-ping --leasefile-ro --pid-file= --address=/internet.test/{router} \
            --local=/test/ --dhcp-authoritative --dhcp-range={network}.10,{network}.99""",
    )
    machine.until(lambda: "ssid" in machine.beside(owner, "iw dev"), f"the Wi-Fi {name}")


def raise_home_wifi(machine):
    """The one that the Imager was given. Its router has the packages and wheels."""
    raise_wifi(machine, "home", HOME_WIFI, HOME_PASSWORD, HOME_ROUTER)
    machine.beside("home", "busybox httpd -h /srv/internet")
