"""Whether this machine is a Wi-Fi access point just now, and how many that holds."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from companion.appliance import machine

FIRMWARE = Path("/etc/alternatives/cyfmac43455-sdio.bin")
HAS_THAT_CHIP = re.compile(rb"Pi (3 Model [AB] Plus|4 Model|5|Compute Module [45])")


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
