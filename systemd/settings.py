"""Changes the settings, as root, for a service that may not. It trusts nothing in the request.

The release's own Python runs it, so that a value is checked by the code that will read it.
Until the companion has started with a change, UNDO holds the old files. If it is there when this
starts, the power went in mid-change, and they are put back.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import network
from configure import HOTSPOT_UUID, SPI_BLOCK, read, write

from companion.appliance import settings as shared
from companion.script import Refused
from companion.settings import Settings, parse, read_text
from companion.settings.editing import HOTSPOT_KEYS, as_written
from companion.settings.values import SECTIONS

REQUEST = Path("/run/resistance-companion/settings")
SETTINGS = Path("/etc/resistance-companion/settings.toml")
PROFILE = network.PROFILES / "resistance-companion.nmconnection"
BOOT_CONFIG = Path("/boot/firmware/config.txt")
DEVICES = Path("/dev")
SERVICE = "resistance-companion.service"
LARGEST_REQUEST = 16_384
NOTICE = 1
"""Seconds for the page to get its reply, before the companion stops."""
SPI_LINES = {0: "dtparam=spi=on", 1: "dtoverlay=spi1-2cs"}
SPI = "# resistance-companion spi: begin\n[all]\n{line}\n# resistance-companion spi: end\n"


class Failed(Exception):
    """Its text is the state to report."""


def main() -> None:
    undo = SETTINGS.with_name(shared.UNDO)
    try:
        if undo.exists():
            put_back(json.loads(read(undo)))
            return
        try:
            before = {str(path): read(path) for path in (SETTINGS, PROFILE) if path.exists()}
            write(undo, json.dumps(before))
        finally:
            request = network.take_request(REQUEST, LARGEST_REQUEST)
        match request:
            case {"ticket": str(ticket), "values": dict(values)}:
                ends_boot = obey(ticket, values, before)
            case _:
                ends_boot = False
    finally:
        undo.unlink(missing_ok=True)
    if ends_boot and not systemctl("reboot"):
        report(ticket, "applied")


def obey(ticket: str, values: dict[str, object], before: dict[str, str]) -> bool:
    """Whether the machine must be restarted."""
    try:
        text = shared.with_changes(read_text(SETTINGS), values)
    except Refused:
        report(ticket, "refused")
        return False
    try:
        ends_boot = apply(text, values)
    except (Failed, OSError, subprocess.SubprocessError) as error:
        state = str(error) if isinstance(error, Failed) else "refused"
        put_back(before)
        if state == "no hotspot":
            network.raise_hotspot()
        report(ticket, state)
        return False
    report(ticket, "applied", ends_boot)
    return ends_boot


def apply(text: str, values: dict[str, object]) -> bool:
    """With no values, all that was edited by hand is put to use."""
    settings, old_hotspot = parse(text), hotspot_in_profile()
    write(SETTINGS, text)
    time.sleep(NOTICE)
    if not systemctl("restart", SERVICE):
        raise Failed("no start")
    if values.keys() & {*HOTSPOT_KEYS, shared.ALWAYS} or (settings.hotspot and not values):
        write_profile(settings, values.get(shared.ALWAYS))
    if not load_profile(old_hotspot):
        raise Failed("no hotspot")
    return bool(values.keys() & SECTIONS["display"] or not values) and set_spi(settings)


def put_back(before: dict[str, str]) -> None:
    tried = hotspot_in_profile()
    for path in (SETTINGS, PROFILE):
        if str(path) in before:
            write(path, before[str(path)])
    load_profile(tried)
    systemctl("restart", SERVICE)


def hotspot_in_profile() -> list[str]:
    return re.findall(r"(?m)^(?:ssid|psk)=.*", read(PROFILE)) if PROFILE.exists() else []


def write_profile(settings: Settings, always: object) -> None:
    """configure.py reads only strict TOML, and prints the password."""
    if not settings.hotspot:
        raise Failed("refused")
    if always is None:
        always = PROFILE.exists() and "\nautoconnect=false" not in read(PROFILE)
    with tempfile.TemporaryDirectory() as scratch:
        strict = Path(scratch, "settings.toml")
        lines = (f"{key} = {as_written(key, settings[key])}\n" for key in HOTSPOT_KEYS)
        write(strict, "[network]\n" + "".join(lines))
        edit = Path(__file__).with_name("configure.py"), "hotspot" if always else "fallback"
        subprocess.run(
            [sys.executable, "-B", *edit, strict, PROFILE], capture_output=True, check=True
        )


def load_profile(old_hotspot: list[str]) -> bool:
    """A hotspot that is up takes a new name or password at once, since the screens now show it."""
    network.nmcli("connection", "load", str(PROFILE))
    if hotspot_in_profile() == old_hotspot or HOTSPOT_UUID not in network.wifi_in_use():
        return True
    if not network.bring_up(HOTSPOT_UUID):
        return False
    network.report("new hotspot")
    return True


def set_spi(settings: Settings) -> bool:
    """On for a display that needs it, and otherwise off, for the pads. Whether that is a change."""
    if not BOOT_CONFIG.exists():
        return False
    old, port = read(BOOT_CONFIG), settings["spi_port"]
    block = SPI.format(line=SPI_LINES[port]) if settings["kind"] == "st7789" else ""
    if SPI_BLOCK.search(old):
        new = SPI_BLOCK.sub(block, old)
    elif block and not (DEVICES / f"spidev{port}.{settings['spi_device']}").exists():
        new = old.removesuffix("\n") + "\n" + block
    else:
        return False
    write(BOOT_CONFIG, new)
    return new != old


def systemctl(*arguments: str) -> bool:
    return subprocess.run(["systemctl", *arguments], stdin=subprocess.DEVNULL).returncode == 0


def report(ticket: str, state: str, ends_boot: bool = False) -> None:
    """For the service to tell the page, even after the machine has restarted."""
    print(f"Settings: {state}.", flush=True)
    path, boot = SETTINGS.with_name(shared.REPORT), ends_boot and shared.BOOT_ID.read_text()
    write(path, json.dumps({"ticket": ticket, "state": state, "ends_boot": boot}))
    path.chmod(0o644)


if __name__ == "__main__":
    main()
