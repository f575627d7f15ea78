"""Refusals that only a table can give."""

from companion.script import Refused


class UnknownDevice(Refused):
    """The token is nobody's, or no longer."""


class NotAllowed(Refused):
    """That is for the host, or for another seat."""


class TooManyTries(Refused):
    """A code has been guessed at too often."""


class NotSaved(Refused):
    """The journal could not be written, so it did not happen."""
