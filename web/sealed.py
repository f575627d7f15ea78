"""Requests that only this process can read, and only once, over plain HTTP.

A challenge is the public half of a key pair that is made for one request. The page boxes the
request to it from a throw-away pair of its own (NaCl's crypto_box), and the reply comes back in
the same way. The private half is then forgotten, so a copy of the request opens nothing.
"""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.messages import msg
from companion.script import Refused, WrongMoment

if TYPE_CHECKING:
    from nacl.public import Box, PrivateKey

MOST_CHALLENGES = 64
LIFE = 300
"""Seconds for which a challenge can be used."""


class Sealed(Struct, frozen=True):
    challenge: bytes
    sender: bytes
    box: bytes
    """The nonce, and then the ciphertext."""


class Challenges:
    """One-time keys that a page seals its request with. The first one loads PyNaCl."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._unused: dict[bytes, tuple[PrivateKey, float]] = {}
        self._lock = threading.Lock()

    def new(self) -> bytes:
        from nacl.public import PrivateKey

        key = PrivateKey.generate()
        with self._lock:
            if len(self._unused) >= MOST_CHALLENGES:
                del self._unused[next(iter(self._unused))]
            self._unused[bytes(key.public_key)] = key, self._clock() + LIFE
        return bytes(key.public_key)

    def open(self, sealed: Sealed) -> tuple[bytes, "Box"]:
        """What was sealed, and the box for the reply."""
        from nacl.exceptions import CryptoError
        from nacl.public import Box, PublicKey

        with self._lock:
            key, until = self._unused.pop(sealed.challenge, (None, 0))
        if key is None or until < self._clock():
            raise WrongMoment(msg("That request is too old, or has been sent before. Try again."))
        try:
            box = Box(key, PublicKey(sealed.sender))
            return box.decrypt(sealed.box), box
        except CryptoError:
            raise Refused(msg("That request was damaged on its way. Try again.")) from None
