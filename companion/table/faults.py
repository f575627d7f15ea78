"""What can go wrong at a table: its refusals, and logging a fault without logging a secret."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.messages import Message
from companion.script import Refused, WrongMoment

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


class UnknownDevice(Refused):
    """The token belongs to no device, or to one that has been removed."""


class NotAllowed(Refused):
    """That is for the host, or for another seat."""


class TooLate(WrongMoment):
    """An answer to a prompt that takes none now. An earlier one from that device may stand."""

    def __init__(self, message: Message, counted: int | None, paused: bool) -> None:
        super().__init__(message)
        self.counted = counted
        """The serial of the one that does."""
        self.paused = paused
        """The game waits for the host or for a lesson, and the question may come back."""


class TooManyTries(Refused):
    """A code has been guessed at too often."""


class NotSaved(Refused):
    """The journal could not be written, so it did not happen."""
