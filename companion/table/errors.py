"""Refusals that only a table can give."""

from companion.messages import Message
from companion.script import Refused, WrongMoment


class UnknownDevice(Refused):
    """The token is nobody's, or no longer."""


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
