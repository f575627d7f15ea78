"""A card's boot partition, as the Imager leaves it: finding one, and having it run a script."""

import codecs
import os
import re
import string
import sys
from contextlib import suppress
from pathlib import Path

MOUNTS = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*", "mnt/*", "mnt/chromeos/removable/*")
"""Where systems other than Windows put a card that is plugged in."""
ROOT = Path("/")
BOOT_FILES = ("config.txt", "cmdline.txt")
ON_THE_PI = "/boot/firmware"
LONGEST_COMMAND_LINE = 4096
IMAGERS_SCRIPT = re.compile(r"systemd\.run=(\S+)/firstrun\.sh")
BESIDE_A_USUAL_BOOT = (
    "systemd.run_success_action=none systemd.run_failure_action=none"
    " systemd.unit=multi-user.target systemd.wants=kernel-command-line.service"
)
"""Without these, systemd would run the script and nothing else, then switch the Pi off."""


def find() -> list[Path]:
    """The boot partitions that are plugged in."""
    if sys.platform == "win32":
        folders = [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]]
    else:
        folders = sorted(folder for pattern in MOUNTS for folder in ROOT.glob(pattern))
    return [folder for folder in folders if is_boot_partition(folder)]


def is_boot_partition(folder: Path) -> bool:
    has_files = all(map(os.path.isfile, (folder / name for name in BOOT_FILES)))
    return has_files and any(word.startswith("root=") for word in command_line(folder).split())


def with_byte_order_mark(folder: Path) -> Path | None:
    """A boot file that Notepad has saved as UTF-16, or as "UTF-8 with BOM"."""
    for name in BOOT_FILES:
        with suppress(OSError), (folder / name).open("rb") as file:
            if file.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                return folder / name
    return None


def is_32_bit(folder: Path) -> bool:
    return any(folder.glob("kernel7*.img"))


def has_wifi(folder: Path) -> bool:
    """Whether the Imager was given a network, in any of the three forms that it writes."""
    signs = {"network-config": "wifis:", "firstrun.sh": "ssid=", "rpi-preseed.toml": "ssid"}
    lines = ((line, sign) for name, sign in signs.items() for line in lines_of(folder / name))
    return any(line.lstrip().startswith(sign) for line, sign in lines)


def command_line(folder: Path) -> str:
    """The Pi reads only the file's first line."""
    return next(iter(lines_of(folder / "cmdline.txt")), "")[:LONGEST_COMMAND_LINE]


def lines_of(file: Path) -> list[str]:
    try:
        return file.read_text(encoding="utf-8", errors="surrogateescape").splitlines()
    except OSError:
        return []


def running(script: str, cmdline: str) -> str:
    """The text of a cmdline.txt that also runs `script`, a path on the partition, at boot."""
    if f"/{script}" in cmdline:
        return cmdline
    if imagers := IMAGERS_SCRIPT.search(cmdline):
        # Ours follows the Imager's own, under the same folder: the Pi corrects both paths alike.
        words = f"systemd.run={imagers[1]}/{script}"
    else:
        words = f"systemd.run={ON_THE_PI}/{script} {BESIDE_A_USUAL_BOOT}"
    return re.sub(r"[^\r\n]*", lambda first: f"{first[0].rstrip()} {words}", cmdline, count=1)
