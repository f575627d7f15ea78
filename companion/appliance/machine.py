"""What kind of machine this is, found out without loading any device's libraries."""

import sys
import time
from importlib.util import find_spec
from pathlib import Path

from companion.appliance.systemd import hotspot_address
from companion.settings import Settings

MODEL = Path("/proc/device-tree/model")
DEVICES = Path("/dev")
SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


def has_header() -> bool:
    try:
        return MODEL.read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False


def is_appliance() -> bool:
    """A Pi, or any machine that runs the installed service: nobody's own laptop."""
    return has_header() or hotspot_address() is not None


def may_have_usb_pads() -> bool:
    return sys.platform == "linux" and (DEVICES / "input").is_dir() and bool(find_spec("evdev"))


def may_have_display(settings: Settings) -> bool:
    """A laptop's I2C buses lead to its own parts, so only a Pi's is searched unasked."""
    if settings["kind"] != "auto":
        return settings.asks_for_display
    return has_header() and (DEVICES / f"i2c-{settings['i2c_port']}").exists()


def true_date() -> float | None:
    """An offline Pi goes on from where it stopped. Other computers' clocks have a battery."""
    return time.time() if sys.platform != "linux" or SYNCHRONISED.exists() else None
