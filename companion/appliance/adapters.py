"""This machine's adapters: which address a phone is likeliest to reach, and any hotspot.

Addresses are read from the adapters: the routing table leads into a VPN, and on a hotspot nowhere.
Linux and macOS give an adapter's short name, and Windows its description.
"""

import os
import re
import shutil
import subprocess
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr

from companion.appliance import machine

VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vnic|lx[cd]|incus|podman|cni|flannel|bridge\d|feth"
    r"|u?tun|tap|wg|ppp|ipsec|zt|proton|nord|mullvad|cscotun|gpd|ham\d|waydroid|pdp_|wwan)"
    r"|virtual|vbox|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|pangp|fortinet|juniper|warp|loopback|bluetooth|mobile broadband",
    re.I,
)
OWN_HOTSPOT = re.compile(r"wi-fi direct|hosted network", re.I)
"""Windows calls it virtual, but gives it a usable address only while phones can join it."""
WIRELESS = re.compile(r"^(wl|en0$|u?ap\d)|wi-?fi|wireless|wlan|802\.11", re.I)
WIRED = re.compile(r"^(en|eth|br\d|bond)|ethernet|gbe", re.I)
VIRTUALBOX = IPv4Network("192.168.56.0/24")
FIRMWARE = Path("/etc/alternatives/cyfmac43455-sdio.bin")
HAS_THAT_CHIP = re.compile(rb"Pi (3 Model [AB] Plus|4 Model|5|Compute Module [45])")


def interfaces() -> list[tuple[str, IPv4Address]]:
    return [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def network_addresses() -> list[str]:
    """The likeliest first. One that was never given out counts only if there is no other."""
    found = [(name, ip) for name, ip in interfaces() if not (ip.is_loopback or ip.is_unspecified)]
    given = [(name, ip) for name, ip in found if not ip.is_link_local]
    ranked = sorted(given or found, key=lambda each: unlikeliness(*each))
    return list(dict.fromkeys(str(ip) for _, ip in ranked)) or ["127.0.0.1"]


def unlikeliness(name: str, ip: IPv4Address) -> tuple[bool, ...]:
    virtual = bool(VIRTUAL.search(name))
    return (
        (virtual and not OWN_HOTSPOT.search(name)) or ip in VIRTUALBOX,
        virtual,
        not (WIRELESS.search(name) or WIRED.search(name)),  # A VPN may be called anything.
        not ip.is_private,
        not WIRELESS.search(name),
        ip.packed[:2] != bytes([192, 168]),
    )


def is_small() -> bool:
    """A Pi's radio holds a full table only with the minimal firmware, which one chip has."""
    if not machine.has_header():
        return False
    is_minimal = "minimal" in FIRMWARE.resolve().name
    return not (is_minimal and HAS_THAT_CHIP.search(machine.MODEL.read_bytes()))


def access_point(name: str) -> str | None:
    """The interface that is offering the Wi-Fi of that name, if one is."""
    for block in re.split(rb"(?m)^\s*Interface ", wireless_interfaces())[1:]:
        ssid = re.search(rb"(?m)^\s*ssid (.*)$", block)
        is_offered = re.search(rb"(?m)^\s*type AP$", block)
        if ssid and is_offered and unescaped(ssid[1]) == name.encode():
            return block.split()[0].decode(errors="replace")
    return None


def wireless_interfaces() -> bytes:
    iw = shutil.which("iw", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    try:
        return subprocess.run([iw, "dev"], capture_output=True, timeout=3).stdout if iw else b""
    except (OSError, subprocess.TimeoutExpired):
        return b""


def unescaped(ssid: bytes) -> bytes:
    return re.sub(rb"\\x([0-9a-f]{2})", lambda found: bytes([int(found[1], 16)]), ssid)
