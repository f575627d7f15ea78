"""Listening, and finding the address that phones should be given."""

import errno
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from companion.appliance.adapters import access_point, interfaces, is_small, network_addresses
from companion.script import Refused
from companion.table import Table
from companion.table.machine.state import Hotspot, is_offline

IP_FREEBIND = 15
LOOK_AGAIN = 4.0
"""Seconds between looks at the address."""


class Whereabouts(NamedTuple):
    address: str
    hotspot: Hotspot | None
    """If that is how phones get there."""
    others: list[str]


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


def listen_ahead(host: str, port: int) -> socket.socket:
    """On an address that Linux may not have yet."""
    listener = socket.socket()
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.IPPROTO_IP, IP_FREEBIND, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def whereabouts(
    host: str, port: int, hotspot: Hotspot | None = None, advertise: str | None = None
) -> Whereabouts:
    """The hotspot's address comes before one that is advertised: its phones can reach no other."""
    interface = access_point(hotspot.name) if hotspot else None
    offered = [str(ip) for name, ip in interfaces() if name == interface] if interface else []
    hosts = network_addresses() if host == "0.0.0.0" else ["::1" if host == "::" else host]
    offered = [each for each in offered if each in hosts]
    ranked = dict.fromkeys([*offered, *filter(None, [advertise]), *hosts])
    first, *others = (address_of(each, port) for each in ranked)
    hotspot = replace(hotspot, small=is_small()) if hotspot and offered else None
    return Whereabouts(first, hotspot, [each for each in others if not is_offline(each)])


def address_of(host: str, port: int) -> str:
    shown = f"[{host}]" if ":" in host else host
    return f"http://{shown}" if port == 80 else f"http://{shown}:{port}"


def keep_address(table: Table, look: Callable[[], Whereabouts], stop: threading.Event) -> None:
    """Follow the network until stopped. This wants a thread of its own."""
    while not stop.wait(LOOK_AGAIN):
        with suppress(OSError, Refused):
            table.status.set_address(*look())


def own_address(listener: socket.socket) -> str:
    """For a browser on this machine, whose cookie should outlast a change of network."""
    host, port = listener.getsockname()[:2]
    return f"http://127.0.0.1:{port}" if host == "0.0.0.0" else whereabouts(host, port)[0]
