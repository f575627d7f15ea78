"""Changes the network, as root, for a service that may not.

network.py request    does what the service's request asks, trusting nothing in it
network.py fallback   raises the hotspot if there is no network

A network's name and password go only into its profile: nmcli is given a path or a UUID.
"""

import fcntl
import hashlib
import json
import os
import re
import shutil
import stat
import subprocess
import sys
import time
import unicodedata
import uuid
from pathlib import Path

from configure import HOTSPOT_UUID, keyfile_bytes, keyfile_text, write

REQUEST = Path("/run/resistance-companion/network")
REPORT = Path("/run/resistance-companion-network/report")
PROFILES = Path("/etc/NetworkManager/system-connections")
LARGEST_REQUEST = 2048
PATIENCE = 60
"""Seconds that a network gets to come up in."""
NOTICE = 3
"""Seconds for the page to get its reply, before its network goes."""
PROFILE = """\
[connection]
id=resistance-companion-wifi
uuid={uuid}
type=wifi

[wifi]
mode=infrastructure
# Asked for by name, since a radio that has been a hotspot has seen no networks.
hidden=true
ssid={name}

[ipv4]
method=auto
may-fail=false

[ipv6]
method=auto
"""
SECURITY = """
[wifi-security]
key-mgmt=wpa-psk
psk={password}
"""


def take_request(path: Path, largest: int) -> object:
    """It is removed whatever it is, or the path unit would start this again and again."""
    try:
        opened = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        with os.fdopen(opened, "rb") as file:
            about = os.fstat(file.fileno())
            if not stat.S_ISREG(about.st_mode) or about.st_nlink != 1:
                return None
            content = file.read(largest + 1)
        return json.loads(content) if len(content) <= largest else None
    except (OSError, ValueError, RecursionError):
        return None
    finally:
        try:
            path.unlink(missing_ok=True)
        except IsADirectoryError:
            shutil.rmtree(path)


def obey(request: object) -> None:
    match request:
        case {"action": "join", "name": str(name), "password": str(key)} if is_fit(name, key):
            join(name, key)
        case {"action": "hotspot"}:
            time.sleep(NOTICE)
            before = wifi_in_use()
            if raise_hotspot():
                report("hotspot")
            else:
                bring_up_any(before)
                report("no hotspot")
        case _:
            report("refused")


def is_fit(name: str, password: str) -> bool:
    if any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in name + password):
        return False
    is_key = bool(re.fullmatch(r"([0-9a-fA-F]{64})?", password))
    return 1 <= len(name.encode()) <= 32 and (is_key or 8 <= len(password.encode()) <= 63)


def join(name: str, password: str) -> None:
    """An older profile of that name is kept until the new one has worked."""
    report("joining", name)
    time.sleep(NOTICE)
    before, new = wifi_in_use(), str(uuid.uuid4())
    stem = f"resistance-companion-wifi-{hashlib.sha256(name.encode()).hexdigest()[:12]}"
    older, profile = list(PROFILES.glob(f"{stem}-*")), PROFILES / f"{stem}-{new}.nmconnection"
    text = PROFILE.format(uuid=new, name=keyfile_bytes(name))
    try:
        write(
            profile, text + (SECURITY.format(password=keyfile_text(password)) if password else "")
        )
    except OSError:
        report("not joined", name)
        return
    if nmcli("connection", "load", str(profile)) is not None and bring_up(new):
        forget(older)
        report("joined", name)
        return
    forget([profile])
    if not bring_up_any(before) and not has_network():
        raise_hotspot()
    report("not joined", name)


def fall_back() -> None:
    # A known network may be half joined.
    for _ in range(PATIENCE // 2):
        if has_network() or "connecting" not in (nmcli("-g", "STATE", "device") or ""):
            break
        time.sleep(2)
    if not has_network() and "wifi" in (nmcli("-g", "TYPE", "device") or "").split():
        report("fell back" if raise_hotspot() else "no hotspot")


def raise_hotspot() -> bool:
    nmcli("connection", "load", str(PROFILES / "resistance-companion.nmconnection"))
    return HOTSPOT_UUID in wifi_in_use() or bring_up(HOTSPOT_UUID)


def has_network() -> bool:
    """Whether a cable or a radio has an address, whoever gave it one."""
    devices = nmcli("-t", "-f", "GENERAL.TYPE,IP4.ADDRESS", "device", "show") or ""
    return bool(re.search(r"TYPE:(wifi|ethernet)\nIP4.ADDRESS\[1\]:(?!169\.254\.)", devices))


def wifi_in_use() -> list[str]:
    active = nmcli("-g", "UUID,TYPE", "connection", "show", "--active") or ""
    return re.findall(r"(?m)^([0-9a-f-]{36}):802-11-wireless$", active)


def bring_up(connection: str) -> bool:
    return nmcli("--wait", str(PATIENCE), "connection", "up", "uuid", connection) is not None


def bring_up_any(connections: list[str]) -> bool:
    return any(map(bring_up, connections))


def forget(profiles: list[Path]) -> None:
    for profile in profiles:
        profile.unlink(missing_ok=True)
    if profiles:
        nmcli("connection", "reload")


def nmcli(*arguments: str) -> str | None:
    """What it printed, or None if it failed. Its complaints may name a network, so are dropped."""
    try:
        return subprocess.run(
            ["nmcli", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C"},
            timeout=2 * PATIENCE,
            check=True,
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None


def report(state: str, name: str = "") -> None:
    """For the service to read, and to tell the table."""
    print(f"Network: {state}.", flush=True)
    new = REPORT.with_suffix(".new")
    new.write_text(json.dumps({"state": state, "name": name, "at": time.monotonic()}))
    new.chmod(0o644)
    new.replace(REPORT)


def main(job: str) -> None:
    with REPORT.with_name("lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if job == "fallback":
            fall_back()
        else:
            obey(take_request(REQUEST, LARGEST_REQUEST))


if __name__ == "__main__":
    main(sys.argv[1])
