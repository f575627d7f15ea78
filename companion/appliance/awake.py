"""Keeps a laptop from sleeping while it serves a game, and never after this process has gone."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from companion.table import Table

INHIBITORS = {
    "darwin": ("caffeinate", "-di", "cat"),
    "linux": (
        *("systemd-inhibit", "--what=idle:sleep", "--who=The Resistance companion"),
        *("--why=A game is in play", "cat"),
    ),
}
"""Each holds for as long as `cat` runs, which is until its input is closed."""
ES_CONTINUOUS, ES_SYSTEM_AND_DISPLAY_REQUIRED = 0x80000000, 0x3


def is_desktop() -> bool:
    """A Pi or a server never sleeps."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


@contextmanager
def staying_awake() -> Iterator[None]:
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_AND_DISPLAY_REQUIRED)
        yield
        windll.kernel32.SetThreadExecutionState(ES_CONTINUOUS)
        return
    inhibitor, quiet = None, subprocess.DEVNULL
    with suppress(OSError, KeyError):
        command = INHIBITORS[sys.platform]
        inhibitor = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    yield
    if inhibitor:
        inhibitor.communicate()


def keep_awake(
    table: Table, awake: Callable[[], AbstractContextManager[None]] = staying_awake
) -> None:
    """Until the table closes. This wants a thread of its own."""
    now = table.snapshot
    while not table.closed:
        if now.wants_screens_on:
            with awake():
                while now.wants_screens_on and not table.closed:
                    now = table.wait(now)
        else:
            now = table.wait(now)
