"""Listening, and finding the address that phones should be given."""

import errno
import ipaddress
import socket
import sys

import ifaddr

from companion.script import Refused

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")
WIRELESS = ("wl", "en0", "ap")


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


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else network_address()
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def own_address(listener: socket.socket) -> str:
    """For a browser on this machine, whose cookie should outlast a change of network."""
    host, port = listener.getsockname()[:2]
    return f"http://127.0.0.1:{port}" if host == "0.0.0.0" else address_of(listener)


def network_address() -> str:
    """Read from the interfaces: asking the routing table fails on a hotspot with no internet."""
    found = [
        (adapter.nice_name, ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]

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
