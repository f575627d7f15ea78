"""Logging a fault without logging a secret."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

log = logging.getLogger("companion")


def log_fault(doing: str, error: BaseException) -> None:
    """Log the type and the place. The text is left out: it may quote a role or a card."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    place = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    log.error("%s: %s at %s", doing, type(error).__name__, place or "an unknown place")


@contextmanager
def logging_faults(doing: str) -> Iterator[None]:
    """For work that the game can go on without."""
    try:
        yield
    except Exception as error:
        log_fault(doing, error)
