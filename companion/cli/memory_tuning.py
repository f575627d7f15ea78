"""Memory and start-up time that libraries would take by default, and that a Pi cannot spare."""

import ctypes
import gc
import sys
from contextlib import suppress
from importlib import import_module

M_ARENA_MAX = -8


def tune_memory() -> None:
    """Before any thread is started, or any sound code imported."""
    gc.set_threshold(10_000)  # Imports make many objects, and little garbage.
    share_one_heap()
    load_miniaudio_alone()


def share_one_heap() -> None:
    """glibc would give threads heaps of their own, though only one runs Python at a time."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def load_miniaudio_alone() -> None:
    """It loads numpy wherever that is installed, as it is beside the natural voice."""
    if "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]
        try:
            import_module("miniaudio")
        finally:
            del sys.modules["numpy"]
