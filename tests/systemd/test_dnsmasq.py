"""The hotspot's answers, from the real dnsmasq on loopback. It has no server to ask."""

import os
import shutil
import socket
import struct
import subprocess
from pathlib import Path

import pytest

from web.routes.connectivity import ANSWERS

CONF = Path(__file__).parents[2] / "systemd/dnsmasq.conf"
A, AAAA = 1, 28
NO_ERROR, REFUSED = 0, 5


@pytest.fixture
def ask():
    dnsmasq = shutil.which("dnsmasq", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if not dnsmasq:
        pytest.skip("dnsmasq is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = spare.getsockname()
    options = "--no-daemon --no-resolv --no-hosts --bind-interfaces --listen-address=127.0.0.1"
    command = [dnsmasq, *options.split(), f"--port={address[1]}", f"--conf-file={CONF}"]

    def ask(name, kind):
        """The reply's code, and the address in it if it has one."""
        labels = b"".join(bytes([len(part)]) + part.encode() for part in [*name.split("."), ""])
        with socket.socket(type=socket.SOCK_DGRAM) as line:
            line.settimeout(30)
            header = struct.pack("!6H", 1, 0x0100, 1, 0, 0, 0)
            line.sendto(header + labels + struct.pack("!2H", kind, 1), address)
            reply = line.recv(512)
        return reply[3] & 15, socket.inet_ntoa(reply[-4:]) if reply[7] else None

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert "started" in server.stderr.readline()
            yield ask
        finally:
            server.kill()


def test_its_names_have_the_hotspots_address_and_no_ipv6_one(ask):
    for name in ANSWERS:
        assert (ask(name, A), ask(name, AAAA)) == ((NO_ERROR, "10.42.0.1"), (NO_ERROR, None))
    assert ask("other.test", A) == (REFUSED, None)
