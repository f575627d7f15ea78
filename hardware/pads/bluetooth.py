"""Pairing wireless pads with the radio. Once connected, they are input devices like any other."""

import re
import shutil
import subprocess
from pathlib import Path

from companion.messages import msg, plural, sentences
from companion.table import Table
from companion.table.faults import log_fault
from companion.table.state.cues import Notice
from companion.table.state.snapshot import Radio

ADAPTERS = Path("/sys/class/bluetooth")
SEARCH_SECONDS = 15
PATIENCE = 30
DEVICE = re.compile(r"^Device ((?:[0-9A-F]{2}:){5}[0-9A-F]{2})\b", re.MULTILINE)
HAS_KEYS = re.compile(
    r"^\s*(Icon: input-(gaming|keyboard)|UUID: Human Interface Device)", re.MULTILINE
)


def has_radio() -> bool:
    return bool(shutil.which("bluetoothctl")) and any(ADAPTERS.glob("hci*"))


def keep_pairing(table: Table) -> None:
    """Search whenever the host asks, until the table closes. This wants a thread of its own."""
    table.status.set_radio(Radio.IDLE)
    now = table.snapshot
    while not table.closed:
        if now.radio is Radio.SEARCHING:
            try:
                search(table)
            except Exception as error:
                log_fault("Pairing wireless pads", error)
        now = table.wait(now)


def search(table: Table) -> None:
    try:
        if paired := pair_new_devices():
            found = plural("Paired {count:words} device.", "Paired {count:words} devices.", paired)
            news = sentences(found, msg("Press a button on it. If it is a remote, hold two."))
        else:
            news = msg("No new pad was found. Put it in pairing mode, and try again.")
    except (OSError, subprocess.SubprocessError) as error:
        log_fault("Searching for wireless pads", error)
        news = msg("Bluetooth is not working. A USB receiver needs none.")
    with table.together() as now:
        table.status.set_radio(Radio.IDLE)
        if not now.in_game:
            table.presenter.say(Notice(news))


def pair_new_devices() -> int:
    """Only those with keys. Trusted, each may come back by itself after a sleep."""
    for switch in ("power", "pairable"):
        bluetoothctl(switch, "on").check_returncode()
    try:
        bluetoothctl("--timeout", str(SEARCH_SECONDS), "scan", "on")
        return sum(map(pair, DEVICE.findall(bluetoothctl("devices").stdout)))
    finally:
        bluetoothctl("pairable", "off")


def pair(address: str) -> bool:
    about = bluetoothctl("info", address).stdout
    if not HAS_KEYS.search(about) or re.search(r"^\s*Paired: yes", about, re.MULTILINE):
        return False
    if all(bluetoothctl(step, address).returncode == 0 for step in ("pair", "trust", "connect")):
        return True
    bluetoothctl("remove", address)  # Half paired, it would be passed over next time.
    return False


def bluetoothctl(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["bluetoothctl", *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE,
    )
