"""What a process holds, as Linux tells it."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="This reads /proc.")


@dataclass(frozen=True)
class Vitals:
    megabytes: float
    anonymous: float
    """The megabytes that no file backs. Linux may take the others back, which hides growth."""
    threads: int
    files: int


def vitals(pid):
    folder = Path(f"/proc/{pid}")
    resident, shared = map(int, (folder / "statm").read_text().split()[1:3])
    threads, files = (len(list((folder / name).iterdir())) for name in ("task", "fd"))
    return Vitals(megabytes(resident), megabytes(resident - shared), threads, files)


def megabytes(pages):
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, 1)


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False
