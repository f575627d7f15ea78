"""Installs the release that is beside it on the card, as root, with nobody at a shell.

It runs at every boot until that is done, and before anything is installed, so it imports only the
standard library.
"""

import os
import shutil
import subprocess
import time
from collections import deque
from pathlib import Path

from progress import Progress, output_of

HERE = Path(__file__).parent
ETC = Path("/etc/resistance-companion")
SOURCE = Path("/var/tmp/resistance-companion-source")
UNIT = Path("/etc/systemd/system/companion-card.service")
ROLLED_BACK, OFFLINE = 3, 75
"""Exit statuses of install.sh."""
DAMAGED = (
    "The release on the card is damaged. Ready the card again, and eject it before you pull it."
)
NETWORK_PATIENCE = 90
"""Seconds that a network gets to come up in, before its absence is told."""
FIRST_WAIT, LONGEST_WAIT = 15, 300
LINES_KEPT = 40


def main() -> None:
    progress = Progress(HERE)
    progress.show("step 1")
    # The Imager's own set-up names the machine and joins the Wi-Fi, and may restart the Pi.
    output_of("cloud-init", "status", "--wait", seconds=600)
    progress.redraw()
    try:
        status, log = keep_trying(progress)
    except OSError as error:
        status, log = 1, str(error)
    finally:
        shutil.rmtree(SOURCE, ignore_errors=True)
    os.sync()
    if status == 0:
        progress.show("installed", log)
    else:
        progress.show("rolled back" if status == ROLLED_BACK else "failed", log)
    if status in (0, ROLLED_BACK):
        clear_away()


def keep_trying(progress: Progress) -> tuple[int, str]:
    """The installer's last exit status, and the end of what it printed."""
    if not unpack():
        return 1, DAMAGED
    add_first_files()
    wait, has_failed = FIRST_WAIT, False
    while True:
        wait_for_network(progress)
        status, log = install(progress)
        if status == OFFLINE:
            progress.show("offline", log)
        elif status in (0, ROLLED_BACK) or has_failed:
            return status, log
        else:
            has_failed = True  # The first try may only have cleared away what a power cut left.
        time.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT)


def unpack() -> bool:
    shutil.rmtree(SOURCE, ignore_errors=True)
    SOURCE.mkdir()
    if output_of("gzip", "--test", HERE / "release.tar.gz") is None:
        return False
    if output_of("tar", "--touch", "-xzf", HERE / "release.tar.gz", "-C", SOURCE) is None:
        raise OSError("The release could not be unpacked. The card may be full.")
    return True


def add_first_files() -> None:
    """A new card brings the secrets that are on its sheet. A Pi that has its own keeps them."""
    ETC.mkdir(exist_ok=True)
    for name in ("settings.toml", "owner-code"):
        if (HERE / name).exists() and not (ETC / name).exists():
            (draft := ETC / f"{name}.new").touch(0o600)
            shutil.copyfile(HERE / name, draft)
            os.sync()
            draft.replace(ETC / name)


def wait_for_network(progress: Progress) -> None:
    began = time.monotonic()
    while not any(output_of("ip", version, "route", "show", "default") for version in ("-4", "-6")):
        if time.monotonic() > began + NETWORK_PATIENCE:
            progress.show("offline")
        time.sleep(5)
    progress.network_is_up()


def install(progress: Progress) -> tuple[int, str]:
    log: deque[str] = deque(maxlen=LINES_KEPT)
    with subprocess.Popen(
        [SOURCE / "systemd/install.sh", "--unattended"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        bufsize=1,
    ) as installer:
        for line in installer.stdout or ():
            print(line, end="")
            log.append(line)
            if (stage := line.partition(" of ")[0].lower()) in progress.stages:
                progress.advance(stage)
                print(file=installer.stdin)  # The installer waits for it.
    return installer.returncode, "".join(log)


def clear_away() -> None:
    """The secrets go first: with them left behind, a later card would be taken for a new one."""
    (HERE / "settings.toml").unlink(missing_ok=True)
    shutil.rmtree(HERE)
    output_of("systemctl", "disable", UNIT.name)
    UNIT.unlink(missing_ok=True)
    os.sync()


if __name__ == "__main__":
    main()
