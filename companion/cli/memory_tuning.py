"""Memory and start-up time that libraries would take by default, and that a Pi cannot spare."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

M_ARENA_MAX = -8


def tune_memory() -> None:
    """Before any thread is started, or any sound code imported."""
    share_one_heap()
    with for_good():
        load_miniaudio_alone()


@contextmanager
def for_good() -> Iterator[None]:
    """What a start makes is kept. Searching it for garbage would slow the start, and the sound."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def share_one_heap() -> None:
    """glibc would give threads heaps of their own, though only one runs Python at a time."""
    ask_glibc("mallopt", M_ARENA_MAX, 1)


def trim_heap() -> None:
    """glibc keeps what is freed in the middle of its heap, unless it is asked to give it back."""
    ask_glibc("malloc_trim", 0)


def ask_glibc(function: str, *arguments: int) -> None:
    """Does nothing under another C library."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            getattr(ctypes.CDLL(None), function)(*arguments)


def load_miniaudio_alone() -> None:
    """It loads numpy wherever that is installed, as it is beside the natural voice."""
    if "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]
        try:
            import_module("miniaudio")
        finally:
            del sys.modules["numpy"]
