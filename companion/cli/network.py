"""Listening, and finding the address that phones should be given."""

import errno
import ipaddress
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import ifaddr

from companion.cli.hotspot import access_point
from companion.script import Refused
from companion.table import Table
from companion.table.state.overlays import Hotspot

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")
WIRELESS = ("wl", "en0", "ap")
LOOK_AGAIN = 4.0
"""Seconds between looks at the address."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=256)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refused(f"Port {port} is in use: choose another with --port.") from None
        if isinstance(error, PermissionError):
            raise Refused(f"Port {port} is not open to this user: try one above 1024.") from None
        raise Refused(f"Cannot listen on {host}: it is not an address of this machine.") from None
    if sys.platform == "linux":
        # Frees the thread of a phone that vanished without closing its connection.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 15_000)
    return listener


def whereabouts(host: str, port: int, hotspot: Hotspot | None = None) -> tuple[str, Hotspot | None]:
    """The address for phones, and the hotspot if that is how they get there."""
    interface = access_point(hotspot.name) if hotspot else None
    offered = [str(ip) for name, ip in interfaces() if name == interface] if interface else []
    if host == "0.0.0.0":
        host = offered[0] if offered else network_address()
    elif host == "::":
        host = "::1"
    shown = f"[{host}]" if ":" in host else host
    address = f"http://{shown}" if port == 80 else f"http://{shown}:{port}"
    return address, hotspot if host in offered else None


def is_offline(address: str) -> bool:
    return address.startswith(("http://127.", "http://[::1]", "http://localhost"))


def keep_address(
    table: Table, look: Callable[[], tuple[str, Hotspot | None]], stop: threading.Event
) -> None:
    """Follow the network until stopped. This wants a thread of its own."""
    while not stop.wait(LOOK_AGAIN):
        with suppress(OSError, Refused):
            table.status.set_address(*look())


def own_address(listener: socket.socket) -> str:
    """For a browser on this machine, whose cookie should outlast a change of network."""
    host, port = listener.getsockname()[:2]
    return f"http://127.0.0.1:{port}" if host == "0.0.0.0" else whereabouts(host, port)[0]


def interfaces() -> list[tuple[str, ipaddress.IPv4Address]]:
    return [
        (adapter.nice_name, ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def network_address() -> str:
    """Read from the interfaces: asking the routing table fails on a hotspot with no internet."""
    found = interfaces()

    def unlikeliness(entry: tuple[str, ipaddress.IPv4Address]) -> tuple[bool, ...]:
        name, ip = entry
        return (
            ip.is_loopback,
            ip.is_link_local,
            name.startswith(VIRTUAL),
            not ip.is_private,
            not name.startswith(WIRELESS),
        )

    return str(min(found, key=unlikeliness)[1]) if found else "127.0.0.1"
