"""What the companion says to systemd. Run any other way, all of this does nothing."""

import json
import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from companion.messages import msg
from companion.script import Refused
from companion.table import Table
from companion.table.faults import log_fault

PINGS_PER_TIMEOUT = 4


def notify_ready() -> None:
    _notify("READY=1")


def keep_watchdog(
    table: Table,
    sleep: Callable[[float], None] = time.sleep,
    is_working: Callable[[], bool] = lambda: True,
) -> None:
    """Vouch for the table until it closes. This wants a thread of its own.

    A stuck writer or a dead part stops the pings, and systemd restarts the game from its journal.
    """
    timeout = _watchdog_timeout()
    while timeout and not table.closed:
        try:
            with table.atomically():
                pass
        except Refused:
            pass  # A refusal is an answer, so the writer is not stuck.
        if is_working():
            _notify("WATCHDOG=1")
        sleep(timeout / PINGS_PER_TIMEOUT)


def find_shutdown() -> Callable[[], None] | None:
    """What shuts the machine down safely, or None unless this is the installed service.

    The service has no privileges: it leaves a file, for which a path unit is watching.
    """
    request = os.environ.get("COMPANION_SHUTDOWN_FILE")
    if not request:
        return None

    def shut_down() -> None:
        try:
            Path(request).touch()
        except OSError as error:
            log_fault("Asking to shut down", error)
            raise Refused(msg("The companion could not shut the machine down.")) from None

    return shut_down


def leave_request(path: Path, request: Mapping[str, object]) -> None:
    """For a helper that runs as root. It appears whole, since the path unit acts at once."""
    draft = path.with_suffix(".new")
    draft.touch(0o600)
    draft.write_text(json.dumps(request))
    draft.replace(path)


def read_report(path: Path) -> dict[str, object]:
    """What such a helper last said."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def restart_soon() -> None:
    """Stops once the page has had its reply. systemd starts the service again."""
    threading.Timer(1, signal.raise_signal, [signal.SIGTERM]).start()


def claim_framebuffer() -> None:
    """Once the service is ready, its unit sees this file and takes the console off the screen."""
    if claim := os.environ.get("COMPANION_FRAMEBUFFER_FILE"):
        with suppress(OSError):
            Path(claim).touch()


def offer_table_page(url: str) -> None:
    """Where the browser on the machine's own TV is to go. The join code lasts as long as we do."""
    if file := os.environ.get("COMPANION_TABLE_PAGE_FILE"):
        with suppress(OSError):
            Path(file).write_text(url)


def hotspot_address() -> str | None:
    """Where the installed hotspot sends phones' checks for the internet."""
    return os.environ.get("COMPANION_HOTSPOT_ADDRESS")


def _watchdog_timeout() -> float | None:
    """Seconds of silence after which systemd gives up on this process, if it is watching."""
    microseconds, me = os.environ.get("WATCHDOG_USEC", ""), str(os.getpid())
    if not microseconds.isdecimal() or os.environ.get("WATCHDOG_PID", me) != me:
        return None
    return int(microseconds) / 1e6


def _notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.settimeout(1)
            line.sendto(message.encode(), address)
    except OSError as error:
        log_fault("Notifying systemd", error)
