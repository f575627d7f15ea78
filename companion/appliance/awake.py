"""Keeps a laptop from sleeping while it serves a game, and never after this process has gone."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager

from companion.table import Table


def is_desktop() -> bool:
    """A Pi or a server never sleeps."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def staying_awake() -> AbstractContextManager[object]:
    from wakepy import keep  # A start need not wait for it.

    return keep.presenting(on_fail="pass")


def keep_awake(
    table: Table, awake: Callable[[], AbstractContextManager[object]] = staying_awake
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
