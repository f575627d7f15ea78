"""Checking a code, so that it cannot be found by guessing."""

import secrets
import threading

from companion.messages import msg
from companion.table.faults import TooManyTries
from companion.table.writer import Clock


class CodeLock:
    """Guesses are counted by address, so that a guest cannot lock anyone else out."""

    def __init__(self, wrong_a_minute: int, clock: Clock) -> None:
        self._most = wrong_a_minute
        self._clock = clock
        self._wrong: list[tuple[str | None, float]] = []
        self._lock = threading.Lock()

    def opens(self, given: bytes, right: bytes, address: str | None) -> bool:
        now = self._clock()
        with self._lock:
            self._wrong = [each for each in self._wrong if each[1] > now - 60]
            # The right code is refused too, or guessing could simply carry on.
            if sum(each == address for each, _ in self._wrong) >= self._most:
                raise TooManyTries(msg("Too many wrong codes. Wait a minute, then try again."))
            if not (is_right := secrets.compare_digest(given, right)):
                self._wrong.append((address, now))
        return is_right
