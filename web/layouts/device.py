"""One device at one moment: a phone, or anything that is passed round."""

from dataclasses import dataclass
from functools import cached_property

from companion.messages import Seat
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot


@dataclass(frozen=True)
class Phone:
    now: Snapshot
    token: Token | None

    @cached_property
    def seats(self) -> list[Seat]:
        return self.now.evening.seats_of(self.token) if self.token else []

    @cached_property
    def viewer(self) -> Seat | None:
        return self.now.viewer(self.token)

    @cached_property
    def host(self) -> bool:
        return self.token is not None and self.now.evening.is_host(self.token)

    @property
    def shared(self) -> bool:
        return len(self.seats) > 1

    @property
    def belongs(self) -> bool:
        return self.host or bool(self.seats)

    @property
    def waiting(self) -> str | None:
        """The name under which it has asked to be dealt in next."""
        late = self.now.evening.waiting_on(self.token) if self.token else None
        return late.name if late else None
