"""Pairing wireless pads with the radio. Once connected, they are input devices like any other."""

import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.messages import msg, plural, sentences
from companion.table import Table
from companion.table.cues import Notice
from companion.table.faults import log_fault
from companion.table.machine.state import Radio

ADAPTERS = Path("/sys/class/bluetooth")
SEARCH_SECONDS = 15
SECOND_LOOK_SECONDS = 8
PATIENCE = 30
DEVICE = re.compile(r"^Device ((?:[0-9A-F]{2}:){5}[0-9A-F]{2})\b", re.MULTILINE)
HAS_KEYS = r"Icon: input-(gaming|keyboard)|UUID: Human Interface Device"
NOT_DISCOVERABLE = r"AdvertisingFlags:\s+[0-9a-f][048c]\b"
"""Neither of the two lowest bits is set. Only newer versions of BlueZ show the flags."""


class Heard(NamedTuple):
    """A device with keys that has answered the scan, so is awake."""

    address: str
    paired: bool
    connected: bool
    may_be_pairing: bool


def has_radio() -> bool:
    return bool(shutil.which("bluetoothctl")) and any(ADAPTERS.glob("hci*"))


def keep_pairing(table: Table) -> None:
    """Search whenever the host asks, until the table closes. This wants a thread of its own."""
    table.status.set_radio(Radio.IDLE)
    now = table.snapshot
    while not table.closed:
        if now.machine.radio is Radio.SEARCHING:
            try:
                search(table)
            except Exception as error:
                log_fault("Pairing wireless pads", error)
        now = table.wait(now)


def search(table: Table) -> None:
    try:
        if paired := pair_devices():
            found = plural("Paired {count:words} device.", "Paired {count:words} devices.", paired)
            news = sentences(found, msg("Press a button on it. If it is a remote, hold two."))
        else:
            news = msg("No new pad was found. Put it in pairing mode, and try again.")
    except (OSError, subprocess.SubprocessError) as error:
        log_fault("Searching for wireless pads", error)
        news = msg("Bluetooth is not working. A USB receiver needs none.")
    with table.atomically() as now:
        table.status.set_radio(Radio.IDLE)
        if not now.in_game:
            table.presenter.say(Notice(news))


def pair_devices() -> int:
    """Pairs every pad that is in pairing mode, new or known, and returns how many."""
    for switch in ("power", "pairable"):
        bluetoothctl(switch, "on").check_returncode()
    try:
        with scanning(SEARCH_SECONDS) as heard:
            new = sum(pair(pad.address) for pad in heard if not pad.paired)
        known = {
            pad.address for pad in heard if pad.paired and pad.may_be_pairing and not pad.connected
        }
        return new + (reconnect(known) if known else 0)
    finally:
        bluetoothctl("pairable", "off")


def reconnect(known: set[str]) -> int:
    """Connects known pads, replacing stale bonds, and returns how many are connected.

    A bond is stale if its pad is still calling after a try to connect. A pad with a good bond
    has connected by then, and one that has gone back to sleep is silent.
    """
    for address in known:
        succeeds("connect", address)
    # BlueZ forgets whom it has heard only when every program has stopped scanning.
    if not is_scanning():
        with scanning(SECOND_LOOK_SECONDS) as heard:
            stale = {pad.address for pad in heard if pad.may_be_pairing and not pad.connected}
        if removed := {address for address in stale & known if succeeds("remove", address)}:
            with scanning(SECOND_LOOK_SECONDS):
                for address in removed:
                    pair(address)
    return sum(has(bluetoothctl("info", address).stdout, "Connected: yes") for address in known)


def pair(address: str) -> bool:
    """Pair the pad and trust it, so that it can reconnect by itself after a sleep."""
    if all(succeeds(step, address) for step in ("pair", "trust", "connect")):
        return True
    succeeds("remove", address)  # So that no half-made bond is left.
    return False


@contextmanager
def scanning(seconds: float) -> Iterator[list[Heard]]:
    """Gives the pads heard in that time. The scan and the pairing agent last until the block ends.

    Low Energy pairing is refused without an agent, which only an interactive bluetoothctl has.
    """
    with subprocess.Popen(
        ["bluetoothctl", "--agent", "NoInputNoOutput"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
    ) as session:
        assert session.stdin
        try:
            session.stdin.write(b"scan on\n")
            wait_for_scan()
            # The agent was registered before the scan began.
            session.stdin.write(b"default-agent\n")
            time.sleep(seconds)
            yield list(heard_pads())
        finally:
            session.kill()


def wait_for_scan() -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_scanning():
        if time.monotonic() > deadline:
            raise TimeoutError("The scan did not start.")
        time.sleep(0.1)


def is_scanning() -> bool:
    return has(bluetoothctl("show").stdout, "Discovering: yes")


def heard_pads() -> Iterator[Heard]:
    for address in DEVICE.findall(bluetoothctl("devices").stdout):
        about = bluetoothctl("info", address).stdout
        if has(about, HAS_KEYS) and has(about, "RSSI:"):
            paired, connected = has(about, "Paired: yes"), has(about, "Connected: yes")
            yield Heard(address, paired, connected, not has(about, NOT_DISCOVERABLE))


def has(listing: str, line: str) -> bool:
    """Whether a line begins with this pattern. A device's name never begins a line."""
    return bool(re.search(rf"^\s*({line})", listing, re.MULTILINE))


def succeeds(step: str, address: str) -> bool:
    """One pad that never answers does not end the search for the others."""
    try:
        return bluetoothctl(step, address).returncode == 0
    except subprocess.TimeoutExpired:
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
