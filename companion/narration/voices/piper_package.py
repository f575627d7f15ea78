"""Piper itself, which is an extra: whether this machine can run it, and installing it."""

import importlib
import os
import subprocess
import sys
import tempfile
import threading

from companion.pip_install import PIP, cause_in
from companion.script import Refused

LEAST_MEMORY = 800_000_000
"""Bytes. Piper takes about 300 MB, which a Pi of 512 MB cannot spare."""


def can_run() -> bool:
    return sys.maxsize > 2**32 and has_memory()


def has_memory() -> bool:
    if sys.platform == "win32":
        return True  # It has no sysconf, and itself needs more than Piper does.
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") >= LEAST_MEMORY


def requirements() -> list[str]:
    from importlib.metadata import requires  # Too slow to import at every start.

    needs = (need.partition(";") for need in requires("resistance-companion") or ())
    return [package for package, _, marker in needs if "natural" in marker]


def install_piper(stop: threading.Event) -> None:
    """If it is all there, this needs no network. It also finishes an install that was cut off."""
    command = [*PIP, "-vv", "--retries=1", "--only-binary=:all:", *requirements()]
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as pip:
            while pip.poll() is None:
                if stop.wait(0.1):
                    pip.kill()
        if pip.returncode:
            log.seek(0)
            cause = cause_in(log.read()) or "To see why: ./run voice"
            raise Refused(f"Piper could not be installed. {cause}")
    importlib.invalidate_caches()
