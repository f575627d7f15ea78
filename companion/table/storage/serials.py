"""Telling a changed answer from an old one that arrives late."""

from typing import NamedTuple, Self
from zlib import crc32

from companion.messages import msg
from companion.script import Refused, WrongMoment
from companion.table.seating.evening import Actor

HIGHEST = 2**53


class Serial(NamedTuple):
    sender: str
    """The prompt and the device, for each device counts in its own way. It holds no token."""
    number: int | None

    @classmethod
    def read(cls, by: Actor, prompt_id: str, serial: int | None) -> Self:
        if serial is None or 0 <= serial <= HIGHEST:
            return cls(f"{prompt_id} {crc32(str(by).encode()):x}", serial)
        raise Refused(msg("The serial must be a whole number from 0 to {most}.", most=HIGHEST))

    def repeats(self, last: int | None) -> bool:
        """Whether this is the sender's last answer again. An older one is refused."""
        if last is not None and (self.number is None or self.number < last):
            raise WrongMoment(msg("A newer answer from this device has already been taken."))
        return last is not None and self.number == last
